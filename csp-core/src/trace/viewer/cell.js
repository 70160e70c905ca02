// What a cell shows of its variable.

import { element } from "./dom.js";
import { isSingle, sayValue, sayValues } from "./words.js";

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
 * The characters of the longest name or number among some values.
 * @param {Variable} variable
 * @param {Values} values
 */
function longest({ names = [] }, values) {
  const named = names.filter(([value]) => holds(values, value)).map((it) => it[1].length);
  return Math.max(
    `${values[0]?.[0] ?? ""}`.length,
    `${values.at(-1)?.[1] ?? ""}`.length,
    ...named.slice(0, MOST_MARKS),
  );
}

/**
 * What stands for a value among the marks: as much of its name as tells it from the others.
 * @param {Variable} variable
 * @param {number} value
 */
function mark(variable, value) {
  const letters = [...sayValue(variable, value)];
  const others = variable.names?.filter((it) => it[0] !== value) ?? [];
  const start = (/** @type {number} */ length) => letters.slice(0, length).join("");
  let length = variable.names?.some((it) => it[0] === value) ? 1 : letters.length;
  while (length < letters.length && others.some((it) => it[1].startsWith(start(length)))) length++;
  return start(length);
}

/**
 * The most characters that a cell has to show side by side.
 * @param {Variable} variable
 */
export function digitsAcross(variable) {
  const square = marksFor(variable.domain);
  if (!square) return longest(variable, variable.domain);
  const values = Array.from({ length: square.high - square.low + 1 }, (_, at) => square.low + at);
  return square.side * Math.max(...values.map((value) => mark(variable, value).length));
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
 * @param {Variable} variable
 * @param {Values} left
 * @param {Values} removed
 */
export function drawCandidates(variable, left, removed) {
  const square = marksFor(variable.domain);
  if (!square || isSingle(left)) {
    const text = element("span", isSingle(left) ? "value" : "ranges", sayValues(variable, left));
    fitted(text, longest(variable, left));
    if (removed.length === 0) return [text];
    return [
      text,
      fitted(element("del", "lost", sayValues(variable, removed)), longest(variable, removed)),
    ];
  }
  const marks = fitted(element("span", "marks"), digitsAcross(variable));
  for (let value = square.low; value <= square.high; value++) {
    if (holds(removed, value)) marks.append(element("del", "", mark(variable, value)));
    else marks.append(element("span", "", holds(left, value) ? mark(variable, value) : ""));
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
