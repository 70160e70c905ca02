// What there is to know of a board, from the quickest question to the slowest.

import type { Clash, Clues, Count, Grade, Marks } from "../engine/pool.ts";
import type { Run } from "./task.ts";

/** Nobody asked for these answers, so they must not keep a processor busy. */
const SECONDS_UNASKED = 3;

export type Findings = {
  /** None, the only one, or two of several. */
  solutions: Marks[];
  clash?: Clash | undefined;
  shared?: Marks | undefined;
  count?: Count;
  grade?: Grade;
  spare?: Clues;
};

export function examine(
  clues: string,
  wishes: { isSetting: boolean; isPatient?: boolean },
): Run<Findings> {
  const seconds = wishes.isPatient ? undefined : SECONDS_UNASKED;
  return async (ask, show) => {
    const began = performance.now();
    let found: Findings = await ask("Solving", (it) => it.verdict(clues));
    const add = (more: Partial<Findings>) => {
      found = { ...found, ...more };
      show(found);
    };
    show(found);
    if (found.solutions.length === 0) {
      const taken = (performance.now() - began) / 1000;
      add({ clash: await ask("Finding the clues that clash", (it) => it.clash(clues, taken)) });
    } else if (found.solutions.length > 1) {
      add({ shared: await ask("Finding what is forced", (it) => it.shared(clues, seconds)) });
      add({ count: await ask("Counting", (it) => it.count(clues, seconds)) });
    } else {
      add({ grade: await ask("Grading", (it) => it.grade(clues)) });
      if (wishes.isSetting)
        add({ spare: await ask("Looking for spare clues", (it) => it.spare(clues)) });
    }
  };
}
