// Says steps in sentences.

const SYMBOLS = { "=": "=", "!=": "≠", "<=": "≤", ">=": "≥" };
const VERBS = {
  choice: "The search tries",
  refutation: "With that choice explored, the search takes",
  assumption: "The search assumes",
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

/** @param {Values} values */
export function sayValues(values, most = MOST_LISTED) {
  const ranges = values.slice(0, most + 1).map(([low, high]) => {
    if (low === high) return `${low}`;
    return BigInt(high) - BigInt(low) === 1n ? `${low}, ${high}` : `${low} to ${high}`;
  });
  return listed(ranges, most) || "nothing";
}

/**
 * @param {Start} start
 * @param {Decision} decision
 */
export function sayDecision(start, decision) {
  return `${start.variables[decision.var].name} ${SYMBOLS[decision.relation]} ${decision.value}`;
}

/**
 * @param {Start} start
 * @param {Caused} step
 */
export function sayCause(start, step) {
  if (step.cause === "objective") return "the need for a better solution";
  if (step.cause === "empty") return "an empty domain";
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
 * @param {Exclude<Step, Truncated | End>} step
 */
export function sayStep(start, step) {
  switch (step.event) {
    case "start":
      return `The search starts with ${counted(step.variables.length, "variable")} and ${counted(step.constraints.length, "constraint")}.`;
    case "decision":
      return `${VERBS[step.kind]} ${sayDecision(start, step)}.`;
    case "pruning": {
      const name = start.variables[step.var].name;
      const left = isSingle(step.left) ? "so it must be" : "leaving";
      return `${name} loses ${sayValues(step.removed)} because of ${sayCause(start, step)}, ${left} ${sayValues(step.left)}.`;
    }
    case "failure":
      if (step.cause === "empty") return "Dead end: a variable has no value left.";
      return `Dead end: ${sayCause(start, step)} cannot be met${step.why ? `: ${step.why}` : ""}.`;
    case "backtrack":
      return `The search goes back to depth ${step.depth}.`;
    case "reset":
      return "The search undoes every decision, to turn to another part of the space.";
    case "solution":
      if (!step.objective) return "A solution: every constraint holds.";
      return `A solution with ${sayObjective(start, step.objective)}. Any later one must make it ${step.objective.goal === "minimize" ? "smaller" : "larger"}.`;
  }
}
