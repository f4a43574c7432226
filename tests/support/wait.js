// Waiting for things to happen. Every wait has a deadline, and says what it was waiting for.
import { setTimeout as pause } from "node:timers/promises";

/** Long enough for a sanitized build on a busy machine. Only a failing test ever waits it out. */
export const PATIENCE_MS = 30_000;

/** Settles as `promise` does, or fails once the deadline passes. */
export function within(promise, what, timeoutMs = PATIENCE_MS) {
  const late = new Error(`Gave up waiting for ${what}.`);
  let timer;
  const deadline = new Promise((_, reject) => {
    timer = setTimeout(reject, timeoutMs, late);
  });
  return Promise.race([promise, deadline]).finally(() => clearTimeout(timer));
}

/** Asks `probe` until its answer is truthy, and returns that. For state that sends no event. */
export async function until(probe, what, timeoutMs = PATIENCE_MS) {
  const deadline = Date.now() + timeoutMs;
  for (let delayMs = 5; ; delayMs = Math.min(delayMs * 2, 100)) {
    const answer = await probe();
    if (answer) return answer;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await pause(delayMs);
  }
}

/** Runs `task(0)` to `task(count - 1)` at the same time, and returns their results in order. */
export const together = (count, task) =>
  Promise.all(Array.from({ length: count }, (_, index) => task(index)));

/** Things that arrive one by one. `all` keeps them, and `next` reads them in order. */
export class Inbox {
  all = [];
  #read = 0;
  #ended = null;
  #wakers = [];

  put(item) {
    this.all.push(item);
    this.#wake();
  }

  /** Nothing more will come. `why` fails whoever still waits. */
  end(why) {
    this.#ended = why;
    this.#wake();
  }

  /** The first unread item that `wanted` accepts. Those before it count as read. */
  next(wanted = () => true, what = String(wanted), timeoutMs = PATIENCE_MS) {
    return within(this.#find(wanted, what), what, timeoutMs);
  }

  async #find(wanted, what) {
    for (;;) {
      while (this.#read < this.all.length) {
        const item = this.all[this.#read++];
        if (wanted(item)) return item;
      }
      if (this.#ended) throw new Error(`Waited for ${what}, but ${this.#ended}`);
      await new Promise((resolve) => this.#wakers.push(resolve));
    }
  }

  #wake() {
    for (const wake of this.#wakers.splice(0)) wake();
  }
}
