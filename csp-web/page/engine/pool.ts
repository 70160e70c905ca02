// Runs the engine in workers.

import { wrap } from "comlink";
import url from "./built/csp_web_bg.wasm?url";
import { newLease } from "./lease.ts";
import type { Api } from "./worker.ts";

export type * from "./built/csp_web.js";

/** Comlink's own type turns a promise of a union into a union of promises. */
type Engine = {
  [Name in keyof Api]: Api[Name] extends (...given: infer A) => infer R
    ? (...given: A) => Promise<Awaited<R>>
    : never;
};
export type Question<T> = (engine: Engine) => Promise<T>;

/** One draws, one solves, one gives up the board before, and one stands by. */
const MOST_IDLE = 4;
/** In milliseconds. A worker that has not given up a cancelled question by then is ended. */
const GRACE = 500;
/** In milliseconds. A worker never gives memory back, so one that has run longer is ended. */
const LONG_RUN = 5000;
const CRASH = "The engine stopped, perhaps for lack of memory. Your work is still here.";
const NOT_LOADED = "The engine could not be loaded. Check the connection, or try a newer browser.";

let compiled: Promise<WebAssembly.Module> | undefined;
const idle: Thread[] = [];

async function compile(): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(await (await fetch(url)).arrayBuffer());
  } catch (cause) {
    compiled = undefined;
    throw cause;
  }
}

class Thread {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  readonly #engine: Engine = wrap<Api>(this.#worker);
  readonly #crash = new Promise<never>((_, reject) => {
    this.#worker.addEventListener("error", () => reject(new Error(CRASH)));
  });
  readonly #ready: Promise<void>;
  #lease = newLease();
  #isInterrupted = false;
  isAlive = true;

  constructor() {
    compiled ??= compile();
    this.#ready = compiled.then((module) => this.#engine.start(module));
    Promise.all([this.#ready, this.#crash]).catch(() => this.end());
  }

  async ask<T>(question: Question<T>): Promise<T> {
    const asked = this.#ready.then(() => {
      this.#engine.takeLease(this.#lease);
      return question(this.#engine);
    });
    try {
      return await Promise.race([asked, this.#crash]);
    } catch (cause) {
      // What the engine refuses is a string. After anything else, its memory is not to be trusted.
      if (typeof cause === "string") throw new Error(cause);
      this.end();
      throw new Error(compiled ? CRASH : NOT_LOADED, { cause });
    } finally {
      // That takes milliseconds, which the edit that interrupted should not wait for.
      if (this.#isInterrupted && this.isAlive) this.#lease = newLease();
      this.#isInterrupted = false;
    }
  }

  /** Has it give up the question that it is on. */
  interrupt(): void {
    URL.revokeObjectURL(this.#lease);
    this.#isInterrupted = true;
  }

  end(): void {
    URL.revokeObjectURL(this.#lease);
    this.isAlive = false;
    this.#worker.terminate();
  }
}

/** After an abort it never settles. */
export function ask<T>(question: Question<T>, signal?: AbortSignal): Promise<T> {
  let thread = idle.pop();
  while (thread && !thread.isAlive) thread = idle.pop();
  const taken = thread ?? new Thread();
  if (idle.length === 0) idle.push(new Thread());

  const began = performance.now();
  let timer: number | undefined;
  const abort = () => {
    taken.interrupt();
    timer = window.setTimeout(() => taken.end(), GRACE);
  };
  signal?.addEventListener("abort", abort);
  const answer = taken.ask(question).finally(() => {
    signal?.removeEventListener("abort", abort);
    clearTimeout(timer);
    if (idle.length < MOST_IDLE && performance.now() - began < LONG_RUN) idle.push(taken);
    else taken.end();
  });
  return new Promise((resolve, reject) => {
    answer.then(
      (value) => signal?.aborted || resolve(value),
      (error: unknown) => signal?.aborted || reject(error),
    );
  });
}
