import { labelOf, type Sheet } from "../state/sheet.ts";
import { type Shown, useDrawing } from "./drawing.ts";
import { Picture } from "./Picture.tsx";

/** A board to look at. */
export function Board({ sheet, shown }: { sheet: Sheet; shown: Shown }) {
  const drawing = useDrawing(sheet, shown);
  return (
    <div class="board">
      {drawing && <Picture drawing={drawing} label={labelOf(sheet.now.value.about)} hasRulers />}
    </div>
  );
}
