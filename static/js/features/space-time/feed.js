import { Offline, Superseded } from "../../client/commands.js";
import { areaOf, boxAt, boxBetween, boxOf, encloses, sizeOf, within } from "../../core/box.js";
import { bytesOf, pixelAt } from "../../core/bytes.js";
import { Problem } from "../../core/protocol.js";
import { Signal } from "../../core/store.js";

/**
 * @import { Box } from "../../core/box.js"
 * @import { Frame } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 *
 * @typedef {{box: Box, cells: Uint8Array}} Layer each cell is its column and row in the box, then
 *   its state
 */

// The server has the same limits.
const MAX_SIDE = 256n;
const MAX_CELLS = 150_000;
/** A box that had to be cut down moves by so many cells at a time, and so seldom. */
const STRIDE = 32n;
/** A playing board stands still for a replay, so it then gets several times as long to itself. */
const REST_PER_REPLAY = 3;
const LEAST_REST_MS = 60;
/** An answer that took longer was waiting behind other work. */
const LONGEST_REPLAY_MS = 300;

/**
 * The last generations of the selection, or else of what is in view. Each frame that follows on
 * adds one, and after anything else the server replays them.
 */
export class Feed {
  /** Of consecutive generations, the oldest first. @type {Layer[]} */
  layers = [];
  /** Of the last layer. */
  generation = 0n;
  /** Whether the box is only a part of the selection or the view. */
  cropped = false;
  changed = new Signal();

  #parts;
  #depth = 0;
  /** @type {Box | null} */
  #box = null;
  /** Frames from before this command are older than the layers. */
  #seq = 0;
  #stale = false;
  #replaying = false;

  /** @param {Parts<"board" | "stage" | "notices" | "editing">} parts */
  constructor(parts) {
    const { board, stage, editing } = parts;
    this.#parts = parts;
    board.store.watch(["frame"], ({ frame }) => frame && this.#take(frame));
    board.store.watch(["offline"], () => this.#replay());
    // A pause may cut a replay short, and leaves more time for one.
    board.store.watch(["playing"], ({ playing }) => playing || this.#replay());
    board.applied.listen(() => this.#replay());
    board.changedElsewhere.listen(() => this.#replay());
    board.replaced.listen(() => this.#replay());
    stage.camera.moved.listen(() => this.#aim());
    editing.watch(["selection"], () => this.#aim());
  }

  /** @param {number} depth how many generations to keep; 0 stops the feed */
  keep(depth) {
    this.#depth = depth;
    this.#box = null;
    if (!depth) this.layers = [];
    this.#aim();
  }

  #aim() {
    if (!this.#depth) return;
    const { board, stage, editing } = this.#parts;
    const { camera } = stage;
    const far = camera.cellAt({ x: camera.width, y: camera.height });
    const whole = editing.state.selection ?? boxBetween(camera.cellAt({ x: 0, y: 0 }), far);
    const bounds = board.store.state.frame?.bounds;
    const box = cutDown(whole, bounds ? boxOf(bounds) : whole);
    if (this.#box && sameBox(box, this.#box)) return;
    this.#box = box;
    this.cropped = !sameBox(box, whole);
    this.#replay();
  }

  /** @param {Frame} frame */
  #take(frame) {
    this.#aim();
    const gap = BigInt(frame.generation) - this.generation;
    if (!this.#box || frame.seq < this.#seq) return;
    // Every replay is followed by a frame of the same generation.
    if (gap === 0n) return;
    const layer = gap === 1n && this.layers.length ? layerOf(frame, this.#box) : null;
    if (layer) this.#set([...this.layers, layer], frame.generation);
    else this.#replay();
  }

  async #replay() {
    const { board, notices } = this.#parts;
    this.#stale = true;
    if (this.#replaying) return;
    this.#replaying = true;
    while (this.#stale && this.#box && board.drawing && !board.store.state.offline) {
      this.#stale = false;
      const began = performance.now();
      try {
        await this.#ask(this.#box);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        if (error instanceof Superseded) this.#stale = true;
        else if (!(error instanceof Offline)) notices.error(error.message);
      }
      const share = board.wantsToPlay ? REST_PER_REPLAY : 0;
      const rest = Math.max(
        LEAST_REST_MS,
        share * Math.min(performance.now() - began, LONGEST_REPLAY_MS),
      );
      await new Promise((resolve) => setTimeout(resolve, rest));
    }
    this.#replaying = false;
  }

  /** @param {Box} box */
  async #ask(box) {
    const done = await this.#parts.board.ask({
      type: "past",
      area: areaOf(box),
      count: this.#depth,
    });
    if (!this.#depth) return;
    this.#seq = done.seq;
    const layers = (done.layers ?? []).map((text) => ({ box, cells: bytesOf(text) }));
    this.#set(layers, done.generation);
  }

  /** @param {Layer[]} layers @param {string} generation */
  #set(layers, generation) {
    let room = 3 * MAX_CELLS;
    const tooMany = layers.findLastIndex(({ cells }) => {
      room -= cells.length;
      return room < 0;
    });
    this.layers = layers.slice(tooMany + 1).slice(-this.#depth);
    this.generation = BigInt(generation);
    this.changed.emit(undefined);
  }
}

/** @param {Box} one @param {Box} other */
function sameBox(one, other) {
  return areaOf(one).join() === areaOf(other).join();
}

/** As much of a box as can be shown, where it has the most of a pattern. @param {Box[]} boxes */
function cutDown(...[box, pattern]) {
  const [left, right] = shortened(box.left, box.right, pattern.left, pattern.right);
  const [top, bottom] = shortened(box.top, box.bottom, pattern.top, pattern.bottom);
  return { left, top, right, bottom };
}

/** The same along one axis. @param {bigint[]} ends */
function shortened(...[first, last, patternFirst, patternLast]) {
  if (last - first < MAX_SIDE) return [first, last];
  const middle = (within(patternFirst, first, last) + within(patternLast, first, last)) / 2n;
  const start = within(middle - (middle % STRIDE) - MAX_SIDE / 2n, first, last - MAX_SIDE + 1n);
  return [start, start + MAX_SIDE - 1n];
}

/**
 * A frame's cells in a box, or null if it does not show each of them.
 * @param {Frame} frame
 * @param {Box} box
 * @returns {Layer | null}
 */
function layerOf(frame, box) {
  const corner = { x: BigInt(frame.left), y: BigInt(frame.top) };
  const shown = boxAt(corner, BigInt(frame.width), BigInt(frame.height));
  if (frame.scale !== 0 || !encloses(shown, box)) return null;
  const [width, height] = Object.values(sizeOf(box)).map(Number);
  const first = Number(box.top - corner.y) * frame.width + Number(box.left - corner.x);
  const cells = [];
  for (let row = 0; row < height; row++) {
    for (let column = 0, at = first + row * frame.width; column < width; column++, at++) {
      const state = pixelAt(frame.planes.cells, at);
      if (state) cells.push(column, row, state);
    }
  }
  return { box, cells: Uint8Array.from(cells) };
}
