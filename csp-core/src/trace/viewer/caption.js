// What a step says. Its box has one height, so that nothing below it moves from step to step,
// until the reader asks for all of a longer text.

import { byId } from "./dom.js";

export class Caption {
  constructor() {
    this.text = byId("step-text");
    this.more = byId("more");
    this.more.addEventListener("click", () => {
      this.more.ariaExpanded = `${this.more.ariaExpanded !== "true"}`;
      this.offerMore();
    });
    window.addEventListener("resize", () => this.offerMore());
  }

  /**
   * @param {string} sentence
   * @param {string[]} rules
   */
  show(sentence, rules) {
    byId("sentence").textContent = sentence;
    byId("rules").textContent = rules.join("; ");
    this.text.scrollTop = 0;
    this.offerMore();
  }

  offerMore() {
    const isExpanded = this.more.ariaExpanded === "true";
    this.more.textContent = isExpanded ? "Show less" : "Show all";
    // The button takes room from the text, so the text is measured without it.
    this.more.hidden = !isExpanded;
    if (this.text.scrollHeight > this.text.clientHeight) this.more.hidden = false;
  }
}
