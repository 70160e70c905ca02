// Says steps in sentences.

import { scopeOf } from "./replay.js";

const SYMBOLS = { "=": "=", "!=": "≠", "<=": "≤", ">=": "≥", "not in": "is not" };
const VERBS = {
  choice: "The search tries",
  refutation: "With that choice explored, the search takes",
  assumption: "The search assumes",
};
/** @type {Record<string, string | undefined>} */
const CAUSES = {
  objective: "the need for a better solution",
  empty: "an empty domain",
  loop: "a loop of inequalities",
  found: "the need for a new solution",
  explored: "the search of its opposite",
  earlier: "an earlier question",
  search: "a search",
};
const MOST_LISTED = 12;

/** @param {string[]} items */
function listed(items, most = MOST_LISTED) {
  const more = items.length - most;
  const shown = items.slice(0, most).join(", ");
  return more > 0 ? `${shown}, …` : shown;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Values} values */
export function isSingle(values) {
  return values.length === 1 && values[0][0] === values[0][1];
}

/**
 * @param {Variable} variable
 * @param {Value} value
 */
export function sayValue({ names }, value) {
  return names?.find((it) => it[0] === value)?.[1] ?? `${value}`;
}

/**
 * @param {Variable} variable
 * @param {Values} values
 */
export function sayValues(variable, values, most = MOST_LISTED) {
  const ranges = values.slice(0, most + 1).flatMap(([low, high]) => {
    const count = BigInt(high) - BigInt(low) + 1n;
    const named = variable.names?.filter(([value]) => low <= value && value <= high) ?? [];
    if (BigInt(named.length) === count) return named.map((it) => it[1]);
    if (low === high) return `${low}`;
    return count === 2n ? `${low}, ${high}` : `${low} to ${high}`;
  });
  return listed(ranges, most) || "nothing";
}

/**
 * @param {Start} start
 * @param {Decision | Auxiliary | Move} decision
 */
export function sayDecision(start, decision) {
  if (decision.event === "move") return decision.says;
  if (decision.event === "auxiliary") return decision.statement;
  const variable = start.variables[decision.var];
  const value =
    decision.relation === "not in"
      ? sayValues(variable, decision.removed)
      : sayValue(variable, decision.value);
  return `${variable.name} ${SYMBOLS[decision.relation]} ${value}`;
}

/**
 * @param {Start} start
 * @param {Nogood} nogood
 */
function sayConditions(start, { conditions, auxiliary = [] }) {
  const said = conditions.map(
    ([variable, relation, value]) =>
      `${start.variables[variable].name} ${SYMBOLS[relation]} ${sayValue(start.variables[variable], value)}`,
  );
  return [...said, ...auxiliary];
}

/**
 * What the constraints or the nogood behind a step say, in full.
 * @param {Start} start
 * @param {Step} step
 */
export function sayRules(start, step) {
  // A dead end has the conditions in its sentence.
  if ("nogood" in step && step.nogood && step.event !== "failure") {
    const all = sayConditions(start, step.nogood);
    if (all.length === 0) return [`nogood ${step.id}: no solution is left`];
    return [`nogood ${step.id}: not ${all.length > 1 ? "all of " : ""}${all.join(", ")}`];
  }
  return ("cause" in step ? step.constraints : [])
    .map((id) => start.constraints[id])
    .map(({ name, text }) => (name === text ? text : `${name}: ${text}`));
}

/**
 * @param {Start} start
 * @param {Caused} step
 */
export function sayCause(start, step) {
  if (step.cause === "nogood") return `nogood ${step.id}`;
  const fixed = CAUSES[step.cause];
  if (fixed) return fixed;
  const names = listed([
    ...new Set(step.constraints.map((id) => `“${start.constraints[id].name}”`)),
  ]);
  return step.cause === "derived" ? `${step.text ?? "a rule"} (derived from ${names})` : names;
}

/**
 * @param {Start} start
 * @param {Objective} objective
 */
export function sayObjective(start, objective) {
  return `${start.variables[objective.var].name} = ${objective.value}`;
}

/**
 * @param {Start} start
 * @param {Failure} step
 * @param {Values[]} domains
 */
export function sayFailure(start, step, domains) {
  if (step.cause === "empty") {
    const name = start.variables[domains.findIndex((it) => it.length === 0)]?.name;
    return `Dead end: ${step.why ?? `${name ?? "a variable"} has no value left`}.`;
  }
  if (step.cause === "found") return "This solution is ruled out, so that it comes only once.";
  if (step.nogood) {
    const all = sayConditions(start, step.nogood);
    if (all.length === 0) return `Dead end: nogood ${step.id} says that no solution is left.`;
    return `Dead end: nogood ${step.id} forbids what now holds: ${all.join(", ")}.`;
  }
  // Where the trace gives no argument, what the variables have left is all that is known.
  const state = (/** @type {number} */ variable) =>
    `${start.variables[variable].name} is ${sayValues(start.variables[variable], domains[variable])}`;
  const why = step.why ?? scopeOf(start, step).map(state).join("; ");
  return `Dead end: ${sayCause(start, step)} cannot be met${why ? `: ${why}` : ""}.`;
}

/**
 * @param {Start} start
 * @param {Exclude<Step, Failure | Truncated | End>} step
 */
export function sayStep(start, step) {
  switch (step.event) {
    case "start":
      return `The search starts with ${counted(step.variables.length, "variable")} and ${counted(step.constraints.length, "constraint")}.`;
    case "decision":
      return `${VERBS[step.kind]} ${sayDecision(start, step)}.`;
    case "pruning": {
      const variable = start.variables[step.var];
      const left = isSingle(step.left) ? "so it must be" : "leaving";
      return `${variable.name} loses ${sayValues(variable, step.removed)} because of ${sayCause(start, step)}, ${left} ${sayValues(variable, step.left)}.`;
    }
    case "backtrack":
      if (step.from === undefined) return `The search goes back to depth ${step.depth}.`;
      return `The search jumps back from depth ${step.from} to depth ${step.depth}, where the new nogood can act.`;
    case "learned":
      if (step.new) return `The search learns nogood ${step.id} from this dead end.`;
      return `The search recalls nogood ${step.id}, from an earlier solution or question.`;
    case "auxiliary":
      if (!("cause" in step)) return `${VERBS.choice} ${step.statement}.`;
      return `Because of ${sayCause(start, step)}, ${step.statement}.`;
    case "switch":
      return `It is the turn of a ${step.method} search, which has choices and candidates of its own.`;
    case "move":
      return step.says;
    case "restart":
      return "The search restarts: it takes choices back, to try others.";
    case "repeat":
      return "Every constraint holds, but another search has already done as well.";
    case "reset":
      return "The search undoes every decision, to turn to another part of the space.";
    case "solution":
      if (!step.objective) return "A solution: every constraint holds.";
      return `A solution with ${sayObjective(start, step.objective)}. Any later one must make it ${step.objective.goal === "minimize" ? "smaller" : "larger"}.`;
  }
}
