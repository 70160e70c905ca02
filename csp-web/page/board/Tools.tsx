import type { ComponentChildren } from "preact";
import type { Hand } from "./hand.ts";

/** After a click, the arrows should still move on the board. */
function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}

/** The children stand beside Undo and Redo. */
export function Tools({ hand, children }: { hand: Hand; children?: ComponentChildren }) {
  const { tools, sheet } = hand;
  const own = hand.tool.value;
  // The longest keypad keeps its room, so that nothing moves when the tool changes.
  const slots = Math.max(...tools.map((it) => it.keys.length));
  return (
    <section class="tools" aria-label="Tools">
      <div class="choices">
        {tools.map((tool) => (
          <button
            type="button"
            key={tool.name}
            aria-pressed={tool === own}
            onMouseDown={keepFocus}
            onClick={() => hand.take(tool)}
          >
            {tool.name}
          </button>
        ))}
      </div>
      <p class="help">{own.help}</p>
      {slots > 0 && (
        <div class="keypad" style={{ "--rows": Math.ceil(slots / 6) }}>
          {hand.typists()[0]?.keys.map((key) => (
            <button
              type="button"
              key={key}
              aria-label={key === "Erase" ? "Delete" : key}
              onMouseDown={keepFocus}
              onClick={() => hand.type(key)}
            >
              {key === "Erase" ? "⌫" : key}
            </button>
          ))}
        </div>
      )}
      <div class="buttons">
        <button type="button" disabled={sheet.past.value.length === 0} onClick={() => sheet.undo()}>
          Undo
        </button>
        <button
          type="button"
          disabled={sheet.future.value.length === 0}
          onClick={() => sheet.redo()}
        >
          Redo
        </button>
        {children}
      </div>
    </section>
  );
}
