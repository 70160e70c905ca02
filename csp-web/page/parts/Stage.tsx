import type { ComponentChildren } from "preact";
import type { Sheet } from "../state/sheet.ts";
import { isFailing } from "../state/storage.ts";
import { Rules } from "./Rules.tsx";

export type Status = { says: string; tone?: "good" | "bad" | "open" };

export const SOLVED: Status = { says: "Solved!", tone: "good" };
export const UNDECIDED: Status = {
  says: "Nothing more can be decided: the solutions differ in every blank.",
  tone: "open",
};
export const UNSOLVABLE: Status = {
  says: "There is no solution. Solve lists the clues that clash.",
  tone: "bad",
};

const SIGNS = { good: "✓", bad: "✕", open: "?" };
const NOT_KEPT = "This browser's storage is full or turned off. Use Share to save your marks.";

type Props = {
  sheet: Sheet;
  status: Status;
  board: ComponentChildren;
  children: ComponentChildren;
};

/** The board under a line that says how things stand, and a panel beside it. */
export function Stage({ sheet, status, board, children }: Props) {
  const { about } = sheet.now.value;
  const trouble = sheet.refusal.value || (isFailing.value && NOT_KEPT);
  const { says, tone }: Status = trouble ? { says: trouble, tone: "bad" } : status;
  return (
    <main class="stage">
      <p class="status" role="status" data-tone={tone}>
        {tone && <span aria-hidden="true">{SIGNS[tone]}</span>}
        {says}
      </p>
      {board}
      <div class="panel">
        {about.unread && (
          <p class="notice">
            This puzzle also has {about.unread} that we cannot read. Answers hold for the rules
            listed here only.
          </p>
        )}
        {children}
        <Rules about={about} />
      </div>
    </main>
  );
}
