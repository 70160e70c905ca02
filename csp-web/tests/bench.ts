// Uses the page as a person does.

import { readFile } from "node:fs/promises";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

/** Across and down, in cells from the board's top left corner. */
type Point = [number, number];

/** The centre of a cell, by its row and column from 1. */
export const cell = (row: number, column: number): Point => [column - 0.5, row - 0.5];

export class Bench {
  readonly status: Locator;
  readonly drawn: Locator;

  constructor(readonly page: Page) {
    this.status = page.getByRole("status");
    this.drawn = page.locator(".board .drawn");
  }

  async open(mode: string, text: string): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(`./#${mode}/${encodeURI(text)}`);
    await this.drawn.waitFor();
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(...names: string[]): Promise<void> {
    for (const name of names) await this.button(name).click();
  }

  async keys(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async onScreen(point: Point): Promise<Point> {
    return this.page.locator(".board .overlay").evaluate((overlay: SVGGElement, [x, y]) => {
      const on = new DOMPoint(x, y).matrixTransform(overlay.getScreenCTM() ?? undefined);
      return [on.x, on.y] as Point;
    }, point);
  }

  async tap(point: Point, button: "left" | "right" = "left"): Promise<void> {
    await this.page.mouse.click(...(await this.onScreen(point)), { button });
  }

  async drag(first: Point, ...rest: Point[]): Promise<void> {
    await this.page.mouse.move(...(await this.onScreen(first)));
    await this.page.mouse.down();
    for (const point of rest)
      await this.page.mouse.move(...(await this.onScreen(point)), { steps: 3 });
    await this.page.mouse.up();
  }

  async type(point: Point, keys: string): Promise<void> {
    await this.tap(point);
    await this.keys(...keys);
  }

  /** What the address holds. */
  clues(): string {
    return decodeURIComponent(this.page.url().replace(/^[^#]*#\w+\//, ""));
  }

  async expectClues(clues: string): Promise<void> {
    await expect.poll(() => this.clues()).toBe(clues);
  }

  async saved(button: string): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await download.path(), "utf8");
  }
}

/** A test also fails if the page throws, or asks another host for anything. */
export const test = base.extend<{ bench: Bench }>({
  bench: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    page.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(baseURL ?? "")) faults.push(url);
    });
    await use(new Bench(page));
    expect(faults).toEqual([]);
  },
});
