// Turns a pointer and keys into input for a tool. What that does to the board is the engine's business.

import { signal } from "@preact/signals";
import type { Drawing, Input, Tool } from "../engine/pool.ts";
import type { Change, Sheet } from "../state/sheet.ts";

/** Across and down, in cells. */
export type Point = [number, number];
/** A row and a column, of a cell or a corner. */
type Spot = [number, number];

/** In cells. A pointer that moves less is a tap. */
const SLIP = 0.25;
/** In milliseconds. A digit that comes sooner goes on with the number. */
const SAME_NUMBER = 1000;

export class Hand {
  readonly tool;
  /** The last is the cursor. */
  readonly spots = signal<Spot[]>([]);
  /** Whether the cursor was last moved by keys. */
  readonly usesKeys = signal(false);
  #stroke: { points: Point[]; isSecondary: boolean } | undefined;
  #typed = Number.NEGATIVE_INFINITY;

  constructor(
    readonly sheet: Sheet,
    readonly tools: Tool[],
    readonly apply: (tool: string, input: Input) => Change,
  ) {
    this.tool = signal(tools[0] as Tool);
  }

  take(tool: Tool): void {
    this.drop();
    this.tool.value = tool;
    this.#typed = Number.NEGATIVE_INFINITY;
  }

  press(point: Point, how: { isSecondary: boolean; extends: boolean }): void {
    this.usesKeys.value = false;
    this.#stroke = { points: [point], isSecondary: how.isSecondary };
    this.#select(this.#spot(point), how.extends && this.tool.value.selects);
  }

  drag(point: Point): void {
    const [first, second] = this.#stroke?.points ?? [];
    if (!this.#stroke || !first) return;
    if (!second && Math.hypot(point[0] - first[0], point[1] - first[1]) < SLIP) return;
    this.#stroke.points.push(point);
    if (this.#onlySelects()) this.#select(this.#spot(point), true);
    else this.sheet.showPreview(this.#change());
  }

  release(): void {
    if (this.#stroke && !this.#onlySelects()) this.sheet.change(this.#change());
    this.#stroke = undefined;
  }

  /** Ends a stroke as if it had never been. */
  drop(): void {
    if (this.#stroke) this.sheet.showPreview(undefined);
    this.#stroke = undefined;
  }

  /** Moves the cursor, and drags if asked to, until the next `release`. */
  move([down, right]: Spot, drags: boolean, { frame }: Drawing): void {
    const [row, column] = this.#cursor();
    const end = this.tool.value.isOnCorners ? 0 : 1;
    const next: Spot = [
      Math.max(frame[1], Math.min(row + down, frame[3] - end)),
      Math.max(frame[0], Math.min(column + right, frame[2] - end)),
    ];
    if (drags) {
      this.#stroke ??= { points: [this.#point([row, column])], isSecondary: false };
      this.drag(this.#point(next));
    }
    this.#select(next, drags && this.tool.value.selects);
    this.usesKeys.value = true;
  }

  tap(isSecondary: boolean): void {
    this.press(this.#point(this.#cursor()), { isSecondary, extends: false });
    this.release();
    this.usesKeys.value = true;
  }

  /** With `isAlternate` it goes to the next tool that takes keys. */
  type(key: string, isAlternate = false): void {
    const tool = this.typists()[Number(isAlternate)] ?? (key === "Erase" && this.tool.value);
    if (!tool) return;
    const follows = performance.now() - this.#typed < SAME_NUMBER;
    this.#typed = performance.now();
    this.sheet.change(this.apply(tool.name, { spots: this.spots.value, key, follows }));
  }

  /** The tools that take keys, with the one first that gets them: one that takes none passes them on. */
  typists(): Tool[] {
    const own = this.tool.value;
    const others = this.tools.filter((it) => it !== own && !it.isOnCorners && !own.isOnCorners);
    return [own, ...others].filter((it) => it.keys.length > 0);
  }

  /** Gives the cursor a place when the board is reached by keys. */
  enter(): void {
    if (this.spots.value.length === 0) this.#select([0, 0], false);
    this.usesKeys.value = true;
  }

  #onlySelects(): boolean {
    return this.tool.value.selects && !this.#stroke?.isSecondary;
  }

  #change(): Change {
    const { points = [], isSecondary = false } = this.#stroke ?? {};
    return this.apply(this.tool.value.name, { points: [...points], isSecondary });
  }

  #select(spot: Spot, keepsOthers: boolean): void {
    const others = this.spots.value.filter((it) => keepsOthers && `${it}` !== `${spot}`);
    this.spots.value = [...others, spot];
    this.#typed = Number.NEGATIVE_INFINITY;
  }

  #cursor(): Spot {
    return this.spots.value.at(-1) ?? [0, 0];
  }

  #spot([x, y]: Point): Spot {
    const whole = this.tool.value.isOnCorners ? Math.round : Math.floor;
    return [whole(y), whole(x)];
  }

  #point([row, column]: Spot): Point {
    const shift = this.tool.value.isOnCorners ? 0 : 0.5;
    return [column + shift, row + shift];
  }
}
