import { expect } from "@playwright/test";
import { Bench, cell, test } from "./bench.ts";

/** A blank board, what is done to it, and the link that puzz.link has for the result. */
const LAYERS: Record<string, [string, (bench: Bench) => Promise<void>, string]> = {
  numbers: [
    "nurikabe/4/4/",
    async (it) => {
      await it.type(cell(1, 1), "12");
      await it.type(cell(1, 2), "?");
    },
    "c.t",
  ],
  walls: [
    "akari/3/1/",
    async (it) => {
      await it.drag(cell(1, 1), cell(1, 2));
      await it.keys("1");
    },
    "1.g",
  ],
  "dense numbers": ["hitori/2/1/", (it) => it.type(cell(1, 2), "2"), ".2"],
  arrows: [
    "yajilin/3/1/",
    async (it) => {
      await it.drag(cell(1, 1), cell(1, 3));
      await it.keys("1");
    },
    "41b",
  ],
  pearls: [
    "mashu/3/1/",
    async (it) => {
      await it.tap(cell(1, 1));
      await it.press("Black");
      await it.tap(cell(1, 3));
    },
    "b",
  ],
  "rooms and their numbers": [
    "heyawake/2/2/",
    async (it) => {
      await it.drag(cell(1, 2), cell(2, 2));
      await it.type(cell(2, 2), "");
      await it.press("Undo", "Number");
      await it.type(cell(2, 2), "1");
    },
    "o0g1",
  ],
  borders: [
    "lits/2/2/",
    async (it) => {
      await it.press("Border");
      await it.drag([0, 1], [2, 1]);
    },
    "0o",
  ],
  "grey cells": ["dbchoco/2/2/", (it) => it.drag(cell(1, 1), cell(1, 2)), "oj"],
  blocks: [
    "ripple/2/1/",
    async (it) => {
      await it.press("Block");
      await it.tap(cell(1, 1));
    },
    "0hg",
  ],
  runs: ["tapa/3/3/", (it) => it.type(cell(2, 2), "13"), "ja9j"],
  totals: [
    "kakuro/3/1/",
    async (it) => {
      await it.tap(cell(1, 1));
      await it.press("Across");
      await it.type(cell(1, 1), "12");
      await it.press("Down");
      await it.type(cell(0, 2), "4");
    },
    "-cl4-/",
  ],
  "runs outside": [
    "nonogram/3/1/",
    async (it) => {
      await it.type(cell(1, 0), "1");
      await it.type(cell(1, -1), "1");
    },
    "i11",
  ],
  "numbers outside": ["skyscrapers/2/2/", (it) => it.type(cell(3, 1), "2"), "h2k"],
  stars: [
    "starbattle/2/2/",
    async (it) => {
      await it.page.getByText("Further rules and title").click();
      await it.page.getByRole("switch", { name: /^2 stars/ }).click();
    },
    "2/00",
  ],
  "a maze": [
    "nurimaze/3/1/",
    async (it) => {
      await it.press("Start");
      await it.tap(cell(1, 2));
      await it.press("Triangle");
      await it.tap(cell(1, 1));
    },
    "0412",
  ],
  corners: [
    "sashigane/3/1/",
    async (it) => {
      await it.type(cell(1, 1), "3");
      await it.press("Arrow");
      await it.drag(cell(1, 3), cell(1, 2));
    },
    "3ki",
  ],
  erasing: [
    "slither/2/1/",
    async (it) => {
      await it.type(cell(1, 1), "3");
      await it.type(cell(1, 2), "2");
      await it.tap(cell(1, 1), "right");
    },
    "gc",
  ],
};

for (const [name, [blank, edit, body]] of Object.entries(LAYERS)) {
  test(`setting ${name}`, async ({ bench }) => {
    await bench.open("set", blank);
    await edit(bench);
    await bench.expectClues(blank + body);
  });
}

test("a sudoku takes cages, lines, dots, outside clues and regions", async ({ bench, page }) => {
  await bench.open("set", "sudoku/4/4/");
  await expect(bench.status).toContainText("288 solutions");
  await bench.press("Cage");
  await bench.drag(cell(1, 1), cell(1, 2));
  await bench.keys("3");
  await expect(bench.status).toContainText("48 solutions");
  await bench.press("Thermometer");
  await bench.drag(cell(1, 1), cell(2, 2), cell(3, 2));
  await bench.press("White dot");
  await bench.tap([3, 3.5]);
  await bench.press("Quadruple");
  await bench.type([3, 1], "14");
  await bench.press("Sandwich");
  await bench.type(cell(0, 4), "5");
  await bench.press("Region");
  await bench.drag(cell(4, 2), cell(4, 3));
  await bench.press("Share");
  const file = JSON.parse(await bench.saved("File with your marks"));
  expect(file).toMatchObject({
    killercage: [{ cells: ["R1C1", "R1C2"], value: "3" }],
    thermometer: [{ lines: [["R1C1", "R2C2", "R3C2"]] }],
    difference: [{ cells: ["R4C3", "R4C4"] }],
    quadruple: [{ cells: ["R1C3", "R1C4", "R2C3", "R2C4"], values: [1, 4] }],
    sandwichsum: [{ cell: "R0C4", value: "5" }],
  });
  expect(file.grid[3][2].region).toBe(2);
  await expect(page.getByLabel("f-puzzles", { exact: true })).toHaveValue(
    /^https:\/\/www.f-puzzles.com\/\?load=/,
  );
});

test("each edit gets its verdict, with what is forced, clashes and is spare", async ({
  bench,
  page,
}) => {
  await bench.open("set", "slither/2/1/");
  await expect(bench.status).toContainText("3 solutions");
  await bench.type(cell(1, 1), "3");
  await expect(bench.status).toContainText("Unique solution, ");
  await expect(page.getByLabel("Findings")).toContainText("No clue can go.");
  await expect(bench.drawn.locator('polyline[stroke="#1657b8"]')).toHaveCount(6);
  await bench.type(cell(1, 2), "3");
  await expect(page.getByLabel("Findings").getByRole("listitem")).toHaveText([
    "the 3 in r1c1",
    "the 3 in r1c2",
  ]);
  await bench.type(cell(1, 2), "4");
  await expect(bench.status).toContainText("No solution");
  await expect(page.getByLabel("Findings")).toContainText("These clash:");
  await expect(bench.drawn.locator('polyline[stroke="#1657b8"]')).toHaveCount(0);
});

test("clues are suggested until the puzzle is unique", async ({ bench }) => {
  await bench.open("set", "sudoku/4/4/1u");
  await expect(bench.status).toContainText("72 solutions");
  while (!(await bench.status.textContent())?.includes("Unique")) {
    const before = bench.clues();
    await bench.press("Suggest a clue");
    await bench
      .button(/^Add the/)
      .first()
      .click();
    await expect.poll(() => bench.clues()).not.toBe(before);
    await expect(bench.status).toContainText(/\d+ solutions|Unique/);
  }
});

test("a draft is finished, and Back returns to it from a new puzzle", async ({ bench, page }) => {
  await bench.open("set", "ripple/6/6/");
  await bench.press("Number");
  await bench.type(cell(1, 1), "3");
  await expect(bench.drawn.locator('text[fill="#000"]')).toHaveText("3");
  await bench.press("Finish the draft");
  await expect(bench.status).toContainText("Unique solution");
  const finished = bench.clues();
  expect(finished).toMatch(/^ripple\/6\/6\/\w{12}3/);

  await bench.press("New");
  await page.getByLabel("Genre").selectOption("Sudoku");
  await page.getByRole("switch", { name: "thermo", exact: true }).click();
  for (const side of ["Columns", "Rows"]) await page.getByLabel(side, { exact: true }).fill("6");
  await bench.press("Generate");
  await expect(page.getByText("Digits rise along a thermometer")).toBeVisible();
  await expect(bench.status).toContainText("Unique solution");
  await page.goBack();
  await bench.expectClues(finished);
  await page.getByRole("link", { name: "All puzzles" }).click();
  await expect(page.getByLabel("Your puzzles").getByRole("link")).toHaveText([
    /^Sudoku, 6×6/,
    /^Ripple Effect, 6×6/,
    /^Ripple Effect, 6×6/,
  ]);
});

test("edits lose neither a kept puzzle nor another tab's marks", async ({ bench, page }) => {
  const kept = () => page.evaluate(() => Object.keys(localStorage).sort());
  await bench.open("set", "nurikabe/4/1/");
  await bench.type(cell(1, 1), "2");
  await bench.expectClues("nurikabe/4/1/2i");
  await bench.open("set", "nurikabe/4/1/");
  await bench.type(cell(1, 1), "2");
  await bench.type(cell(1, 4), "3");
  await bench.type(cell(1, 4), "1");
  await bench.expectClues("nurikabe/4/1/2h1");
  expect(await kept()).toEqual(["csp-web/1/nurikabe/4/1/2h1", "csp-web/1/nurikabe/4/1/2i"]);

  await bench.press("Undo");
  await bench.expectClues("nurikabe/4/1/2h3");
  const other = new Bench(await page.context().newPage());
  await other.open("play", "nurikabe/4/1/2h1");
  await other.tap(cell(1, 3));
  await expect(other.status).toContainText("Solved!");
  await expect.poll(kept).toContain("csp-web/1/nurikabe/4/1/2h1");
  await bench.press("Redo", "Play");
  await expect(bench.status).toContainText("Solved!");
});

test("a title is kept as it is typed, and the address opens again", async ({ bench, page }) => {
  await bench.open("set", "slither/2/1/33");
  await page.getByText("Further rules and title").click();
  await page.getByLabel("Title", { exact: true }).pressSequentially("No 1 #a");
  const heading = page.getByRole("heading", { level: 1 });
  await expect(heading).toHaveText("No 1 #a, 2×1");
  const address = page.url();
  await page.goto("./");
  await page.getByRole("textbox").fill(address);
  await bench.press("Open");
  await expect(heading).toHaveText("No 1 #a, 2×1");
});

test("a blank board that needs clues is not called wrong", async ({ bench }) => {
  for (const blank of ["starbattle/4/4/1/000000", "nurimaze/4/4"]) {
    await bench.open("set", blank);
    await expect(bench.status).toContainText("No solution until there are clues");
  }
});

test("work that goes on after other work was cancelled still shows", async ({ bench, page }) => {
  await bench.open("set", "slither/25/25/");
  await bench.press("Finish the draft");
  await expect(page.getByText(/Finishing the draft…/)).toBeVisible();
  await bench.press("Cancel", "Go on for as long as it takes");
  await expect(page.getByText(/(Solving|Counting|Finding what is forced)…/)).toBeVisible();
});
