// The candidates of every variable, in grids and then in a list.

import { button, element } from "./dom.js";
import { isSingle, sayValues } from "./words.js";

/** A variable that spans more values than this is shown as ranges, not one mark for each value. */
const MOST_MARKS = 36;

/**
 * @param {Values} values
 * @param {Value} value
 */
function holds(values, value) {
  return values.some(([low, high]) => low <= value && value <= high);
}

/**
 * @param {Values} initial
 * @param {Values} left
 * @param {Values} removed
 */
function drawCandidates(initial, left, removed) {
  const [low, high] = [initial[0]?.[0], initial.at(-1)?.[1]];
  if (isSingle(left)) {
    const value = element("span", "value", sayValues(left));
    return removed.length > 0 ? [value, element("del", "", sayValues(removed))] : [value];
  }
  if (typeof low !== "number" || typeof high !== "number" || high - low >= MOST_MARKS) {
    const ranges = element("span", "ranges", sayValues(left));
    return removed.length > 0 ? [ranges, element("del", "", sayValues(removed))] : [ranges];
  }
  const marks = element("span", "marks");
  marks.style.setProperty("--columns", `${Math.ceil(Math.sqrt(high - low + 1))}`);
  for (let value = low; value <= high; value++) {
    if (holds(removed, value)) marks.append(element("del", "", `${value}`));
    else marks.append(element("span", "", holds(left, value) ? `${value}` : ""));
  }
  return [marks];
}

export class Board {
  /**
   * @param {HTMLElement} root
   * @param {Start} start
   * @param {(variable: number) => void} onSelect
   */
  constructor(root, start, onSelect) {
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
    /** Only cells in view are drawn, so a step costs the same in a model of any size. */
    this.inView = /** @type {Set<HTMLElement>} */ (new Set());
    this.watcher = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        const cell = /** @type {HTMLElement} */ (target);
        if (isIntersecting) {
          this.inView.add(cell);
          this.drawCell(cell);
        } else this.inView.delete(cell);
      }
    });

    for (const { name, columns, cells } of start.grids) {
      const grid = this.section(root, name, "grid", cells);
      grid.style.setProperty("--columns", `${columns}`);
    }
    const placed = new Set(start.grids.flatMap((grid) => grid.cells));
    const others = [...start.variables.keys()].filter((variable) => !placed.has(variable));
    if (others.length > 0)
      this.section(root, placed.size > 0 ? "Other variables" : "", "list", others);
  }

  /**
   * @param {HTMLElement} root
   * @param {string} heading
   * @param {string} className
   * @param {(number | null)[]} variables
   */
  section(root, heading, className, variables) {
    if (heading) root.append(element("h2", "", heading));
    const section = root.appendChild(element("div", className));
    for (const variable of variables) {
      section.append(variable === null ? element("span", "gap") : this.cell(variable));
    }
    return section;
  }

  /** @param {number} variable */
  cell(variable) {
    const cell = button("cell", "", () => this.onSelect(variable));
    cell.dataset.var = `${variable}`;
    cell.title = this.start.variables[variable].name;
    this.watcher.observe(cell);
    return cell;
  }

  /**
   * @param {Step} step
   * @param {Values[]} domains
   * @param {number | undefined} selected
   */
  show(step, domains, selected) {
    const acting = "cause" in step ? step.constraints : [];
    this.scope = new Set(acting.flatMap((id) => this.start.constraints[id].scope));
    this.step = step;
    this.domains = domains;
    this.selected = selected;
    for (const cell of this.inView) this.drawCell(cell);
  }

  /** @param {HTMLElement} cell */
  drawCell(cell) {
    const variable = Number(cell.dataset.var);
    const { name, domain } = this.start.variables[variable];
    const removed = "removed" in this.step && this.step.var === variable ? this.step.removed : [];
    cell.classList.toggle("acting", this.scope.has(variable));
    cell.classList.toggle("changed", removed.length > 0);
    cell.ariaPressed = `${variable === this.selected}`;
    const candidates = drawCandidates(domain, this.domains[variable], removed);
    cell.replaceChildren(element("span", "name", name), ...candidates);
  }
}
