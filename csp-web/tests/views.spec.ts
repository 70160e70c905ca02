import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { cell, test } from "./bench.ts";

const LOOP = "slither/5/5/i61djdd05b";

test("the magic square comes first, and its squares are saved as magic.out", async ({
  bench,
  page,
}) => {
  await page.goto("./");
  await expect(page.getByRole("heading", { level: 3 }).first()).toHaveText("Magic square");
  await page.getByRole("link", { name: "See the squares" }).click();
  await bench.button(/^Row 2, column 3/).click();
  await expect(bench.status).toHaveText("Square 1 of 216");
  const expected = await readFile("../magic-cli/tests/data/answers/2-3.out", "utf8");
  expect(await bench.saved("Save magic.out")).toBe(expected);
  await bench.press("Next");
  await expect(page.locator(".square button")).toHaveText(expected.split(/\s+/).slice(16, 32));
  await page.reload();
  await expect(bench.button(/^Row 2, column 3/)).toHaveText("1");
});

test("each genre of the gallery opens, and has one solution", async ({ bench, page }) => {
  await page.goto("./");
  const links = page.getByRole("link", { name: /^Try a small/ });
  await links.first().waitFor();
  const count = await links.count();
  expect(count).toBeGreaterThanOrEqual(30);
  for (let at = 0; at < count; at++) {
    await links.nth(at).click();
    await bench.press("Set");
    await expect(bench.status).toContainText("Unique solution");
    await page.goBack();
  }
});

test("a link and a file are opened, and a bad one gets its cause", async ({ bench, page }) => {
  await page.goto("./#play/slither/5/5/i6");
  await expect(page.getByRole("alert")).toContainText("cut short");
  await page.getByRole("textbox").fill("https://puzz.link/p?nosuch/5/5/");
  await bench.press("Open");
  await expect(page.getByRole("alert")).toHaveText(
    'This puzzle has a rule that we do not know: the genre "nosuch".',
  );
  await page.getByRole("textbox").fill(`https://puzz.link/p?${LOOP}`);
  await bench.keys("Enter");
  await bench.expectClues(LOOP);

  await page.goBack();
  const buffer = Buffer.from("\ufeffpzprv3\r\nnurikabe\r\n1\r\n3\r\n2 + # \r\n", "utf16le");
  await page
    .getByLabel("Open a file")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer });
  await expect(bench.status).toContainText("Solved!");
  await bench.expectClues("nurikabe/3/1/2h");
});

test("titles and rules stay text", async ({ bench, page }) => {
  const text = '<img src="x"><b>%&#';
  const grid = Array(4).fill(Array(4).fill({}));
  await page.goto("./");
  await page
    .getByRole("textbox")
    .fill(JSON.stringify({ size: 4, grid, title: text, author: text, ruleset: text }));
  await bench.press("Open", "Solve");
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`${text}, 4×4`);
  await expect(page.locator("blockquote")).toHaveText(text);
  await expect(page.getByText("prose that we cannot read")).toBeVisible();
  await expect(page.locator("b, img[src=x]")).toHaveCount(0);
});

test("solving gives the count and what all solutions share", async ({ bench }) => {
  await bench.open("solve", "nurikabe/5/1/h3h");
  await expect(bench.status).toContainText("2 solutions");
  await expect(bench.drawn.locator('polygon[fill="#555"]')).toHaveCount(0);
  await bench.press("Another");
  await expect(bench.drawn.locator('polygon[fill="#555"]')).toHaveCount(2);
});

test("the walk-through and the search are watched", async ({ bench, page }) => {
  await bench.open("watch", LOOP);
  await bench.press("Next");
  await expect(bench.status).toContainText("Step 1 of");
  await expect(page.getByLabel("Reason")).toContainText("the 0 in r");
  await page.getByRole("slider").press("End");
  await expect(bench.status).toContainText("Solved!");
  await bench.press("Search");
  const trace = page.frameLocator("iframe");
  await expect(trace.getByRole("heading", { level: 1 })).toHaveText("Slitherlink");
  await trace.locator("#scrubber").press("End");
  await expect(trace.locator("#position")).toContainText(/(\d+) of \1/);
});

test("a puzzle is shared as a link, a picture and a page", async ({ bench, page }) => {
  await bench.open("play", LOOP);
  await bench.press("Share");
  await expect(page.getByLabel("puzz.link", { exact: true })).toHaveValue(
    `https://puzz.link/p?${LOOP}`,
  );
  expect(await bench.saved("Picture (SVG)")).toMatch(/^<svg(?!.*#1657b8)/s);
  expect(await bench.saved("A solution (SVG)")).toBe(await readFile("../docs/loop.svg", "utf8"));
  expect((await bench.saved("Page to print")).match(/<svg/g)).toHaveLength(2);
});

test("long work shows progress, and is cancelled while the page goes on", async ({
  bench,
  page,
}) => {
  await bench.open("set", "sudoku/9/9/");
  await bench.press("Go on for as long as it takes");
  await expect(page.getByText(/Counting… [1-9] s/)).toBeVisible();
  await bench.press("Cancel");
  await expect(page.getByRole("alert")).toHaveText("Cancelled.");
  await bench.press("Try again");
  await bench.type(cell(1, 1), "1");
  await bench.type(cell(1, 2), "1");
  await expect(bench.status).toContainText("No solution");
});

test("cancelled work gives its worker back, so none has to be ended", async ({ bench, page }) => {
  await bench.open("set", "sudoku/9/9/");
  await bench.press("Go on for as long as it takes");
  await expect(page.getByText(/Counting… [1-9] s/)).toBeVisible();
  const workers = page.workers();
  await bench.press("Cancel");
  // By then, one that had not given up would be gone.
  await page.waitForTimeout(3000);
  expect(page.workers().filter((it) => workers.includes(it))).toHaveLength(workers.length);
});

test("when the engine dies the page says so, and the work is still there", async ({
  bench,
  page,
}) => {
  await bench.open("play", "nurikabe/4/1/2i");
  await bench.tap(cell(1, 4));
  await bench.press("Check");
  await expect(bench.status).toHaveText("No mistakes so far.");
  // The engine hands each answer over through this.
  const trap = () => {
    const parse = JSON.parse;
    JSON.parse = (text) => {
      if (text.includes('"step"')) throw new WebAssembly.RuntimeError("unreachable");
      return parse(text);
    };
  };
  await Promise.all(page.workers().map((worker) => worker.evaluate(trap)));
  await bench.press("Hint");
  await expect(page.getByRole("alert")).toContainText("The engine stopped");
  await bench.tap(cell(1, 3));
  await expect(bench.status).toContainText("Solved!");
});

test("what version 1 stored opens whole, and other entries are left alone", async ({
  bench,
  page,
}) => {
  const stored = {
    "csp-web/1/sudoku/4/4/l3231l":
      '{"marks":{"places":[null,4],"pencil":[[1,4]]},"label":"Sudoku, 4×4","mode":"play","saved":1798761600000}',
    "csp-web/1/damaged": "{",
    "csp-web/2/sudoku/4/4/l3231l": "a later release's",
  };
  await page.goto("./");
  await page.evaluate((all) => Object.assign(localStorage, all), stored);
  await page.reload();
  await page.getByLabel("Your puzzles").getByRole("link").click();
  await expect(bench.drawn.locator('text[fill="#1657b8"]')).toHaveText(["1", "4", "4"]);
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(stored);
});
