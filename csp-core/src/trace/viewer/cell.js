// What a cell shows of its variable.

import { element } from "./dom.js";
import { isSingle, sayValues } from "./words.js";

/** A variable that spans more values than this is shown as ranges, not one mark for each value. */
const MOST_MARKS = 36;
/** Shorter names fit in any cell. */
const LONGEST_WHOLE_NAME = 5;
/** What tells a name from its neighbours: `[2,3]` and all after it, or else a final number. */
const INDEX = /\[.*|\d+_?$/s;

/**
 * @param {Values} values
 * @param {Value} value
 */
function holds(values, value) {
  return values.some(([low, high]) => low <= value && value <= high);
}

/**
 * The square of marks for a declared domain, if it is narrow enough to have one.
 * @param {Values} declared
 */
export function marksFor(declared) {
  const [low, high] = [declared[0]?.[0], declared.at(-1)?.[1]];
  if (typeof low !== "number" || typeof high !== "number" || high - low >= MOST_MARKS) return;
  return { low, high, side: Math.ceil(Math.sqrt(high - low + 1)) };
}

/**
 * The characters of the longest number among some values.
 * @param {Values} values
 */
function longest(values) {
  return Math.max(`${values[0]?.[0] ?? ""}`.length, `${values.at(-1)?.[1] ?? ""}`.length);
}

/**
 * The most characters that a cell has to show side by side.
 * @param {Values} declared
 */
export function digitsAcross(declared) {
  return (marksFor(declared)?.side ?? 1) * longest(declared);
}

/**
 * Lets the style shrink an element until so many characters fit across its cell.
 * @param {HTMLElement} made
 * @param {number} digits
 */
function fitted(made, digits) {
  made.style.setProperty("--across", `${digits}`);
  return made;
}

/**
 * @param {Values} declared
 * @param {Values} left
 * @param {Values} removed
 */
export function drawCandidates(declared, left, removed) {
  const square = marksFor(declared);
  if (!square || isSingle(left)) {
    const text = element("span", isSingle(left) ? "value" : "ranges", sayValues(left));
    fitted(text, longest(left));
    if (removed.length === 0) return [text];
    return [text, fitted(element("del", "lost", sayValues(removed)), longest(removed))];
  }
  const marks = fitted(element("span", "marks"), digitsAcross(declared));
  for (let value = square.low; value <= square.high; value++) {
    if (holds(removed, value)) marks.append(element("del", "", `${value}`));
    else marks.append(element("span", "", holds(left, value) ? `${value}` : ""));
  }
  return [marks];
}

/**
 * A name in two parts, so that a narrow cell shortens the stem and keeps the index.
 * @param {string} name
 */
export function drawName(name) {
  const cut = name.length > LONGEST_WHOLE_NAME ? name.search(INDEX) : -1;
  if (cut <= 0) return element("span", "name", name);
  const label = element("span", "name indexed");
  label.append(
    element("span", "stem", name.slice(0, cut)),
    element("span", "index", name.slice(cut)),
  );
  return label;
}
