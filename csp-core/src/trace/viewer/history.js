// How the selected variable lost its values on the branch being shown.

import { button, byId, element, LongList } from "./dom.js";
import { sayCause, sayDecision, sayValues } from "./words.js";

export class VariableHistory {
  /**
   * @param {import("./replay.js").Replay} replay
   * @param {(step: number) => void} goTo
   */
  constructor(replay, goTo) {
    this.replay = replay;
    this.goTo = goTo;
    this.variable = 0;
    this.list = new LongList(byId("history"), (step) => this.drawRow(step));
  }

  /**
   * @param {number} step
   * @param {number | undefined} variable
   */
  show(step, variable) {
    document.body.classList.toggle("has-history", variable !== undefined);
    if (variable === undefined) {
      byId("history-title").textContent = "Click a cell for its history";
      this.list.show([]);
      return;
    }
    this.variable = variable;
    byId("history-title").textContent = `History of ${this.replay.start.variables[variable].name}`;
    const own = this.replay.branch(step).filter((at) => this.replay.narrowing(at).var === variable);
    this.list.show([0, ...own], own.at(-1));
  }

  /** @param {number} step */
  say(step) {
    const { start } = this.replay;
    const variable = start.variables[this.variable];
    if (step === 0) return `starts as ${sayValues(variable, variable.domain)}`;
    const narrowing = this.replay.narrowing(step);
    if (narrowing.event === "decision")
      return `${narrowing.kind}: ${sayDecision(start, narrowing)}`;
    return `loses ${sayValues(variable, narrowing.removed)} because of ${sayCause(start, narrowing)}`;
  }

  /** @param {number} step */
  drawRow(step) {
    const row = element("div", "row");
    row.title = this.say(step);
    row.append(
      element("span", "tally", `step ${step}`),
      button("change", row.title, () => this.goTo(step)),
    );
    return row;
  }
}
