// Ties the views to the controls.

import { readAddress, writeAddress } from "./address.js";
import { Board } from "./board.js";
import { Caption } from "./caption.js";
import { byId, element } from "./dom.js";
import { sayEnd, sayOmissions, sayTruncation } from "./ending.js";
import { VariableHistory } from "./history.js";
import { listenForKeys } from "./keys.js";
import { parseSteps, Replay } from "./replay.js";
import { Tree } from "./tree.js";
import { sayFailure, sayRules, sayStep } from "./words.js";

const replay = new Replay(parseSteps(byId("trace").textContent ?? ""));
const { start, steps } = replay;
const last = steps.length - 1;
const isWalkthrough = "says" in steps[last];
const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
const caption = new Caption();
const board = new Board(byId("board"), start, select);
const tree = new Tree(byId("tree"), replay, goTo);
const variableHistory = new VariableHistory(replay, goTo);

let position = 0;
/** @type {number | undefined} */
let selected;
/** 1 or -1 while playing. */
let playing = 0;
let frame = 0;

/**
 * @param {Step} step
 * @param {Values[]} domains
 */
function say(step, domains) {
  if ("says" in step) return step.says;
  if (step.event === "start" && isWalkthrough) return "The walk-through starts from the clues.";
  if (step.event === "failure") return sayFailure(start, step, domains);
  if (step.event === "end") return sayEnd(start, step);
  return step.event === "truncated" ? sayTruncation(step) : sayStep(start, step);
}

function draw() {
  const step = steps[position];
  const depth = "depth" in step ? `, depth ${step.depth}` : "";
  const method = replay.method(position);
  const domains = replay.domains(position);
  document.body.dataset.event = step.event;
  scrubber.valueAsNumber = position;
  byId("position").textContent =
    `step ${position} of ${last}${depth}${method ? `, ${method}` : ""}`;
  caption.show(say(step, domains), sayRules(start, step));
  board.show(step, domains, selected);
  tree.show(position);
  variableHistory.show(position, selected);
  writeAddress({ step: position, cell: selected });
}

function followAddress() {
  const { step, cell } = readAddress();
  selected = cell !== undefined && cell < start.variables.length ? cell : undefined;
  goTo(step);
}

/** @param {number} step */
function moveTo(step) {
  position = Math.max(0, Math.min(last, step));
  draw();
}

/** @param {number} step */
function goTo(step) {
  play(0);
  moveTo(step);
}

/** @param {number | undefined} variable */
function select(variable) {
  selected = variable;
  draw();
}

/**
 * @param {string} event
 * @param {1 | -1} direction
 */
function jump(event, direction, noun = event) {
  const found = replay.find(event, position, direction);
  goTo(found ?? position);
  if (found === undefined) {
    byId("position").textContent += `: no ${direction > 0 ? "later" : "earlier"} ${noun}`;
  }
}

/** @param {number} direction 1, -1, or 0 to pause. The direction being played also pauses. */
function play(direction) {
  cancelAnimationFrame(frame);
  playing = direction === playing ? 0 : direction;
  byId("play").ariaPressed = `${playing > 0}`;
  byId("rewind").ariaPressed = `${playing < 0}`;
  // Read aloud, a playing trace would be a flood.
  byId("sentence").ariaLive = playing ? "off" : "polite";
  let due = 1;
  let before = performance.now();
  const tick = () => {
    const now = performance.now();
    due += ((now - before) / 1000) * Number(speed.value);
    before = now;
    if (due >= 1) moveTo(position + playing * Math.floor(due));
    due %= 1;
    if (position === (playing > 0 ? last : 0)) play(0);
    else frame = requestAnimationFrame(tick);
  };
  if (playing) tick();
}

/** @type {[id: string, key: string, act: () => void][]} */
const COMMANDS = [
  ["first", "Home", () => goTo(0)],
  ["rewind", "r", () => play(-1)],
  ["back", "ArrowLeft", () => goTo(position - 1)],
  ["forward", "ArrowRight", () => goTo(position + 1)],
  ["play", "p", () => play(1)],
  ["last", "End", () => goTo(last)],
  ["previous-decision", "D", () => jump("decision", -1)],
  ["next-decision", "d", () => jump("decision", 1)],
  ["previous-failure", "F", () => jump("failure", -1)],
  ["next-failure", "f", () => jump("failure", 1)],
  ["previous-nogood", "N", () => jump("learned", -1, "nogood")],
  ["next-nogood", "n", () => jump("learned", 1, "nogood")],
  ["previous-solution", "S", () => jump("solution", -1)],
  ["next-solution", "s", () => jump("solution", 1)],
];

for (const [id, , act] of COMMANDS) byId(id).addEventListener("click", act);
listenForKeys(new Map(COMMANDS.map(([, key, act]) => [key, act])));
byId("close-history").addEventListener("click", () => select(undefined));
if (replay.find("learned", 0, 1) === undefined) byId("nogoods").remove();
if (isWalkthrough) byId("tree-title").textContent = "Walk-through";
scrubber.max = `${last}`;
scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
document.title = start.title;
byId("title").textContent = start.title;
for (const text of sayOmissions(start, steps[last]))
  byId("notices").append(element("p", "notice", text));
window.addEventListener("hashchange", followAddress);
followAddress();
