/**
 * A value that tells its watchers when it is replaced.
 * @template T
 */
export class Store {
  /** @type {Set<(value: T) => void>} */
  #watchers = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    for (const watcher of this.#watchers) watcher(value);
  }

  /**
   * Calls `watcher` now, and after each change, until the function that this returns is called.
   * @param {(value: T) => void} watcher
   */
  watch(watcher) {
    this.#watchers.add(watcher);
    watcher(this.value);
    return () => void this.#watchers.delete(watcher);
  }
}
