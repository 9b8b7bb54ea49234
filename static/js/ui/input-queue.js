/** Keeps keys and buttons in order while an earlier one waits for the server. */
export class InputQueue {
  /** @type {(() => void)[]} */
  #waiting = [];
  isHeld = false;

  /** Does something at once, or else in its turn. @param {() => void} work */
  add(work) {
    if (this.isHeld) this.#waiting.push(work);
    else work();
  }

  /**
   * Holds the queue during some work. Unless that ends in true, what waits is dropped, as it would
   * act on something other than the user meant.
   * @param {() => Promise<boolean>} work
   */
  async hold(work) {
    let succeeded = false;
    this.isHeld = true;
    try {
      succeeded = await work();
    } finally {
      this.isHeld = false;
      if (!succeeded) this.#waiting = [];
      while (!this.isHeld && this.#waiting.length) this.#waiting.shift()?.();
    }
  }
}
