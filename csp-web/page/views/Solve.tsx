import { useSignal } from "@preact/signals";
import { Board } from "../board/Board.tsx";
import type { Look, Marks } from "../engine/pool.ts";
import { Choices } from "../parts/Choices.tsx";
import { Progress } from "../parts/Progress.tsx";
import { Report, statusOf } from "../parts/Report.tsx";
import { Stage } from "../parts/Stage.tsx";
import { examine, type Findings } from "../state/findings.ts";
import type { Sheet } from "../state/sheet.ts";
import { NO_MARKS } from "../state/storage.ts";
import { useTask } from "../state/task.ts";

const SIGHTS = ["what all share", "one solution", "another"] as const;
type Sight = (typeof SIGHTS)[number];

function sightOf(found: Findings | undefined, sight: Sight): [Marks, Look] {
  const [one, other] = found?.solutions ?? [];
  if (!one) return [NO_MARKS, { emphasis: { doubtful: found?.clash?.clues.cells ?? [] } }];
  if (!other) return [one, { isSolution: true }];
  if (sight === "what all share") return [found?.shared ?? NO_MARKS, {}];
  const doubtful = [...one.places.keys()].filter((it) => one.places[it] !== other.places[it]);
  return [sight === "another" ? other : one, { isSolution: true, emphasis: { doubtful } }];
}

export function Solve({ sheet }: { sheet: Sheet }) {
  const { clues } = sheet.now.value.work;
  const task = useTask([clues], examine(clues, { isSetting: false }));
  const sight = useSignal<Sight>(SIGHTS[0]);
  const found = task.value.value;
  const [marks, look] = sightOf(found, sight.value);
  const goOn = () => task.start(examine(clues, { isSetting: false, isPatient: true }));
  return (
    <Stage
      sheet={sheet}
      status={statusOf(found)}
      board={<Board sheet={sheet} shown={{ work: { clues, marks }, look }} />}
    >
      {found?.solutions.length === 2 && (
        <>
          <Choices
            label="What the board shows"
            names={SIGHTS}
            chosen={sight.value}
            onChoose={(it) => {
              sight.value = it;
            }}
          />
          <p class="help">
            {sight.value === SIGHTS[0]
              ? "Every solution has these marks. Small digits are all that a cell can be, where some are ruled out."
              : "The two differ where the dashed frames are."}
          </p>
        </>
      )}
      <Report found={found} onGoOn={task.doing.value ? undefined : goOn} />
      <Progress task={task} />
    </Stage>
  );
}
