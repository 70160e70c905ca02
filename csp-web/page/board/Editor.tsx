import { useEffect, useRef } from "preact/hooks";
import { labelOf } from "../state/sheet.ts";
import { type Shown, useDrawing } from "./drawing.ts";
import type { Hand, Point } from "./hand.ts";
import { Picture } from "./Picture.tsx";

const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** These work wherever the focus is, except in a field or a dialog. */
function typeOn(hand: Hand, event: KeyboardEvent): void {
  const { key, code, shiftKey, target } = event;
  if (
    target instanceof Element &&
    target.closest("input:not([type=checkbox]), textarea, select, dialog")
  )
    return;
  const shortcut = event.ctrlKey || event.metaKey ? key.toLowerCase() : undefined;
  if (shortcut === "y" || (shortcut === "z" && shiftKey)) hand.sheet.redo();
  else if (shortcut === "z") hand.sheet.undo();
  else if (shortcut || event.altKey) return;
  else if (/^[\d?]$/.test(key)) hand.type(key);
  else if (key === "Backspace" || key === "Delete") hand.type("Erase");
  else if (shiftKey && /^Digit\d$/.test(code) && hand.sheet.mode.value === "play")
    hand.type(code.slice(-1), true);
  else return;
  event.preventDefault();
}

/** A board to draw and type on. */
export function Editor({ hand, shown }: { hand: Hand; shown: Shown }) {
  const drawing = useDrawing(hand.sheet, shown);
  const overlay = useRef<SVGGElement>(null);
  useEffect(() => {
    const listener = (event: KeyboardEvent) => typeOn(hand, event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, [hand]);

  const at = ({ clientX, clientY }: PointerEvent): Point => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      overlay.current?.getScreenCTM()?.inverse(),
    );
    return [x, y];
  };
  const press = (event: PointerEvent) => {
    // A second finger zooms.
    if (!event.isPrimary || !drawing) return hand.drop();
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const adds = event.shiftKey || event.ctrlKey || event.metaKey;
    hand.press(at(event), { isSecondary: event.button === 2, extends: adds });
  };
  const move = (event: KeyboardEvent) => {
    const step = ARROWS[event.key];
    if (event.altKey || event.metaKey || event.ctrlKey) return;
    if (step && drawing) hand.move(step, event.shiftKey, drawing);
    else if (event.key === " " || event.key === "Enter") hand.tap(event.shiftKey);
    else if (event.key === "Escape") hand.drop();
    else return;
    event.preventDefault();
  };

  const [tool, spots] = [hand.tool.value, hand.spots.value];
  const [row = 0, column = 0] = spots.at(-1) ?? [];
  const cursors = (hand.typists().length > 0 || hand.usesKeys.value ? spots : []).map(([y, x]) =>
    tool.isOnCorners ? (
      <circle key={`${y} ${x}`} cx={x} cy={y} r={0.2} />
    ) : (
      <rect key={`${y} ${x}`} x={x + 0.05} y={y + 0.05} width={0.9} height={0.9} rx={0.06} />
    ),
  );
  return (
    <div
      class="board editor"
      role="application"
      aria-label="Board. Arrows move, Shift with an arrow drags, and Space taps."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes keys
      tabIndex={0}
      onPointerDown={press}
      onPointerMove={(event) => event.isPrimary && hand.drag(at(event))}
      onPointerUp={() => hand.release()}
      onPointerCancel={() => hand.drop()}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={move}
      onKeyUp={({ key }) =>
        key === "Tab" ? hand.enter() : key === "Shift" && hand.usesKeys.value && hand.release()
      }
      onBlur={() => hand.usesKeys.value && hand.release()}
    >
      {drawing && (
        <Picture
          drawing={drawing}
          label={labelOf(hand.sheet.now.value.about)}
          overlay={overlay}
          hasRulers
        >
          {cursors}
        </Picture>
      )}
      <span class="unseen" aria-live="polite">
        {hand.usesKeys.value && `row ${row + 1}, column ${column + 1}`}
      </span>
    </div>
  );
}
