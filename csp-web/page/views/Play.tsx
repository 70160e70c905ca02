import { useMemo } from "preact/hooks";
import { Editor } from "../board/Editor.tsx";
import { Hand } from "../board/hand.ts";
import { Tools } from "../board/Tools.tsx";
import type { Advice, Emphasis } from "../engine/pool.ts";
import { Argument } from "../parts/Argument.tsx";
import { Progress } from "../parts/Progress.tsx";
import { SOLVED, Stage, type Status, UNDECIDED, UNSOLVABLE } from "../parts/Stage.tsx";
import type { Sheet } from "../state/sheet.ts";
import { entered } from "../state/steps.ts";
import { NO_MARKS } from "../state/storage.ts";
import { sentence, useTask } from "../state/task.ts";

/** A hint points at its place before it is explained. */
type Told = { advice: Advice; isExplained?: boolean };

function statusOf({ advice, isExplained }: Told): Status {
  switch (advice.kind) {
    case "step":
      return { says: isExplained ? "The reason uses what is tinted." : "Look at what is framed." };
    case "mistakes":
      return { says: sentence(advice.says), tone: "bad" };
    case "sound":
      return { says: "No mistakes so far." };
    case "solved":
      return SOLVED;
    case "undecided":
      return UNDECIDED;
    case "unsolvable":
      return UNSOLVABLE;
  }
}

function emphasisOf({ advice, isExplained }: Told): Emphasis {
  if (advice.kind === "mistakes") return { doubtful: advice.places };
  if (advice.kind !== "step") return {};
  return isExplained ? advice.step.emphasis : { decided: advice.step.emphasis.decided ?? [] };
}

export function Play({ sheet }: { sheet: Sheet }) {
  const { work } = sheet.now.value;
  const hand = useMemo(
    () =>
      new Hand(
        sheet,
        sheet.now.value.about.playingTools,
        (tool, input) => (old) => async (engine) => ({
          clues: old.clues,
          marks: await engine.mark(old, tool, input),
        }),
      ),
    [sheet],
  );
  const isBlank = work.marks.places.length === 0;
  const solved = useTask<boolean>([work], async (ask, show) => {
    show(!isBlank && (await ask("Checking", (it) => it.isSolved(work))));
  });
  const help = useTask<Told>([work]);
  const told: Told | undefined = solved.value.value
    ? { advice: { kind: "solved" } }
    : help.value.value;
  const step = told?.advice.kind === "step" ? told.advice.step : undefined;

  const hint = () => {
    if (!step)
      help.start(async (ask, show) =>
        show({ advice: await ask("Looking for a hint", (it) => it.hint(work)) }),
      );
    else if (!told?.isExplained)
      help.value.value = { advice: { kind: "step", step }, isExplained: true };
    else
      sheet.change(
        (old) => async () => (old === work ? { ...old, marks: entered(old.marks, [step]) } : old),
      );
  };
  const check = () =>
    help.start(async (ask, show) =>
      show({ advice: await ask("Checking", (it) => it.check(work)) }),
    );
  const clear = () => sheet.change((old) => async () => ({ ...old, marks: NO_MARKS }));

  const look = { emphasis: told ? emphasisOf(told) : {} };
  const board = <Editor hand={hand} shown={{ work: sheet.preview.value ?? work, look }} />;
  const idle: Status = solved.trouble.value
    ? { says: solved.trouble.value, tone: "bad" }
    : { says: isBlank ? "Nothing is marked yet." : "In progress." };
  return (
    <Stage sheet={sheet} status={told ? statusOf(told) : idle} board={board}>
      <Tools hand={hand}>
        <button type="button" disabled={isBlank} onClick={clear}>
          Clear
        </button>
      </Tools>
      <div class="buttons">
        <button type="button" class="primary" onClick={hint}>
          {!step ? "Hint" : told?.isExplained ? "Make the move" : "Why?"}
        </button>
        <button type="button" onClick={check}>
          Check
        </button>
      </div>
      {step && told?.isExplained && <Argument step={step} />}
      <Progress task={help} />
    </Stage>
  );
}
