import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Board } from "../board/Board.tsx";
import type { Walkthrough } from "../engine/pool.ts";
import { Argument } from "../parts/Argument.tsx";
import { Choices } from "../parts/Choices.tsx";
import { Pager } from "../parts/Pager.tsx";
import { Progress } from "../parts/Progress.tsx";
import { SOLVED, Stage, type Status, UNDECIDED, UNSOLVABLE } from "../parts/Stage.tsx";
import type { Sheet } from "../state/sheet.ts";
import { entered } from "../state/steps.ts";
import { NO_MARKS } from "../state/storage.ts";
import { useTask } from "../state/task.ts";

const SIGHTS = ["walk-through", "search"] as const;

export function Watch({ sheet }: { sheet: Sheet }) {
  const sight = useSignal<(typeof SIGHTS)[number]>(SIGHTS[0]);
  const { clues } = sheet.now.value.work;
  return (
    <>
      <div class="subnav">
        <Choices
          label="What to watch"
          names={SIGHTS}
          chosen={sight.value}
          onChoose={(it) => {
            sight.value = it;
          }}
        />
      </div>
      {sight.value === "search" ? <Search clues={clues} /> : <Steps sheet={sheet} />}
    </>
  );
}

/** Step 0 is the clues alone, and after the last comes the end. */
function statusOf(all: Walkthrough | null | undefined, at: number): Status {
  if (all === null) return UNSOLVABLE;
  if (!all) return { says: "" };
  const count = all.steps.length;
  if (at <= count)
    return {
      says:
        at === 0
          ? `The clues. ${count === 1 ? "One step follows" : `${count} steps follow`}.`
          : `Step ${at} of ${count}`,
    };
  return all.isComplete ? SOLVED : UNDECIDED;
}

function Steps({ sheet }: { sheet: Sheet }) {
  const { clues } = sheet.now.value.work;
  const task = useTask<Walkthrough | null>([clues], async (ask, show) => {
    show((await ask("Reasoning it out", (it) => it.walkthrough(clues))) ?? null);
  });
  const at = useSignal(0);
  const all = task.value.value;
  const steps = all?.steps ?? [];
  const step = steps[at.value - 1];
  const look = {
    emphasis: step?.emphasis ?? {},
    isSolution: at.value > steps.length && all?.isComplete === true,
  };
  const work = { clues, marks: entered(NO_MARKS, steps.slice(0, at.value)) };
  return (
    <Stage
      sheet={sheet}
      status={statusOf(all, at.value)}
      board={<Board sheet={sheet} shown={{ work, look }} />}
    >
      {all && (
        <Pager
          noun="Step"
          at={at.value}
          first={0}
          last={steps.length + 1}
          onTurn={(to) => {
            at.value = to;
          }}
        />
      )}
      {step && <Argument step={step} />}
      <Progress task={task} />
    </Stage>
  );
}

function Search({ clues }: { clues: string }) {
  const task = useTask<string>([clues], async (ask, show) =>
    show(await ask("Searching", (it) => it.trace(clues))),
  );
  const page = task.value.value;
  const url = useMemo(
    () => page && URL.createObjectURL(new Blob([page], { type: "text/html" })),
    [page],
  );
  useEffect(() => () => URL.revokeObjectURL(url ?? ""), [url]);
  return (
    <main class="search">
      {url ? (
        <iframe title="Trace of the search" src={url} sandbox="allow-scripts" />
      ) : (
        <Progress task={task} />
      )}
    </main>
  );
}
