import type { Marks, Step } from "../engine/pool.ts";

/** The marks after some steps. */
export function entered(marks: Marks, steps: Step[]): Marks {
  const [places, pencil] = [[...marks.places], [...marks.pencil]];
  for (const [place, mark, noted] of steps.flatMap((it) => it.changes)) {
    places[place] = mark;
    if (noted.length > 0 || place < pencil.length) pencil[place] = noted;
  }
  // Blank marks are empty lists, so there may be holes.
  return {
    places: Array.from(places, (it) => it ?? null),
    pencil: Array.from(pencil, (it) => it ?? []),
  };
}
