// The search tree: one row for each decision, folded but for the branch being shown.

import { button, element, LongList } from "./dom.js";
import { counted, sayDecision } from "./words.js";

/**
 * Nodes are numbered in the order of the search, so a subtree is the range from its root to `end`.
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

/** @param {Step[]} steps */
function growTree(steps) {
  /** @type {TreeNode[]} */
  const nodes = [{ step: 0, depth: 0, parent: -1, end: 1, solutions: 0, failures: 0 }];
  const nodeOfStep = new Int32Array(steps.length);
  /** By depth: the choice that opened it. A refutation is listed beside the choice it refutes. */
  const open = [0];
  let at = 0;
  steps.forEach((step, index) => {
    if (step.event === "backtrack" || step.event === "reset") {
      open.length = step.depth + 1;
      at = open[step.depth];
    }
    if (step.event === "decision") {
      const [parent, depth] = [open[open.length - 1], open.length];
      at = nodes.length;
      nodes.push({ step: index, depth, parent, end: at + 1, solutions: 0, failures: 0 });
      if (step.kind === "choice") open.push(at);
    }
    if (step.event === "solution") nodes[at].solutions++;
    if (step.event === "failure") nodes[at].failures++;
    nodeOfStep[index] = at;
  });
  for (const node of nodes.slice(1).reverse()) {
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
    return this.chosen.get(id) ?? (id === 0 || this.isAboveCurrent(id));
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
    const label =
      decision.event === "decision" ? sayDecision(this.replay.start, decision) : "Start";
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
