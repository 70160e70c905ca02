import type { ComponentChildren, Ref } from "preact";
import type { Drawing } from "../engine/pool.ts";

/** In cells: around the board, and where rows and columns are numbered. */
const MARGIN = 0.25;
const RULER = 0.55;

type Props = {
  drawing: Drawing;
  label: string;
  hasRulers?: boolean;
  /** What is drawn over it, in cells. Its matrix also tells where a pointer is. */
  children?: ComponentChildren;
  overlay?: Ref<SVGGElement>;
};

export function Picture({ drawing, label, hasRulers, children, overlay }: Props) {
  const { elements, unit, frame, margins, rows, columns } = drawing;
  const [up, down, back, on] = margins.map((it) => it * unit) as typeof margins;
  const [width, height] = [columns * unit, rows * unit];
  const [left, top, right, bottom] = frame;
  const before = hasRulers ? RULER : MARGIN;
  const box = [
    left - before,
    top - before,
    right - left + before + MARGIN,
    bottom - top + before + MARGIN,
  ];
  const numbers = (count: number, place: (middle: number) => [number, number]) =>
    Array.from({ length: hasRulers ? count : 0 }, (_, at) => {
      const [x, y] = place(at + 0.5);
      return (
        <text key={at} x={x * unit} y={y * unit}>
          {at + 1}
        </text>
      );
    });
  return (
    <svg
      class="picture"
      viewBox={box.map((it) => it * unit).join(" ")}
      style={{ "--cells-high": box[3] }}
      role="img"
      aria-label={label}
    >
      <g class="rulers">
        {numbers(columns, (x) => [x, top - 0.22])}
        {numbers(rows, (y) => [left - 0.3, y + 0.08])}
      </g>
      {margins.some(Boolean) && (
        <g>
          <pattern id="slot" width={unit} height={unit} patternUnits="userSpaceOnUse">
            <rect
              class="slot"
              x={0.08 * unit}
              y={0.08 * unit}
              width={0.84 * unit}
              height={0.84 * unit}
              rx={0.1 * unit}
            />
          </pattern>
          <path
            fill="url(#slot)"
            d={`M0 0v${-up}h${width}V0z M0 ${height}v${down}h${width}V${height}z M0 0h${-back}v${height}H0z M${width} 0h${on}v${height}H${width}z`}
          />
        </g>
      )}
      {/* The engine escapes all text. */}
      <g class="drawn" dangerouslySetInnerHTML={{ __html: elements }} />
      <g class="overlay" transform={`scale(${unit})`} ref={overlay ?? null}>
        {children}
      </g>
    </svg>
  );
}
