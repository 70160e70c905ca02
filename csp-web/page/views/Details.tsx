import { useEffect, useState } from "preact/hooks";
import { type Sheet, withClues } from "../state/sheet.ts";

const FIELDS = { title: "Title", author: "Author", notes: "Notes or further rules" };
type Field = keyof typeof FIELDS;

/** It holds what is being typed, which an answer that comes meanwhile must not wipe. */
function Text({
  label,
  value,
  onDone,
}: {
  label: string;
  value: string;
  onDone: (text: string) => void;
}) {
  const [text, setText] = useState(value);
  useEffect(() => setText(value), [value]);
  return (
    <label class="field">
      {label}
      <textarea
        rows={1}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onChange={() => onDone(text)}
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
          onDone={(text) => write(field, text)}
        />
      ))}
    </details>
  );
}
