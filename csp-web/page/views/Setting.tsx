import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { Editor } from "../board/Editor.tsx";
import { Hand } from "../board/hand.ts";
import { Tools } from "../board/Tools.tsx";
import type { Look, Suggestions } from "../engine/pool.ts";
import { Progress } from "../parts/Progress.tsx";
import { Report, statusOf } from "../parts/Report.tsx";
import { Stage } from "../parts/Stage.tsx";
import { examine } from "../state/findings.ts";
import { anySeed } from "../state/seed.ts";
import { type Sheet, withClues } from "../state/sheet.ts";
import { NO_MARKS } from "../state/storage.ts";
import { useTask } from "../state/task.ts";
import { Details } from "./Details.tsx";

function leadOf({ options, settles }: Suggestions): string {
  if (options.length === 0)
    return "No single clue was found that helps. Finishing the draft places several together.";
  return settles
    ? "Any one of these leaves just one solution:"
    : "No one clue was found that settles it. Each of these leads towards a finished puzzle:";
}

export function Setting({ sheet }: { sheet: Sheet }) {
  const { about } = sheet.now.value;
  const { clues } = sheet.now.value.work;
  const hand = useMemo(
    () =>
      new Hand(
        sheet,
        sheet.now.value.about.settingTools,
        (tool, input) => (old) => async (engine) =>
          withClues(await engine.place(old.clues, tool, input), old),
      ),
    [sheet],
  );
  const task = useTask([clues], examine(clues, { isSetting: true }));
  const help = useTask<Suggestions>([clues]);
  const showsForced = useSignal(true);

  // The findings are not about a stroke that is under way.
  const drawn = sheet.preview.value?.clues ?? clues;
  const known = drawn === clues ? task.value.value : undefined;
  // Some genres have no solution until there are clues, which is no fault of the setter's.
  const awaitsClues = about.isBlank && known?.solutions.length === 0;
  const found = awaitsClues ? undefined : known;
  const isUnique = found?.solutions.length === 1;
  const forced = (isUnique ? found.solutions[0] : found?.shared) ?? NO_MARKS;
  const emphasis = { doubtful: found?.clash?.clues.cells ?? [], used: found?.spare?.cells ?? [] };
  const look: Look = { hasMargins: true, isSolution: isUnique, emphasis };
  const work = { clues: drawn, marks: showsForced.value ? forced : NO_MARKS };

  const adopt = (next: string) =>
    sheet.change((old) => async () => (old.clues === clues ? withClues(next, old) : old));
  const suggest = () =>
    help.start(async (ask, show) =>
      show(await ask("Looking for a clue", (it) => it.suggest(clues, anySeed()))),
    );
  const finish = () =>
    help.start(async (ask) => {
      const finished = await ask("Finishing the draft", (it) => it.finish(clues, anySeed()));
      sheet.keepDraft();
      adopt(finished);
    });
  const goOn = () => task.start(examine(clues, { isSetting: true, isPatient: true }));
  const suggestions = help.value.value;
  return (
    <Stage
      sheet={sheet}
      status={
        awaitsClues ? { says: "No solution until there are clues", tone: "open" } : statusOf(found)
      }
      board={<Editor hand={hand} shown={{ work, look }} />}
    >
      <Tools hand={hand}>
        <label class="switch">
          <input
            type="checkbox"
            checked={showsForced.value}
            onChange={(event) => {
              showsForced.value = event.currentTarget.checked;
            }}
          />
          Show what is forced
        </label>
      </Tools>
      <div class="buttons">
        <button type="button" disabled={found?.solutions.length !== 2} onClick={suggest}>
          Suggest a clue
        </button>
        <button type="button" disabled={isUnique} onClick={finish}>
          Finish the draft
        </button>
      </div>
      <Details sheet={sheet} />
      {(help.doing.value || help.trouble.value) && <Progress task={help} />}
      {!help.doing.value && <Progress task={task} />}
      {suggestions && (
        <section aria-label="Suggestions">
          <p>{leadOf(suggestions)}</p>
          <div class="choices">
            {suggestions.options.map(([name, next]) => (
              <button type="button" key={name} onClick={() => adopt(next)}>
                Add {name}
              </button>
            ))}
          </div>
        </section>
      )}
      <Report found={found} onGoOn={task.doing.value ? undefined : goOn} />
    </Stage>
  );
}
