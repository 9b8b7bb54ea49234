import { together } from "../../core/store.js";
import { prefersStillness } from "../../ui/motion.js";

/**
 * @import { Big, Place } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 */

/** A run takes about so long, unless it would be slower than `SLOWEST` generations a second. */
const SECONDS = 8;
const SLOWEST = 4;

/** Plays an attempt from its start, and goes back there. */
export class Run {
  /** Whether an edit that is sent now would be made at the start. */
  isAtStart;

  #parts;
  #stopListening;
  /** The view from before the camera began to follow the run. @type {Place | null} */
  #place = null;

  /** @param {Parts<"board" | "stage" | "actions">} parts */
  constructor(parts) {
    const { board } = parts;
    this.#parts = parts;
    this.isAtStart = !board.wantsToPlay && board.drawing?.generation === this.#start;
    this.#stopListening = together(
      board.commanded.listen((change) => {
        if (!change) this.isAtStart = false;
      }),
      board.store.watch(["frame"], ({ frame }) => {
        if (board.isShown) this.isAtStart = this.isShowingStart && !frame?.playing;
      }),
    );
  }

  /** Every edit in a challenge is made at the start, so Reset goes there. */
  get #start() {
    return this.#parts.board.store.state.frame?.start;
  }

  get isShowingStart() {
    return this.#parts.board.store.state.frame?.generation === this.#start;
  }

  end() {
    this.#stopListening();
    this.#stopFollowing();
  }

  /** Plays up to a generation, keeping the cells in view. @param {Big} last */
  async show(last) {
    const { board, stage } = this.#parts;
    await this.rewind();
    if (!this.isAtStart) return;
    this.#place = stage.camera.place;
    this.#follow(true);
    if (prefersStillness()) return board.seek(BigInt(last));
    const generations = Number(BigInt(last) - BigInt(this.#start ?? 0));
    board.setSpeed(Math.max(SLOWEST, Math.round(generations / SECONDS)));
    board.setStops({ stop: last });
    if (generations) board.play();
  }

  async rewind() {
    const { board, stage } = this.#parts;
    const place = this.#place;
    this.#stopFollowing();
    if (place) stage.camera.goTo(place);
    if (this.isAtStart) return;
    const { generation } = await board.reset();
    this.isAtStart = generation === this.#start && !board.wantsToPlay;
  }

  #stopFollowing() {
    if (!this.#place) return;
    this.#place = null;
    this.#follow(false);
    this.#parts.board.setStops({});
  }

  /** @param {boolean} wanted */
  #follow(wanted) {
    const follow = this.#parts.actions.get("follow");
    if (follow.pressed?.() !== wanted) follow.run("");
  }
}
