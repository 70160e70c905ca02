// What the browser keeps: each puzzle that was worked on, under its clues. docs/web.md has the format.

import { signal } from "@preact/signals";
import type { Marks } from "../engine/pool.ts";
import type { Mode } from "./address.ts";

/** It has the version, so that no release overwrites what it cannot read. */
const PREFIX = "csp-web/1/";

export type Kept = { clues: string; marks: Marks; label: string; mode: Mode; saved: number };

export const NO_MARKS: Marks = { places: [], pencil: [] };
/** Whether the latest try to keep something failed: storage may be full, or turned off. */
export const isFailing = signal(false);

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function load(clues: string): Kept | undefined {
  return attempt(() => {
    const kept: Kept = JSON.parse(localStorage.getItem(PREFIX + clues) ?? "");
    const isSound = Array.isArray(kept.marks.places) && Array.isArray(kept.marks.pencil);
    return isSound ? { ...kept, clues } : undefined;
  });
}

export function keep({ clues, ...rest }: Omit<Kept, "saved">): void {
  const value = JSON.stringify({ ...rest, saved: Date.now() });
  isFailing.value = !attempt(() => {
    localStorage.setItem(PREFIX + clues, value);
    return true;
  });
}

export function forget(clues: string): void {
  attempt(() => localStorage.removeItem(PREFIX + clues));
}

/** The latest first. */
export function everything(): Kept[] {
  const keys = attempt(() => Object.keys(localStorage).filter((it) => it.startsWith(PREFIX))) ?? [];
  const all = keys.flatMap((key) => load(key.slice(PREFIX.length)) ?? []);
  return all.sort((one, other) => other.saved - one.saved);
}
