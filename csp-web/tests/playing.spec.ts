import { expect } from "@playwright/test";
import { cell, test } from "./bench.ts";

const SOLVED = "✓Solved!";
const SUDOKU = "sudoku/4/4/l3231l";

test("fences are dragged from dot to dot, with undo and redo", async ({ bench }) => {
  await bench.open("play", "slither/2/1/33");
  await bench.drag([0, 0], [2, 0], [2, 1], [0, 1]);
  await bench.tap([1, 0.5], "right");
  await expect(bench.drawn.getByText("×")).toHaveCount(1);
  await expect(bench.status).toHaveText("In progress.");
  await bench.tap([0, 0.5]);
  await expect(bench.status).toHaveText(SOLVED);
  await bench.press("Undo");
  await expect(bench.status).toHaveText("In progress.");
  await bench.keys("Control+y");
  await expect(bench.status).toHaveText(SOLVED);
});

test("a line is drawn by keys alone", async ({ bench, page }) => {
  await bench.open("play", "mashu/2/2/");
  await bench.button("Share").focus();
  await bench.keys("Tab");
  await page.keyboard.down("Shift");
  await bench.keys("ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp");
  await page.keyboard.up("Shift");
  await expect(bench.status).toHaveText(SOLVED);
});

test("shading is painted, and a mistake is named", async ({ bench }) => {
  await bench.open("play", "nurikabe/4/1/2i");
  await bench.drag(cell(1, 4), cell(1, 1));
  await bench.press("Check");
  await expect(bench.status).toContainText("r1c2");
  await bench.tap(cell(1, 2), "right");
  await expect(bench.status).toHaveText(SOLVED);
});

test("a bridge goes from island to island, and is doubled", async ({ bench }) => {
  await bench.open("play", "hashi/4/1/2h2");
  await bench.drag(cell(1, 1), cell(1, 2));
  await bench.press("Check");
  await expect(bench.status).toHaveText("No mistakes so far.");
  await bench.drag(cell(1, 4), cell(1, 1));
  await expect(bench.status).toHaveText(SOLVED);
});

test("borders are dragged along the cells", async ({ bench }) => {
  await bench.open("play", "shikaku/3/2/4g2i");
  await bench.drag([2, 0], [2, 2]);
  await expect(bench.status).toHaveText(SOLVED);
});

test("lights, stars, stones and triangles are tapped", async ({ bench }) => {
  await bench.open("play", "akari/3/1/");
  await bench.tap(cell(1, 2));
  await expect(bench.status).toHaveText(SOLVED);

  await bench.open("play", "starbattle/1/1/1/");
  await bench.tap(cell(1, 1));
  await expect(bench.status).toHaveText(SOLVED);

  await bench.open("play", "yinyang/2/2/");
  await bench.drag(cell(1, 1), cell(1, 2));
  await bench.press("White");
  await bench.drag(cell(2, 1), cell(2, 2));
  await expect(bench.status).toHaveText(SOLVED);

  await bench.open("play", "shakashaka/2/2/");
  await bench.tap([0.2, 0.2]);
  await bench.press("Check");
  await expect(bench.status).toHaveText("No mistakes so far.");
  for (const corner of [
    [1.8, 0.2],
    [0.2, 1.8],
    [1.8, 1.8],
  ] as const)
    await bench.tap([...corner]);
  await expect(bench.status).toHaveText(SOLVED);
});

test("digits and pencil marks are typed, and a reload keeps them", async ({ bench, page }) => {
  await bench.open("play", SUDOKU);
  await bench.drag(cell(1, 1), cell(1, 2));
  await bench.keys("Shift+Digit4");
  await expect(bench.drawn.getByText("4")).toHaveCount(2);
  await bench.tap(cell(4, 4));
  await bench.press("4");
  await expect(bench.drawn.getByText("4")).toHaveCount(3);
  await page.reload();
  await expect(bench.drawn.getByText("4")).toHaveCount(3);
  await bench.tap(cell(4, 3));
  await bench.keys("ArrowRight", "Backspace");
  await expect(bench.drawn.getByText("4")).toHaveCount(2);
});

test("hints point, explain and move, up to the solution", async ({ bench, page }) => {
  await bench.open("play", SUDOKU);
  // A note that leaves the right digit out does not stand in their way.
  await bench.tap(cell(1, 1));
  await bench.keys("Shift+Digit3");
  await expect(bench.drawn.getByText("3")).toHaveCount(3);
  const pen = bench.drawn.locator('text[fill="#1657b8"][font-size="26.4"]');
  for (let filled = 0; filled < 12; filled = await pen.count()) {
    await bench.press("Hint");
    await expect(bench.status).toHaveText("Look at what is framed.");
    await expect(page.getByLabel("Reason")).toHaveCount(0);
    await bench.press("Why?");
    await expect(page.getByLabel("Reason")).toContainText(/r\dc\d is \d/);
    await expect(pen).toHaveCount(filled);
    await bench.press("Make the move");
    await expect(pen).not.toHaveCount(filled);
  }
  await expect(bench.status).toHaveText(SOLVED);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("a finger draws, and nothing moves or sticks out", async ({ bench, page }) => {
    await bench.open("play", "slither/2/1/33");
    const boxes = () =>
      Promise.all([page.locator(".board"), bench.button("Check")].map((it) => it.boundingBox()));
    const before = await boxes();
    await bench.press("Hint", "Why?");
    expect(await boxes()).toEqual(before);

    const device = await page.context().newCDPSession(page);
    let type: "touchStart" | "touchMove" = "touchStart";
    for (const corner of [
      [0, 0],
      [2, 0],
      [2, 1],
      [0, 1],
      [0, 0],
    ] as const) {
      const [x, y] = await bench.onScreen([...corner]);
      await device.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
      type = "touchMove";
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(bench.status).toHaveText(SOLVED);
    expect(await boxes()).toEqual(before);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
