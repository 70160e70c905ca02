// Times the page in Chromium: from the address to the board, and from an edit to its verdict.
//
//     npx tsx benches/edits.ts FILE
//
// FILE has a link or some JSON on each line. Run `./build` first. Each puzzle is opened to be set,
// and gets edits at random cells: a clue erased, a tap with a digit, and each of them undone.

import { readFileSync } from "node:fs";
import { chromium, type Page } from "@playwright/test";
import { preview } from "vite";
import config from "../playwright.config.ts";
import { Bench } from "../tests/bench.ts";

const LOADS = 10;
const ROUNDS = 2;
/** In milliseconds: a quick setter's pause, in which counting or grading is under way. */
const PAUSE = 200;
/** In milliseconds. A verdict that takes longer counts as this. */
const LIMIT = 1500;

/** The milliseconds from the last key or button of an edit to its verdict, if it changes the board. */
async function timed(page: Page, edit: () => Promise<void>): Promise<number[]> {
  const watch = await page.evaluateHandle(`(() => {
    const [watch, status, before] = [{ before: location.hash }, document.querySelector("[role=status]"), location.hash];
    onpointerup = onkeydown = (event) => { watch.began = event.timeStamp; };
    new MutationObserver((_, observer) => {
      if (location.hash === before || !/solution/.test(status.textContent)) return;
      watch.taken = performance.now() - watch.began;
      observer.disconnect();
    }).observe(status, { subtree: true, childList: true, characterData: true });
    return watch;
  })()`);
  await edit();
  for (let waited = 0; waited < LIMIT; waited += PAUSE) {
    await page.waitForTimeout(PAUSE);
    const { before, taken } = (await watch.jsonValue()) as { before: string; taken?: number };
    if (taken !== undefined) return [taken];
    if (page.url().endsWith(before)) return [];
  }
  return [LIMIT];
}

function report(what: string, times: number[]): void {
  times.sort((one, other) => one - other);
  const at = (share: number) => times[Math.floor(share * times.length)]?.toFixed(0);
  const quick = times.filter((it) => it <= 100).length;
  console.log(
    `${what}: median ${at(0.5)} ms, nine in ten ${at(0.9)} ms; ${quick} of ${times.length} within 100 ms`,
  );
}

const server = await preview({ preview: { host: "127.0.0.1" } });
const browser = await chromium.launch(config.use?.launchOptions);
const [loads, edits, undos]: [number[], number[], number[]] = [[], [], []];
let seed = 1;
function below(bound: number): number {
  seed = (seed * 48271) % 0x7fffffff;
  return seed % bound;
}
const baseURL = server.resolvedUrls?.local[0] ?? "";
const texts = readFileSync(process.argv[2] ?? "", "utf8")
  .trim()
  .split("\n");
for (const text of texts.slice(0, LOADS)) {
  // A page of its own has nothing in its cache.
  const fresh = await browser.newPage({ baseURL });
  await new Bench(fresh).open("play", text);
  loads.push(await fresh.evaluate(() => performance.now()));
  await fresh.close();
}
const page = await browser.newPage({ baseURL });
const bench = new Bench(page);
for (const text of texts) {
  await page.goto(`./#set/${encodeURI(text)}`);
  await page.waitForTimeout(2 * PAUSE);
  await bench.drawn.waitFor();
  for (let round = 0; round < ROUNDS; round++) {
    const point: [number, number] = [below(9) + 0.5, below(9) + 0.5];
    const erase = () => bench.tap(point, "right");
    let times = await timed(page, round % 2 ? () => bench.tap(point) : erase);
    if (times.length === 0) times = await timed(page, () => bench.keys(String(1 + below(4))));
    if (times.length > 0) undos.push(...(await timed(page, () => bench.keys("Control+z"))));
    edits.push(...times);
  }
}
report("To the board", loads);
report("From an edit to its verdict", edits);
report("From Undo to the verdict", undos);
await browser.close();
await server.close();
