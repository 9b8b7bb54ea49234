/** @typedef {() => void} CleanUp undoes a subscription, or whatever else was set up */

/** One clean-up that runs several. @param {CleanUp[]} cleanUps @returns {CleanUp} */
export function together(...cleanUps) {
  return () => {
    for (const cleanUp of cleanUps) cleanUp();
  };
}

/**
 * Calls its listeners, in the order that they were added, whenever it is emitted.
 * @template [T=void]
 */
export class Signal {
  /** @type {Set<(value: T) => void>} */
  #listeners = new Set();

  /** @param {(value: T) => void} listener @returns {CleanUp} */
  listen(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** @param {T} value */
  emit(value) {
    for (const listener of this.#listeners) listener(value);
  }

  /** Waits for some work, and says whether this was emitted meanwhile. @param {Promise<unknown>} work */
  async isEmittedDuring(work) {
    let wasEmitted = false;
    const stopListening = this.listen(() => {
      wasEmitted = true;
    });
    await work.finally(stopListening);
    return wasEmitted;
  }
}

/** A record of state whose fields can be watched. @template {object} State */
export class Store {
  #changed = new Signal();

  /** @param {State} state */
  constructor(state) {
    /** @type {Readonly<State>} */
    this.state = state;
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    this.state = { ...this.state, ...changes };
    this.#changed.emit(undefined);
  }

  /** Calls `listener` after every change. @param {() => void} listener */
  listen(listener) {
    return this.#changed.listen(listener);
  }

  /**
   * Calls `show` now, and again whenever one of the fields changes.
   * @param {(keyof State)[]} fields
   * @param {(state: State) => void} show
   */
  watch(fields, show) {
    let seen = this.state;
    const stop = this.#changed.listen(() => {
      const before = seen;
      seen = this.state;
      if (fields.some((field) => before[field] !== seen[field])) show(seen);
    });
    show(seen);
    return stop;
  }
}
