// Rebuilds the state of the search at any step, in time that grows with the branch, not the trace.

const LONG_NUMBER = /\d{16}/;

/**
 * @param {string} _key
 * @param {unknown} value
 * @param {{source?: string}} [context]
 */
function keepExact(_key, value, context) {
  const rounded = typeof value === "number" && !Number.isSafeInteger(value);
  return rounded && context?.source ? BigInt(context.source) : value;
}

/**
 * @param {string} text JSON lines. A run that was killed may have left half a line, which is dropped.
 * @returns {Step[]}
 */
export function parseSteps(text) {
  const steps = [];
  const derivations = new Map();
  for (const line of text.split("\n").slice(0, -1)) {
    /** @type {Line} */
    const record = JSON.parse(line, LONG_NUMBER.test(line) ? keepExact : undefined);
    if (record.event === "derivation") {
      const { constraints, scope, text } = record;
      derivations.set(record.id, { constraints, scope, text });
      continue;
    }
    if ("cause" in record) {
      record.constraints = record.cause === "constraint" ? [record.id] : [];
      if (record.cause === "derived") Object.assign(record, derivations.get(record.id));
    }
    steps.push(record);
  }
  return steps;
}

export class Replay {
  /** @param {Step[]} steps */
  constructor(steps) {
    this.steps = steps;
    this.start = /** @type {Start} */ (steps[0]);
    /** For each step, the newest narrowing in force after it, or 0. */
    this.newest = new Int32Array(steps.length);
    /** For each narrowing, the one before it on its branch, or 0. */
    this.earlier = new Int32Array(steps.length);

    let top = 0;
    /** @type {number | undefined} */
    let beforeDecisions;
    steps.forEach((step, index) => {
      if (step.event === "decision") beforeDecisions ??= top;
      if (step.event === "reset") top = beforeDecisions ?? top;
      if (step.event === "backtrack") {
        while (top > 0 && this.narrowing(top).depth > step.depth) top = this.earlier[top];
      }
      if ("removed" in step) {
        this.earlier[index] = top;
        top = index;
      }
      this.newest[index] = top;
    });
  }

  /** @param {number} index */
  narrowing(index) {
    return /** @type {Decision | Pruning} */ (this.steps[index]);
  }

  /**
   * The narrowings in force after a step, oldest first.
   * @param {number} index
   */
  branch(index) {
    const branch = [];
    for (let at = this.newest[index]; at > 0; at = this.earlier[at]) branch.push(at);
    return branch.reverse();
  }

  /**
   * @param {number} index
   * @returns {Values[]} The candidates of every variable after a step.
   */
  domains(index) {
    const step = this.steps[index];
    if (step.event === "solution") return step.values.map((value) => [[value, value]]);
    const domains = this.start.variables.map((variable) => variable.domain);
    for (const at of this.branch(index)) {
      const narrowing = this.narrowing(at);
      domains[narrowing.var] = narrowing.left;
    }
    return domains;
  }

  /**
   * The nearest step of a kind after or before another, if there is one.
   * @param {string} event
   * @param {number} from
   * @param {1 | -1} direction
   */
  find(event, from, direction) {
    for (let at = from + direction; at in this.steps; at += direction) {
      if (this.steps[at].event === event) return at;
    }
    return undefined;
  }
}
