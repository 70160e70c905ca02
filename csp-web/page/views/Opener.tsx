import { useSignal } from "@preact/signals";
import { visit } from "../state/address.ts";
import { useTask } from "../state/task.ts";

/** In bytes. The engine refuses far less, but a film should not be read for that. */
const LARGEST_FILE = 2 ** 25;

/** Unlike `Blob.text`, this knows UTF-16 by its mark. */
function textOf(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file.slice(0, LARGEST_FILE));
  });
}

/** It may begin with a text that could not be opened. */
export function Opener({ refused }: { refused?: { text: string; cause: string } | undefined }) {
  const text = useSignal(refused?.text ?? "");
  const task = useTask([]);
  const open = (source: string | Blob) =>
    task.start(async (ask) => {
      const whole = typeof source === "string" ? source : await textOf(source);
      const { clues, marks } = await ask("Reading", (it) => it.open(whole));
      visit("play", marks.places.length > 0 ? whole : clues);
    });
  const submit = (event: Event) => {
    event.preventDefault();
    open(text.value);
  };
  const pick = (input: HTMLInputElement) => {
    for (const file of input.files ?? []) open(file);
    input.value = "";
  };
  return (
    <form class="opener" onSubmit={submit}>
      <label class="field">
        Paste a link to puzz.link, f-puzzles, SudokuPad or SudokuMaker, or a sudoku's digits
        <textarea
          rows={2}
          required
          spellcheck={false}
          placeholder="https://puzz.link/p?slither/5/5/i61djdd05b"
          value={text.value}
          onInput={(event) => {
            text.value = event.currentTarget.value;
          }}
          // Half of a sudoku's rows are no puzzle yet, so Enter opens only a link.
          onKeyDown={(event) =>
            event.key === "Enter" && !event.shiftKey && text.value.includes("/") && submit(event)
          }
        />
      </label>
      <div class="buttons">
        <button type="submit" class="primary">
          Open
        </button>
        <label class="button">
          Open a file
          <input type="file" class="unseen" onChange={(event) => pick(event.currentTarget)} />
        </label>
      </div>
      <p class="trouble" role="alert">
        {task.trouble.value || (text.value === refused?.text && refused.cause)}
      </p>
    </form>
  );
}
