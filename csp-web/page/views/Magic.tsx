import { useSignal } from "@preact/signals";
import type { Squares } from "../engine/pool.ts";
import { download } from "../parts/download.ts";
import { Header } from "../parts/Header.tsx";
import { Pager } from "../parts/Pager.tsx";
import { Progress } from "../parts/Progress.tsx";
import { replaceAddress, route } from "../state/address.ts";
import { useTask } from "../state/task.ts";

export const MAGIC_RULES =
  "Fill in 1 to 16, so that each row, column and diagonal, the corner and centre blocks, and the four corners add up to 34.";

const placeOf = (cell: number) => [Math.floor(cell / 4) + 1, (cell % 4) + 1] as const;

function textOf(squares: Squares): string {
  return squares.map((rows) => rows.map((row) => `${row.join(" ")}\n`).join("")).join("\n");
}

export function Magic({ cell }: { cell: number }) {
  const task = useTask<Squares>([cell], async (ask, show) =>
    show(await ask("Searching", (it) => it.magicSquares(...placeOf(cell)))),
  );
  const at = useSignal(1);
  const squares = task.value.value ?? [];
  const numbers = squares[at.value - 1]?.flat() ?? [];
  const put = (to: number) => {
    replaceAddress(`#magic/r${placeOf(to).join("c")}`);
    route.value = { view: "magic", cell: to };
    at.value = 1;
  };
  return (
    <div class="workbench">
      <Header title="Magic square" />
      <main class="stage">
        <p class="status" role="status">
          {squares.length > 0 && `Square ${at.value} of ${squares.length}`}
        </p>
        <div class="board">
          <div class="square">
            {Array.from({ length: 16 }, (_, own) => (
              <button
                type="button"
                key={own}
                aria-pressed={own === cell}
                aria-label={`Row ${placeOf(own).join(", column ")}: ${numbers[own] ?? "empty"}`}
                onClick={() => put(own)}
              >
                {own === cell ? 1 : numbers[own]}
              </button>
            ))}
          </div>
        </div>
        <div class="panel">
          <p>Choose a cell to put the 1 there. The squares come in order.</p>
          <Pager
            noun="Square"
            at={at.value}
            first={1}
            last={squares.length}
            onTurn={(to) => {
              at.value = to;
            }}
          />
          <div class="buttons">
            <button
              type="button"
              disabled={squares.length === 0}
              onClick={() => download("magic.out", "application/octet-stream", textOf(squares))}
            >
              Save magic.out
            </button>
          </div>
          <Progress task={task} />
          <section class="rules">
            <h2>Rules</h2>
            <p>{MAGIC_RULES}</p>
          </section>
        </div>
      </main>
    </div>
  );
}
