// What there is to know of a board, from the quickest question to the slowest.

import type { Clash, Clues, Count, Grade, Marks } from "../engine/pool.ts";
import type { Ask, Run } from "./task.ts";

/** Nobody asked for these answers, so they must not keep a processor busy. */
const SECONDS_UNASKED = 3;
/** More than a setter usually undoes, and a few megabytes on a large board. */
const KEPT_VERDICTS = 32;

export type Findings = {
  /** None, the only one, or two of several. */
  solutions: Marks[];
  clash?: Clash | undefined;
  shared?: Marks | undefined;
  count?: Count;
  grade?: Grade;
  spare?: Clues;
};

/** The latest, by their clues, so that Undo and another view need no second search. */
const verdicts = new Map<string, { solutions: Marks[]; taken: number }>();

/** `taken` is in seconds. */
async function verdictOf(clues: string, ask: Ask) {
  const began = performance.now();
  const verdict = verdicts.get(clues) ?? {
    ...(await ask("Solving", (it) => it.verdict(clues))),
    taken: (performance.now() - began) / 1000,
  };
  verdicts.delete(clues);
  verdicts.set(clues, verdict);
  for (const old of [...verdicts.keys()].slice(0, -KEPT_VERDICTS)) verdicts.delete(old);
  return verdict;
}

export function examine(
  clues: string,
  wishes: { isSetting: boolean; isPatient?: boolean },
): Run<Findings> {
  const seconds = wishes.isPatient ? undefined : SECONDS_UNASKED;
  return async (ask, show) => {
    const { solutions, taken } = await verdictOf(clues, ask);
    let found: Findings = { solutions };
    const add = (more: Partial<Findings>) => {
      found = { ...found, ...more };
      show(found);
    };
    show(found);
    if (found.solutions.length === 0) {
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
