// Long work on one subject. Another subject gets another task, so an old answer cannot be shown.

import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { ask, type Question } from "../engine/pool.ts";

/** Asks the engine, and says meanwhile what it is doing. */
export type Ask = <T>(doing: string, question: Question<T>) => Promise<T>;
export type Run<T> = (ask: Ask, show: (value: T) => void) => Promise<void>;

/** The engine's messages are written to follow `error: `. */
export function sentence(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^[a-z](?![a-z]*[\d.-])/, (it) => it.toUpperCase()).replace(/[^.]$/, "$&.");
}

export class Task<T> {
  readonly value = signal<T | undefined>(undefined);
  readonly doing = signal<{ what: string; since: number } | undefined>(undefined);
  /** Why it ended early. */
  readonly trouble = signal("");
  #controller = new AbortController();
  #run: Run<T> | undefined;

  start(run: Run<T>): void {
    this.stop();
    this.#run = run;
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    const since = performance.now();
    const asking: Ask = (what, question) => {
      this.doing.value = { what, since };
      return ask(question, signal);
    };
    this.trouble.value = "";
    run(asking, (value) => {
      this.value.value = value;
    })
      .catch((error: unknown) => {
        this.trouble.value = sentence(error);
      })
      .finally(() => signal.aborted || this.stop());
  }

  again(): void {
    if (this.#run) this.start(this.#run);
  }

  cancel(): void {
    this.stop();
    this.trouble.value = "Cancelled.";
  }

  stop(): void {
    this.#controller.abort();
    this.doing.value = undefined;
  }
}

export function useTask<T>(subject: unknown[], run?: Run<T>): Task<T> {
  const task = useMemo(() => new Task<T>(), subject);
  useLayoutEffect(() => {
    if (run) task.start(run);
    return () => task.stop();
  }, [task]);
  return task;
}
