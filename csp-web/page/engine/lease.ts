// Tells a busy worker that its answer is no longer wanted.
//
// It reads no message while it works, a static host cannot share memory with it, and Chromium lets
// one that was terminated run on for two seconds. But it can ask whether a blob's address still holds.

/** In milliseconds. Asking takes one or more, so work that ends soon is spared it. */
const FIRST_POLL = 50;
const POLL_INTERVAL = 20;

export function newLease(): string {
  return URL.createObjectURL(new Blob());
}

function holds(lease: string): boolean {
  const request = new XMLHttpRequest();
  request.open("GET", lease, false);
  try {
    request.send();
    return true;
  } catch {
    return false;
  }
}

/** The worker's side. */
export class LeaseHolder {
  /** A host's security policy may forbid asking. */
  readonly #canAsk = holds(newLease());
  #lease = "";
  #due = 0;

  take(lease: string): void {
    this.#lease = lease;
    this.#due = performance.now() + FIRST_POLL;
  }

  isWanted(): boolean {
    if (!this.#canAsk || performance.now() < this.#due) return true;
    if (!holds(this.#lease)) return false;
    this.#due = performance.now() + POLL_INTERVAL;
    return true;
  }
}
