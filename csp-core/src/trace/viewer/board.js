// The candidates of every variable, in grids and then in a list. Helpers are folded away.

import { digitsAcross, drawCandidates, drawName, marksFor } from "./cell.js";
import { button, element, scrollWithin } from "./dom.js";
import { addressOfPicture } from "./picture.js";
import { scopeOf } from "./replay.js";
import { counted, sayValues } from "./words.js";

const MOST_IN_TOOLTIP = 200;
/** Variables outside the grids are made into cells so many at a time. It fills most widths of row. */
const BLOCK_LENGTH = 120;
/** A grid with more columns gets smaller cells, so that a Sudoku fits on the screen. */
const MOST_ROOMY_COLUMNS = 5;

export class Board {
  /**
   * @param {HTMLElement} root
   * @param {Start} start
   * @param {(variable: number) => void} onSelect
   */
  constructor(root, start, onSelect) {
    /** @type {HTMLElement} */
    this.root = root;
    this.start = start;
    this.onSelect = onSelect;
    /** @type {Step} */
    this.step = start;
    /** @type {Values[]} */
    this.domains = [];
    /** @type {Set<number>} */
    this.scope = new Set();
    /** @type {number | undefined} */
    this.selected = undefined;
    /** A block is a row of a grid or a stretch of the list. It has cells only while it is in view. */
    this.blocks = /** @type {Map<HTMLElement, (number | null)[]>} */ (new Map());
    /** By variable: the first block that has it. */
    this.homes = /** @type {HTMLElement[]} */ ([]);
    /** The candidates that each cell shows, which most steps leave as they are. */
    this.drawn = /** @type {WeakMap<HTMLElement, Values | undefined>} */ (new WeakMap());
    this.watcher = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          const block = /** @type {HTMLElement} */ (target);
          if (isIntersecting) this.fill(block);
          else this.empty(block);
        }
      },
      { root, rootMargin: "200px" },
    );

    const measure = () => {
      root.style.setProperty("--board-width", `${root.clientWidth}px`);
      root.style.setProperty("--board-height", `${root.clientHeight}px`);
    };
    measure();
    // New sizes may resize the board in turn, which an observer may not do within its frame.
    new ResizeObserver(() => requestAnimationFrame(measure)).observe(root);

    this.image = Object.assign(new Image(), { className: "picture", alt: "The board" });
    if (start.picture) root.append(this.image);
    for (const { name, columns, cells } of start.grids) this.section(name, "grid", cells, columns);
    const homeless = [...start.variables.keys()].filter((variable) => !this.homes[variable]);
    if (start.picture) {
      if (homeless.length > 0) this.foldAway(homeless, "variable");
      return;
    }
    const others = homeless.filter((variable) => !start.variables[variable].helper);
    const helpers = homeless.filter((variable) => start.variables[variable].helper);
    const heading = start.grids.length > 0 && others.length > 0 ? "Other variables" : "";
    this.section(heading, "list", others, BLOCK_LENGTH);
    if (helpers.length > 0) this.foldAway(helpers, "helper variable");
  }

  /**
   * @param {string} heading
   * @param {string} className
   * @param {(number | null)[]} variables
   * @param {number} length The number of cells in a block.
   */
  section(heading, className, variables, length) {
    const section = this.root.appendChild(element("section", ""));
    section.classList.toggle("dense", className === "grid" && length > MOST_ROOMY_COLUMNS);
    if (heading) section.append(element("h2", "", heading));
    section.style.setProperty("--columns", `${length}`);
    if (className === "grid") {
      section.style.setProperty("--rows", `${Math.ceil(variables.length / length)}`);
    }
    const digits = variables
      .map((it) => (it === null ? 0 : digitsAcross(this.start.variables[it])))
      .reduce((most, it) => Math.max(most, it), 0);
    section.style.setProperty("--digits", `${digits}`);
    for (let from = 0; from < variables.length; from += length) {
      const block = section.appendChild(element("div", className));
      const members = variables.slice(from, from + length);
      for (const variable of members) if (variable !== null) this.homes[variable] ??= block;
      this.blocks.set(block, members);
      this.watcher.observe(block);
    }
    return section;
  }

  /**
   * @param {number[]} helpers
   * @param {string} noun
   */
  foldAway(helpers, noun) {
    const fold = button("helpers", counted(helpers.length, noun), () => {
      fold.ariaExpanded = `${section.hidden}`;
      section.hidden = !section.hidden;
    });
    fold.ariaExpanded = "false";
    this.root.append(fold);
    const section = this.section("", "list", helpers, BLOCK_LENGTH);
    section.hidden = true;
  }

  /** @param {HTMLElement} block */
  fill(block) {
    if (block.hasChildNodes()) return;
    for (const variable of this.blocks.get(block) ?? []) {
      block.append(variable === null ? element("span", "gap") : this.cell(variable));
    }
    block.style.height = "";
  }

  /** @param {HTMLElement} block */
  empty(block) {
    if (!block.hasChildNodes()) return;
    // It keeps its place, so that the others do not move. A folded one has none to keep.
    if (block.offsetHeight > 0) block.style.height = `${block.offsetHeight}px`;
    block.replaceChildren();
  }

  /** @param {number} variable */
  cell(variable) {
    const cell = button("cell", "", () => {
      this.onSelect(variable);
      // On a narrow screen the history lies over the page, and might cover the cell.
      cell.scrollIntoView({ block: "nearest" });
    });
    cell.dataset.var = `${variable}`;
    const { domain } = this.start.variables[variable];
    cell.style.setProperty("--side", `${marksFor(domain)?.side ?? 3}`);
    this.drawCell(cell);
    return cell;
  }

  /**
   * @param {Step} step
   * @param {Values[]} domains
   * @param {number | undefined} selected
   */
  show(step, domains, selected) {
    const hasMoved = step !== this.step;
    this.scope = new Set(scopeOf(this.start, step));
    this.step = step;
    this.domains = domains;
    this.selected = selected;
    if (this.start.picture) {
      const newest = "var" in step ? step.var : undefined;
      this.image.src = addressOfPicture(this.start.picture, domains, newest);
    }
    for (const cell of this.root.querySelectorAll(".cell")) {
      this.drawCell(/** @type {HTMLElement} */ (cell));
    }
    if (hasMoved && "var" in step) this.reveal(step.var);
  }

  /** @param {number} variable */
  reveal(variable) {
    const { scrollHeight, clientHeight, scrollWidth, clientWidth } = this.root;
    if (scrollHeight <= clientHeight && scrollWidth <= clientWidth) return;
    const block = this.homes[variable];
    if (block.parentElement?.hidden) return;
    this.fill(block);
    const cell = block.querySelector(`[data-var="${variable}"]`);
    if (cell) scrollWithin(this.root, cell);
    // The watcher reports only changes, and would miss a block that left the view before it looked.
    this.watcher.unobserve(block);
    this.watcher.observe(block);
  }

  /** @param {HTMLElement} cell */
  drawCell(cell) {
    const variable = Number(cell.dataset.var);
    const declared = this.start.variables[variable];
    const removed = "removed" in this.step && this.step.var === variable ? this.step.removed : [];
    cell.classList.toggle("acting", this.scope.has(variable));
    cell.classList.toggle("changed", removed.length > 0);
    cell.ariaPressed = `${variable === this.selected}`;
    const left = this.domains[variable];
    if (removed.length === 0 && this.drawn.get(cell) === left) return;
    this.drawn.set(cell, removed.length === 0 ? left : undefined);
    cell.title = `${declared.name}: ${sayValues(declared, left, MOST_IN_TOOLTIP)}`;
    const candidates = drawCandidates(declared, left, removed);
    cell.replaceChildren(drawName(declared.name), ...candidates);
  }
}
