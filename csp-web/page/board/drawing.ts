import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { ask, type Drawing, type Look, type Work } from "../engine/pool.ts";
import { latestOnly } from "../state/latest.ts";
import type { Sheet } from "../state/sheet.ts";
import { sentence } from "../state/task.ts";

export type Shown = { work: Work; look: Look };

/** The picture before stays until the new one is there, so that the board never flickers. */
export function useDrawing(sheet: Sheet, shown: Shown): Drawing | undefined {
  const drawing = useSignal<Drawing | undefined>(undefined);
  const run = useMemo(latestOnly, []);
  const wanted = JSON.stringify(shown);
  useLayoutEffect(() => {
    run(async () => {
      try {
        drawing.value = await ask((it) => it.draw(shown.work, shown.look));
      } catch (error) {
        sheet.refusal.value = sentence(error);
      }
    });
  }, [wanted]);
  return drawing.value;
}
