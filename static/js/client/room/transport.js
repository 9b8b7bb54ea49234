import { Transport } from "../transport.js";

/** The clock is the room's: a hold stops only this page's picture, and undo stops nothing. */
export class RoomTransport extends Transport {
  #isFrozen = false;

  /** @param {boolean} wanted */
  want(wanted) {
    if (this.line.runsClock) super.want(wanted);
  }

  play() {
    this.want(true);
    // Without the clock the server refuses, and says why.
    this.line.sendIfReady({ type: "play", ...this.stops });
  }

  pause() {
    if (this.line.runsClock) super.pause();
  }

  beforeUndo() {}

  freeze() {
    this.#isFrozen = true;
    this.stopAtFrame("hold");
  }

  thaw() {
    if (this.#isFrozen) this.line.sendIfReady({ type: "hold" });
    this.#isFrozen = false;
  }

  sendPlay() {
    if (this.wantsToPlay && this.line.runsClock) this.play();
  }
}
