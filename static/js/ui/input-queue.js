/** After so long, a key or a button ends the wait, or a line that has stalled would leave them dead. */
const PATIENCE_MS = 3000;

/** Keeps keys and buttons in order while an earlier one waits for the server. */
export class InputQueue {
  /** @type {(() => void)[]} */
  #waiting = [];
  /** @type {{since: number} | null} */
  #hold = null;

  get isHeld() {
    return this.#hold !== null;
  }

  /** Does something at once, or else in its turn. @param {() => void} work */
  add(work) {
    if (this.#hold && Date.now() - this.#hold.since > PATIENCE_MS) this.#release(false);
    if (this.isHeld) this.#waiting.push(work);
    else work();
  }

  /**
   * Holds the queue during some work. If that throws or ends in false, what waits is dropped, as it
   * would act on something other than the user meant.
   * @param {() => Promise<unknown>} work
   */
  async hold(work) {
    const hold = { since: Date.now() };
    let succeeded = false;
    this.#hold = hold;
    try {
      succeeded = (await work()) !== false;
    } finally {
      if (this.#hold === hold) this.#release(succeeded);
    }
  }

  /** @param {boolean} runsWaiting */
  #release(runsWaiting) {
    this.#hold = null;
    if (!runsWaiting) this.#waiting = [];
    while (!this.isHeld && this.#waiting.length) this.#waiting.shift()?.();
  }
}
