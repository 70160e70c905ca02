import { useSignal } from "@preact/signals";
import { Dialog } from "../parts/Dialog.tsx";
import { download } from "../parts/download.ts";
import { Progress } from "../parts/Progress.tsx";
import { addressOf } from "../state/address.ts";
import type { Sheet } from "../state/sheet.ts";
import { NO_MARKS } from "../state/storage.ts";
import { type Run, useTask } from "../state/task.ts";

/** Each site, with its format as `puzzle convert` calls it. */
const SITES = { "puzz.link": "puzz.link", "f-puzzles": "f-puzzles", SudokuPad: "sudokupad" };

type Link = { site: string; text: string; leftOut: string[] };

function Row({ site, text, leftOut }: Link) {
  const isCopied = useSignal(false);
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    isCopied.value = true;
  };
  return (
    <div class="link">
      <label class="field">
        {site}
        {leftOut.length > 0 && ` (without the ${leftOut.join(", ")})`}
        <input readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      {/* A page that is not served securely has no clipboard. */}
      {navigator.clipboard && (
        <button type="button" aria-label={`Copy the link for ${site}`} onClick={copy}>
          {isCopied.value ? "Copied" : "Copy"}
        </button>
      )}
    </div>
  );
}

export function Share({ sheet, onClose }: { sheet: Sheet; onClose: () => void }) {
  const { work, about } = sheet.now.value;
  const { clues } = work;
  const links = useTask<Link[]>([clues], async (ask, show) => {
    const write = ([site, format]: [string, string]) =>
      // A site that cannot hold the puzzle is not offered.
      ask("Writing", (it) => it.write({ clues, marks: NO_MARKS }, format, false)).then(
        (it) => [{ site, ...it }],
        () => [],
      );
    const all: Link[] = [];
    for (const entry of Object.entries(SITES)) all.push(...(await write(entry)));
    show(all);
  });
  const saving = useTask([clues]);
  const save =
    (format: string, ending: string, type: string): Run<unknown> =>
    async (ask) => {
      download(
        `${about.genre}.${ending}`,
        type,
        (await ask("Writing", (it) => it.write(work, format, false))).text,
      );
    };
  const file: Run<unknown> = async (ask, show) => {
    const format = await ask("Writing", (it) => it.fileFormat(work));
    const isJson = format.endsWith("json");
    await save(
      format,
      isJson ? "json" : "txt",
      isJson ? "application/json" : "text/plain",
    )(ask, show);
  };
  const answer: Run<unknown> = async (ask) => {
    const [marks] = (await ask("Solving", (it) => it.verdict(clues))).solutions;
    if (!marks) throw new Error("there is no solution");
    const { text } = await ask("Writing", (it) => it.write({ clues, marks }, "svg", true));
    download(`${about.genre}-solution.svg`, "image/svg+xml", text);
  };
  const print: Run<unknown> = async (ask) => {
    const page = await ask("Grading", (it) => it.booklet(clues));
    if (!page)
      throw new Error("it needs just one solution. Your browser's Print gives the board as it is");
    download(`${about.genre}.html`, "text/html", page);
  };
  const files: [string, Run<unknown>][] = [
    ["Picture (SVG)", save("svg", "svg", "image/svg+xml")],
    ["A solution (SVG)", answer],
    ["Page to print", print],
    ["File with your marks", file],
  ];
  return (
    <Dialog title="Share" onClose={onClose}>
      <Row
        site="This workbench"
        text={new URL(addressOf("play", clues), location.href).href}
        leftOut={[]}
      />
      {links.value.value?.map((link) => (
        <Row key={link.site} {...link} />
      ))}
      <h3>Save</h3>
      <div class="buttons pairs">
        {files.map(([name, run]) => (
          <button type="button" key={name} onClick={() => saving.start(run)}>
            {name}
          </button>
        ))}
      </div>
      <Progress task={saving} />
    </Dialog>
  );
}
