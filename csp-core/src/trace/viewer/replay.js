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
  const nogoods = new Map();
  for (const line of text.split("\n").slice(0, -1)) {
    /** @type {Line} */
    const record = JSON.parse(line, LONG_NUMBER.test(line) ? keepExact : undefined);
    if (record.event === "derivation") {
      const { constraints, scope, text } = record;
      derivations.set(record.id, { constraints, scope, text });
      continue;
    }
    if (record.event === "nogood") {
      nogoods.set(record.id, { nogood: record, scope: record.conditions.map((it) => it[0]) });
      continue;
    }
    if (record.event === "learned") Object.assign(record, nogoods.get(record.id));
    if ("cause" in record) {
      if (record.cause === "nogood") Object.assign(record, nogoods.get(record.id));
      record.constraints = record.cause === "constraint" ? [record.id] : [];
      if (record.cause === "derived") Object.assign(record, derivations.get(record.id));
    }
    steps.push(record);
  }
  return steps;
}

/** @param {Step} step */
export function isDecision(step) {
  if (step.event === "move") return true;
  return step.event === "decision" || (step.event === "auxiliary" && !("cause" in step));
}

/**
 * The variables that a step concerns.
 * @param {Start} start
 * @param {Step} step
 */
export function scopeOf(start, step) {
  if ("scope" in step && step.scope) return step.scope;
  return "cause" in step ? step.constraints.flatMap((id) => start.constraints[id].scope) : [];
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

    /** For each step, the last switch up to it, or 0. */
    this.turn = new Int32Array(steps.length);

    /** @type {{top: number, beforeDecisions?: number}[]} Each search has a branch of its own. */
    const searches = [{ top: 0 }];
    let [search, turn] = [searches[0], 0];
    steps.forEach((step, index) => {
      if (step.event === "switch") {
        searches[step.search] ??= { top: 0 };
        [search, turn] = [searches[step.search], index];
      }
      if (isDecision(step)) search.beforeDecisions ??= search.top;
      if (step.event === "reset") {
        search.top = search.beforeDecisions ?? search.top;
        search.beforeDecisions = undefined;
      }
      if (step.event === "backtrack") {
        while (search.top > 0 && this.narrowing(search.top).depth > step.depth) {
          search.top = this.earlier[search.top];
        }
      }
      if ("removed" in step) {
        this.earlier[index] = search.top;
        search.top = index;
      }
      this.newest[index] = search.top;
      this.turn[index] = turn;
    });
  }

  /**
   * How the search that takes a step goes about it, unless the trace has only a depth-first one.
   * @param {number} index
   */
  method(index) {
    // A trace that begins with a learning search says so in its first step.
    const turn = this.steps[this.turn[index || 1] ?? 0];
    if (turn.event === "switch") return turn.method;
    return this.turn[this.steps.length - 1] > 0 ? "depth-first" : undefined;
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
      const step = this.steps[at];
      if ((isDecision(step) ? "decision" : step.event) === event) return at;
    }
    return undefined;
  }
}
