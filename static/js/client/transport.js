/**
 * @import { Frame, PlayCommand } from "../core/protocol.js"
 * @import { Store } from "../core/store.js"
 * @import { BoardState } from "./board.js"
 * @import { Line } from "./line.js"
 */

/** @typedef {Pick<PlayCommand, "stop" | "loop">} Stops */

/** Playing, pausing and holding a private board. */
export class Transport {
  /** What the user last asked for, which the server may not know yet. */
  wantsToPlay = false;
  /** How many callers of `hold` have yet to let go. */
  holds = 0;
  /** @type {Stops} */
  stops = {};

  /** @param {Line} line @param {Store<BoardState>} store */
  constructor(line, store) {
    this.line = line;
    this.store = store;
  }

  /** @param {boolean} wanted */
  want(wanted) {
    this.wantsToPlay = wanted;
    if (wanted || this.line.commands.held) this.store.set({ playing: wanted });
  }

  /** Notes a frame that shows the effect of every command. @param {Frame} frame */
  follow(frame) {
    if (!this.holds) this.wantsToPlay = frame.playing;
  }

  play() {
    this.want(true);
    this.sendPlay();
  }

  /** @param {Stops} stops */
  setStops(stops) {
    if (JSON.stringify(stops) === JSON.stringify(this.stops)) return;
    this.stops = stops;
    this.sendPlay();
  }

  pause() {
    if (this.store.state.busy?.target) this.interrupt();
    this.want(false);
    this.stopAtFrame("pause");
  }

  hold() {
    this.holds += 1;
    if (this.holds === 1 && this.wantsToPlay) this.freeze();
    return () => {
      this.holds -= 1;
      if (!this.holds) this.thaw();
    };
  }

  /** For a command that pauses the board and has no use for the end of a slow restore. */
  interrupt() {
    this.want(false);
    this.line.hurry();
  }

  /** A step starts from the generation on screen. */
  beforeStep() {
    if (this.wantsToPlay) this.pause();
    this.want(false);
  }

  beforeUndo() {
    this.want(false);
  }

  freeze() {
    this.stopAtFrame("pause");
  }

  thaw() {
    this.sendPlay();
  }

  /** Has the server play, if the user wants that and nothing holds the board. */
  sendPlay() {
    if (this.wantsToPlay && !this.holds) this.line.sendIfReady({ type: "play", ...this.stops });
  }

  /** Names the generation on screen, and drops the later frames on their way. @param {"pause" | "hold"} type */
  stopAtFrame(type) {
    const { frame } = this.store.state;
    const seq = this.line.sendIfReady({ type, generation: frame?.generation });
    if (seq && frame?.playing) this.line.frames.dropBefore(seq);
  }
}
