// The open puzzle: its clues, its marks and their history.

import { batch, signal } from "@preact/signals";
import { ask, type Description, type Question, type Work } from "../engine/pool.ts";
import { addressOf, type Mode, replaceAddress } from "./address.ts";
import { latestOnly } from "./latest.ts";
import { forget, isFailing, keep, load, NO_MARKS } from "./storage.ts";
import { type Ask, sentence } from "./task.ts";

type State = { work: Work; about: Description };
export type Change = (work: Work) => Question<Work>;

export function labelOf({ title, genreTitle, columns, rows }: Description): string {
  return `${title || genreTitle}, ${columns}×${rows}`;
}

function isSame(one: Work, other: Work): boolean {
  return one.clues === other.clues && JSON.stringify(one.marks) === JSON.stringify(other.marks);
}

/** Other clues are another puzzle, which has its own marks. */
export function withClues(clues: string, old?: Work): Work {
  return clues === old?.clues ? old : { clues, marks: load(clues)?.marks ?? NO_MARKS };
}

/** Keeps a puzzle that is not open. */
export async function keepClues(clues: string, mode: Mode): Promise<void> {
  keep({ ...withClues(clues), mode, label: labelOf(await ask((it) => it.describe(clues))) });
}

export class Sheet {
  readonly mode;
  readonly now;
  /** What a stroke that is under way would give. */
  readonly preview = signal<Work | undefined>(undefined);
  readonly past = signal<State[]>([]);
  readonly future = signal<State[]>([]);
  /** Why the latest change was not made. */
  readonly refusal = signal("");
  #queue = Promise.resolve();
  #previews = latestOnly();
  #stroke = 0;
  #isClosed = false;
  /** Clues that only the edits on this sheet have put in storage. The next edit takes their place. */
  #draft: string | undefined;

  constructor(mode: Mode, state: State) {
    this.mode = signal(mode);
    this.now = signal(state);
  }

  /** A file's own marks are a change to those that are kept, so Undo leads back to these. */
  static async open(mode: Mode, text: string, ask: Ask): Promise<Sheet> {
    const read = await ask("Loading", (it) => it.open(text));
    const about = await ask("Loading", (it) => it.describe(read.clues));
    const sheet = new Sheet(mode, { work: withClues(read.clues), about });
    if (read.marks.places.length > 0) sheet.change(() => async () => read);
    return sheet;
  }

  /** Changes are made in the order in which they are asked for. */
  change(change: Change): void {
    const stroke = ++this.#stroke;
    this.#enqueue(async () => {
      const old = this.now.value;
      try {
        const work = await ask(change(old.work));
        if (isSame(work, old.work)) return;
        const about =
          work.clues === old.work.clues ? old.about : await ask((it) => it.describe(work.clues));
        batch(() => {
          this.past.value = [...this.past.value, old];
          this.future.value = [];
          this.#show({ work, about });
        });
      } finally {
        if (stroke === this.#stroke) this.preview.value = undefined;
      }
    });
  }

  showPreview(change: Change | undefined): void {
    const stroke = change ? this.#stroke : ++this.#stroke;
    if (!change) this.preview.value = undefined;
    this.#previews(async () => {
      await this.#queue;
      // A refusal is told when the stroke ends.
      const work = change && (await ask(change(this.now.value.work)).catch(() => undefined));
      if (stroke === this.#stroke) this.preview.value = work;
    });
  }

  undo(): void {
    this.#enqueue(async () => this.#move(this.past, this.future));
  }

  redo(): void {
    this.#enqueue(async () => this.#move(this.future, this.past));
  }

  switchTo(mode: Mode): void {
    this.mode.value = mode;
    this.refusal.value = "";
    replaceAddress(addressOf(mode, this.now.value.work.clues));
  }

  /** Takes up what another tab has marked, which the next change would else overwrite. */
  reload(): void {
    const { work, about } = this.now.value;
    const kept = load(work.clues);
    if (kept && !isSame(kept, work))
      this.now.value = { work: { ...work, marks: kept.marks }, about };
  }

  /** Has the clues stay in storage as they are now, whatever edits follow. */
  keepDraft(): void {
    this.#draft = undefined;
  }

  /** A change that is still under way is kept, but the address is now another view's. */
  close(): void {
    this.#isClosed = true;
  }

  #enqueue(job: () => Promise<void>): void {
    this.#queue = this.#queue.then(job).then(
      () => {
        this.refusal.value = "";
      },
      (error: unknown) => {
        this.refusal.value = sentence(error);
      },
    );
  }

  #move(from: Sheet["past"], to: Sheet["past"]): void {
    const state = from.value.at(-1);
    if (!state) return;
    batch(() => {
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, this.now.value];
      // Other clues may have been played meanwhile, in another tab.
      const kept = state.work.clues !== this.now.value.work.clues && load(state.work.clues);
      this.#show(kept ? { ...state, work: { ...state.work, marks: kept.marks } } : state);
    });
  }

  #show(state: State): void {
    const [old, { work, about }, mode] = [this.now.value.work, state, this.mode.value];
    this.now.value = state;
    const isNew = !load(work.clues);
    keep({ ...work, label: labelOf(about), mode });
    if (work.clues === old.clues) return;
    // Marks that do not come along keep their puzzle.
    const marks = load(old.clues)?.marks.places ?? [];
    const isLossless = marks.length === 0 || `${marks}` === `${work.marks.places}`;
    if (old.clues === this.#draft && isLossless && !isFailing.value) forget(old.clues);
    this.#draft = isNew ? work.clues : undefined;
    if (!this.#isClosed) replaceAddress(addressOf(mode, work.clues));
  }
}
