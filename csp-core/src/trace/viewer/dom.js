// All text reaches the page through `textContent`, so a name is never read as markup.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} [text]
 */
export function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/**
 * @param {string} className
 * @param {string} text
 * @param {() => void} onClick
 */
export function button(className, text, onClick) {
  const made = element("button", className, text);
  made.addEventListener("click", onClick);
  return made;
}

/**
 * Scrolls a box just enough to show something in it. `scrollIntoView` would scroll the page too,
 * and move the buttons from under a finger.
 * @param {HTMLElement} box
 * @param {Element} target
 */
export function scrollWithin(box, target) {
  const [outer, inner] = [box.getBoundingClientRect(), target.getBoundingClientRect()];
  const [left, top] = [inner.left - outer.left, inner.top - outer.top];
  box.scrollBy(
    Math.min(left, Math.max(0, left + inner.width - box.clientWidth)),
    Math.min(top, Math.max(0, top + inner.height - box.clientHeight)),
  );
}

/** As `.row` in viewer.css. */
const ROW_HEIGHT = 24;

/** A scrolling list that holds elements only for the rows in view. */
export class LongList {
  /**
   * @param {HTMLElement} viewport
   * @param {(item: number) => HTMLElement} drawRow
   */
  constructor(viewport, drawRow) {
    this.viewport = viewport;
    this.drawRow = drawRow;
    this.content = viewport.appendChild(element("div", "rows"));
    /** @type {number[]} */
    this.items = [];
    this.drawnAt = 0;
    viewport.addEventListener("scroll", () => {
      if (viewport.scrollTop !== this.drawnAt) this.draw();
    });
    new ResizeObserver(() => this.draw()).observe(viewport);
  }

  /**
   * @param {number[]} items
   * @param {number} [revealed] An item to scroll into view.
   */
  show(items, revealed) {
    this.items = items;
    this.content.style.height = `${items.length * ROW_HEIGHT}px`;
    this.reveal(revealed);
    this.draw();
    // A long row brings a scroll bar, which may cover the item.
    this.reveal(revealed);
  }

  /** @param {number | undefined} item */
  reveal(item) {
    if (item === undefined) return;
    const top = this.items.indexOf(item) * ROW_HEIGHT;
    const least = top + ROW_HEIGHT - this.viewport.clientHeight;
    this.viewport.scrollTop = Math.min(top, Math.max(least, this.viewport.scrollTop));
  }

  draw() {
    this.drawnAt = this.viewport.scrollTop;
    const first = Math.floor(this.drawnAt / ROW_HEIGHT);
    // A row to spare at each end lets the Tab key scroll the list.
    const from = Math.max(0, first - 1);
    const to = first + Math.ceil(this.viewport.clientHeight / ROW_HEIGHT) + 2;
    const rows = this.items.slice(from, to).map((item, offset) => {
      const row = this.drawRow(item);
      row.style.top = `${(from + offset) * ROW_HEIGHT}px`;
      for (const control of row.querySelectorAll("button")) {
        control.dataset.key = `${control.className} ${item}`;
      }
      return row;
    });
    const focused = /** @type {HTMLElement | null} */ (this.content.querySelector(":focus"));
    this.content.replaceChildren(...rows);
    const twin = focused && this.content.querySelector(`[data-key="${focused.dataset.key}"]`);
    if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
  }
}
