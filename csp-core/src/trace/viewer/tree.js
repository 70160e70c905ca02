// The tree of each search: one row for each decision, folded but for the branch being shown.

import { button, element, LongList } from "./dom.js";
import { isDecision } from "./replay.js";
import { counted, sayDecision } from "./words.js";

/**
 * Nodes are numbered search by search and then in order of time, so a subtree is the range from its
 * root to `end`.
 * @typedef {object} TreeNode
 * @property {number} step
 * @property {number} depth
 * @property {number} parent
 * @property {number} end
 * @property {number} solutions
 * @property {number} failures
 */

/** Deeper rows are indented no further, and show their depth as a number. */
const DEEPEST_INDENT = 16;

/**
 * The places of the steps of each search.
 * @param {Step[]} steps
 */
function bySearch(steps) {
  /** @type {number[][]} */
  const searches = [];
  let search = 0;
  steps.forEach((step, index) => {
    if (step.event === "switch") search = step.search;
    searches[search] ??= [];
    searches[search].push(index);
  });
  return searches;
}

/** @param {Step[]} steps */
function growTree(steps) {
  /** @type {TreeNode[]} */
  const nodes = [];
  const nodeOfStep = new Int32Array(steps.length);
  /** @type {(step: number, depth: number, parent: number) => number} */
  const add = (step, depth, parent) =>
    nodes.push({ step, depth, parent, end: nodes.length + 1, solutions: 0, failures: 0 }) - 1;
  bySearch(steps).forEach((places) => {
    let at = add(places[0], 0, -1);
    /** By depth: the choice that opened it. A refutation is listed beside the choice it refutes. */
    const open = [at];
    for (const index of places) {
      const step = steps[index];
      if (step.event === "backtrack" || step.event === "reset") {
        open.length = step.depth + 1;
        at = open[step.depth];
      }
      if (isDecision(step)) {
        at = add(index, open.length, open[open.length - 1]);
        if ("kind" in step ? step.kind === "choice" : step.event !== "move") open.push(at);
      }
      if (step.event === "solution") nodes[at].solutions++;
      if (step.event === "failure") nodes[at].failures++;
      nodeOfStep[index] = at;
    }
  });
  for (const node of nodes.filter((it) => it.depth > 0).reverse()) {
    const parent = nodes[node.parent];
    parent.end = Math.max(parent.end, node.end);
    parent.solutions += node.solutions;
    parent.failures += node.failures;
  }
  return { nodes, nodeOfStep };
}

export class Tree {
  /**
   * @param {HTMLElement} viewport
   * @param {import("./replay.js").Replay} replay
   * @param {(step: number) => void} goTo
   */
  constructor(viewport, replay, goTo) {
    const { nodes, nodeOfStep } = growTree(replay.steps);
    this.nodes = nodes;
    this.nodeOfStep = nodeOfStep;
    this.replay = replay;
    this.goTo = goTo;
    this.current = -1;
    /** The reader's own choices, which outlast a move to another branch. */
    this.chosen = /** @type {Map<number, boolean>} */ (new Map());
    this.list = new LongList(viewport, (id) => this.drawRow(id));
  }

  /** @param {number} step */
  show(step) {
    if (this.current === this.nodeOfStep[step]) return;
    this.current = this.nodeOfStep[step];
    for (const [id, open] of this.chosen) {
      if (!open && this.isAboveCurrent(id)) this.chosen.delete(id);
    }
    this.list.show(this.unfolded(), this.current);
  }

  /** @param {number} id */
  isAboveCurrent(id) {
    return id < this.current && this.current < this.nodes[id].end;
  }

  /** @param {number} id */
  isOpen(id) {
    const isCurrentRoot = id === this.current && this.nodes[id].depth === 0;
    return this.chosen.get(id) ?? (isCurrentRoot || this.isAboveCurrent(id));
  }

  unfolded() {
    const ids = [];
    for (let id = 0; id < this.nodes.length; id = this.isOpen(id) ? id + 1 : this.nodes[id].end) {
      ids.push(id);
    }
    return ids;
  }

  /** @param {number} id */
  drawFold(id) {
    if (this.nodes[id].end === id + 1) return element("span", "leaf");
    const open = this.isOpen(id);
    const fold = button("fold", open ? "▾" : "▸", () => {
      this.chosen.set(id, !open);
      this.list.show(this.unfolded());
    });
    fold.ariaExpanded = `${open}`;
    fold.ariaLabel = open ? "Fold" : "Unfold";
    return fold;
  }

  /** @param {number} id */
  drawRow(id) {
    const { step, depth, solutions, failures } = this.nodes[id];
    const decision = this.replay.steps[step];
    const method = this.replay.method(step);
    const root = method ? `Start, ${method}` : "Start";
    const isRoot =
      decision.event !== "decision" && decision.event !== "auxiliary" && decision.event !== "move";
    const label = isRoot ? root : sayDecision(this.replay.start, decision);
    const row = element("div", id === this.current ? "row current" : "row");
    row.style.setProperty("--indent", `${Math.min(depth, DEEPEST_INDENT)}`);
    row.append(
      this.drawFold(id),
      button("node", label, () => this.goTo(step)),
    );
    if (depth > DEEPEST_INDENT) row.append(element("span", "tally", `depth ${depth}`));
    if (solutions > 0)
      row.append(element("span", "tally solutions", counted(solutions, "solution")));
    if (failures > 0) row.append(element("span", "tally failures", counted(failures, "failure")));
    return row;
  }
}
