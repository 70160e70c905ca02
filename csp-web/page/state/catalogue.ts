import type { Catalogue } from "../engine/pool.ts";
import { type Task, useTask } from "./task.ts";

let known: Catalogue | undefined;

export function useCatalogue(): Task<Catalogue> {
  return useTask([], async (ask, show) => {
    known ??= await ask("Loading", (it) => it.catalogue());
    show(known);
  });
}
