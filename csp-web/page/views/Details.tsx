import { useSignal } from "@preact/signals";
import { type Sheet, withClues } from "../state/sheet.ts";

const FIELDS = { title: "Title", author: "Author", notes: "Notes or further rules" };
type Field = keyof typeof FIELDS;

type TextProps = { label: string; value: string; onWrite: (text: string) => void };

/** What is being typed runs ahead of the puzzle, so it is taken from that only between turns. */
function Text({ label, value, onWrite }: TextProps) {
  const typed = useSignal<string | undefined>(undefined);
  return (
    <label class="field">
      {label}
      <textarea
        rows={1}
        value={typed.value ?? value}
        onInput={(event) => {
          typed.value = event.currentTarget.value;
          onWrite(typed.value);
        }}
        onBlur={() => {
          typed.value = undefined;
        }}
      />
    </label>
  );
}

/** What a puzzle has besides what is on its board. */
export function Details({ sheet }: { sheet: Sheet }) {
  const { about } = sheet.now.value;
  const flip = (name: string) =>
    sheet.change((old) => async (engine) => withClues(await engine.flip(old.clues, name), old));
  const write = (field: Field, text: string) =>
    sheet.change((old) => async (engine) => {
      const texts = { ...sheet.now.value.about };
      texts[field] = text;
      const { title, author, notes } = texts;
      // The board is the same, so its marks stay.
      return { ...old, clues: await engine.label(old.clues, title, author, notes) };
    });
  return (
    <details>
      <summary>{about.switches.length > 0 ? "Further rules and title" : "Title and notes"}</summary>
      <div class="choices">
        {about.switches.map(([name, isOn]) => (
          <button
            type="button"
            key={name}
            role="switch"
            aria-checked={isOn}
            onClick={() => flip(name)}
          >
            {name}
          </button>
        ))}
      </div>
      {(Object.keys(FIELDS) as Field[]).map((field) => (
        <Text
          key={field}
          label={FIELDS[field]}
          value={about[field]}
          onWrite={(text) => write(field, text)}
        />
      ))}
    </details>
  );
}
