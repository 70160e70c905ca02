// The address says what is shown, and holds the puzzle: `#play/slither/5/5/i61djdd05b`.

import { signal } from "@preact/signals";

export const MODES = ["play", "solve", "set", "watch"] as const;
export type Mode = (typeof MODES)[number];

export type Opened = { view: "workbench"; mode: Mode; text: string };
type Route = { view: "gallery" } | { view: "magic"; cell: number } | Opened;

/** In milliseconds. Safari refuses more than 100 changes of address in 30 seconds. */
const RETRY = 1000;

function read(): Route {
  const [, first, rest = ""] = /^#([^/]*)\/?(.*)$/s.exec(location.hash) ?? [];
  const mode = MODES.find((it) => it === first);
  if (mode) return { view: "workbench", mode, text: decoded(rest) };
  if (first !== "magic") return { view: "gallery" };
  const [, row = 1, column = 1] = /^r([1-4])c([1-4])$/.exec(rest) ?? [];
  return { view: "magic", cell: 4 * (Number(row) - 1) + Number(column) - 1 };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // In old links, a percent sign is a clue.
    return text;
  }
}

export const route = signal(read());
let retry: number | undefined;

addEventListener("hashchange", () => {
  clearTimeout(retry);
  route.value = read();
  scrollTo(0, 0);
});

export function addressOf(mode: Mode, clues: string): string {
  return `#${mode}/${encodeURI(clues).replaceAll("#", "%23")}`;
}

/** Changes the address, but not what is shown nor where Back leads. */
export function replaceAddress(hash: string): void {
  clearTimeout(retry);
  try {
    history.replaceState(null, "", hash);
  } catch {
    retry = window.setTimeout(() => replaceAddress(hash), RETRY);
  }
}

/** Shows another puzzle, from which Back returns. */
export function visit(mode: Mode, clues: string): void {
  history.pushState(null, "", addressOf(mode, clues));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
