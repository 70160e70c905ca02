import { useSignal } from "@preact/signals";
import type { Catalogue, Order } from "../engine/pool.ts";
import { Dialog } from "../parts/Dialog.tsx";
import { Progress } from "../parts/Progress.tsx";
import { type Mode, visit } from "../state/address.ts";
import { useCatalogue } from "../state/catalogue.ts";
import { anySeed } from "../state/seed.ts";
import { keepClues } from "../state/sheet.ts";
import { useTask } from "../state/task.ts";

type Props = {
  like: { genre: string; rows?: number; columns?: number };
  /** In which a generated puzzle opens. */
  mode: Mode;
  onClose: () => void;
};

function Select(props: {
  label: string;
  options: string[][];
  value: string;
  disabled?: boolean;
  onPick: (value: string) => void;
}) {
  return (
    <label class="field">
      {props.label}
      <select
        value={props.value}
        disabled={props.disabled}
        onChange={(event) => props.onPick(event.currentTarget.value)}
      >
        {props.options.map(([value, name = value]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

function Form({ like, mode, onClose, catalogue }: Props & { catalogue: Catalogue }) {
  const find = (name: string) => catalogue.genres.find((it) => it.name === name);
  const usual = (genre: string) => {
    const side = find(genre)?.side ?? 0;
    return { genre, rows: side, columns: side, rules: [], symmetry: "" };
  };
  const { genre: first, rows = usual(first).rows, columns = rows } = like;
  const order = useSignal<Omit<Order, "seed">>({ ...usual(first), rows, columns, difficulty: "" });
  const wish = (more: Partial<Order>) => {
    order.value = { ...order.value, ...more };
  };
  const now = order.value;
  const genre = find(now.genre);
  /** Its value is a puzzle that misses the difficulty. */
  const task = useTask<string>([now]);
  const open = (opened: Mode, clues: string) => {
    onClose();
    visit(opened, clues);
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    task.value.value = undefined;
    const isBlank = (event.submitter as HTMLButtonElement).value === "blank";
    task.start(async (ask, show) => {
      if (isBlank)
        return open(
          "set",
          await ask("Drawing", (it) => it.blank(now.genre, now.rows, now.columns)),
        );
      const { clues, isAsHard } = await ask("Generating", (it) =>
        it.generate({ ...now, seed: anySeed() }),
      );
      await keepClues(clues, mode);
      if (isAsHard) open(mode, clues);
      else show(clues);
    });
  };
  const side = (label: string, key: "rows" | "columns") => (
    <label class="field">
      {label}
      <input
        type="number"
        required
        min={1}
        max={200}
        value={now[key] || ""}
        onInput={(event) => wish({ [key]: event.currentTarget.valueAsNumber })}
      />
    </label>
  );
  const nearest = task.value.value;
  return (
    <form onSubmit={submit}>
      <Select
        label="Genre"
        options={catalogue.genres.map((it) => [it.name, it.title])}
        value={now.genre}
        onPick={(it) => wish(usual(it))}
      />
      <div class="pairs">
        {side("Columns", "columns")}
        {side("Rows", "rows")}
        <Select
          label="Difficulty"
          options={[["", "any"], ...catalogue.difficulties.map((it) => [it])]}
          value={now.difficulty}
          onPick={(difficulty) => wish({ difficulty })}
        />
        <Select
          label="Symmetry"
          options={[["", "none"], ...catalogue.symmetries.map((it) => [it])]}
          value={now.symmetry}
          disabled={!genre?.hasSymmetry}
          onPick={(symmetry) => wish({ symmetry })}
        />
      </div>
      <div class="buttons">
        <button type="submit" class="primary">
          Generate
        </button>
        <button type="submit" value="blank">
          Set it by hand
        </button>
      </div>
      <Progress task={task} />
      {nearest && (
        <p role="alert">
          No {now.difficulty} puzzle was found.{" "}
          <button type="button" onClick={() => open(mode, nearest)}>
            Open the nearest
          </button>
        </p>
      )}
      {genre && genre.furtherRules.length > 0 && (
        <fieldset class="choices">
          <legend>Further rules, to generate with</legend>
          {genre.furtherRules.map((rule) => {
            const others = now.rules.filter((it) => it !== rule);
            const isOn = now.rules.includes(rule);
            return (
              <button
                type="button"
                key={rule}
                role="switch"
                aria-checked={isOn}
                onClick={() => wish({ rules: isOn ? others : [...others, rule] })}
              >
                {rule}
              </button>
            );
          })}
        </fieldset>
      )}
    </form>
  );
}

export function NewPuzzle(props: Props) {
  const task = useCatalogue();
  const catalogue = task.value.value;
  return (
    <Dialog title="New puzzle" onClose={props.onClose}>
      {catalogue ? <Form {...props} catalogue={catalogue} /> : <Progress task={task} />}
    </Dialog>
  );
}
