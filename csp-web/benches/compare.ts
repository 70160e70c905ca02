// Times the engine as WebAssembly beside itself as a native program, from a puzzle's text to its verdict.
//
//     npm run bench -- FILE
//
// FILE has a link or some JSON on each line. Run `./build` first. Both sides are timed inside their
// process after a warm-up, and the fastest of four runs counts.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { initSync, verdict } from "../page/engine/built/csp_web.js";

const RUNS = 4;
/** In milliseconds. A puzzle is not run again after this. */
const ENOUGH = 1000;
/** In seconds. The warm-up takes the puzzles that are solved natively within this. */
const QUICK = 0.2;

function timed(text: string): [number, number] {
  let [best, found] = [Number.POSITIVE_INFINITY, 0];
  const began = performance.now();
  for (let run = 0; run < RUNS && performance.now() - began < ENOUGH; run++) {
    const start = performance.now();
    found = verdict(text).solutions.length;
    best = Math.min(best, performance.now() - start);
  }
  return [best / 1000, found];
}

const input = readFileSync(
  resolve(process.env.INIT_CWD ?? "", process.argv[2] ?? ""),
  "utf8",
).trim();
const command = ["bench", "--quiet", "-p", "csp-web", "--bench", "native"];
const native = execFileSync("cargo", command, { input, encoding: "utf8" }).trim().split("\n");
initSync({ module: readFileSync("page/engine/built/csp_web_bg.wasm") });

// The browser's compiler optimises only what has run for a while.
for (const [at, text] of input.split("\n").entries()) {
  if (Number.parseFloat(native[at] ?? "") < QUICK) verdict(text);
}
const ratios = input.split("\n").map((text, at) => {
  const [[own, found], [seconds = 0, expected] = []] = [
    timed(text),
    native[at]?.split(" ").map(Number),
  ];
  if (found !== expected) throw new Error(`line ${at + 1}: the verdicts differ`);
  console.log(`${at + 1}\t${own.toFixed(5)}\t${seconds.toFixed(5)}\t${(own / seconds).toFixed(2)}`);
  return own / seconds;
});
const mean = Math.exp(ratios.reduce((sum, it) => sum + Math.log(it), 0) / ratios.length);
console.log(
  `${mean.toFixed(2)} times the native time in the geometric mean, and at worst ${Math.max(...ratios).toFixed(2)}`,
);
