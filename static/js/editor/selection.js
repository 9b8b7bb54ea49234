import { areaOf, boxOf, encloses, shifted, unionOf } from "../core/box.js";
import { can } from "../core/capabilities.js";
import { Problem } from "../core/protocol.js";
import { tr } from "../core/sentences.js";
import { hullOf, poseAfter, UPRIGHT } from "./poses.js";
import { randomCells } from "./random.js";
import { inMode } from "./state.js";

/**
 * @import { Box, Turn } from "../core/box.js"
 * @import { Bounds, CarryEdit, Edit, Stroke } from "../core/protocol.js"
 * @import { Parts } from "./context.js"
 * @import { EditorState, PasteMode } from "./state.js"
 *
 * @typedef {Pick<EditorState, "selection" | "lift">} Selected
 */

/**
 * Edits of the selected box. The server does the work, so none depends on the box's size.
 *
 * Cells that are moved or turned float: each further move revises the same `carry`, so they take
 * nothing along and cover nothing for good. Anything else that is done to the board puts them down.
 */
export class Selection {
  #board;
  #editing;
  #camera;
  #hand;
  #queue;
  /** The last carry, unless something else has been done to the board since. @type {CarryEdit | null} */
  #sent = null;

  /** @param {Parts<"board" | "stage" | "actions" | "editing" | "hand">} parts */
  constructor({ board, stage, actions, editing, hand }) {
    this.#camera = stage.camera;
    this.#board = board;
    this.#editing = editing;
    this.#hand = hand;
    this.#queue = actions.queue;
    board.store.watch(["about"], ({ about }) => can(about?.rule, "cells") || this.drop());
    board.commanded.listen((change) => {
      if (change && change === this.#sent) return;
      const { lift } = editing.state;
      if (lift && lift.edit !== this.#sent) hand.cancel();
      this.#sent = null;
      if (lift) editing.set({ lift: null });
    });
    editing.watch(["selection"], ({ selection, lift }) => {
      if (lift && selection !== lift.box) editing.set({ lift: null });
    });
  }

  /** Only for when something is selected. */
  get box() {
    const { selection } = this.#editing.state;
    if (!selection) throw new Error("Nothing is selected");
    return selection;
  }

  get isFloating() {
    return this.#editing.state.lift !== null;
  }

  /** The carry that leaves the selected cells where they are. @returns {CarryEdit} */
  get carry() {
    const { lift } = this.#editing.state;
    if (lift) return lift.edit;
    const [number] = crypto.getRandomValues(new Uint32Array(1));
    return { kind: "carry", lift: number, area: areaOf(this.box), pose: UPRIGHT, dx: "0", dy: "0" };
  }

  /** The edit that removes the selected cells, but not those that they float over. @returns {Edit} */
  get removal() {
    if (this.isFloating) return { ...this.carry, discards: true };
    return { kind: "erase", area: areaOf(this.box), outside: false };
  }

  /** Selects what is on screen at once, and then what edits that are on their way have left. */
  async selectAll() {
    const board = this.#board;
    // The pattern would leave the box before it could be copied.
    if (board.wantsToPlay) board.pause();
    const { frame, offline } = board.store.state;
    const drawn = board.unseenStrokes.filter(({ state }) => state).map(boundsOf);
    const seen = unionOf([frame?.bounds ? boxOf(frame.bounds) : null, ...drawn]);
    this.#editing.set({ selection: seen });
    if (offline || (board.isShown && !board.pendingChanges.length)) return;
    await this.#measure({}, (selection) => this.#editing.set({ selection }));
  }

  /** Draws the box in to the cells that it holds. */
  shrink() {
    return this.#board.holding(() =>
      this.#measure({ area: areaOf(this.box) }, (found) => {
        if (!found) throw new Problem(tr("The selection has no cells to shrink to."));
        this.#editing.set({ selection: found });
      }),
    );
  }

  /** Runs the selected cells alone. The box grows to keep all that comes of them. */
  async advance() {
    const area = areaOf(this.box);
    /** @type {Promise<unknown> | undefined} */
    let applied;
    // Offline an edit waits for as long as it takes, which the queue must not.
    await this.#board.holding(() =>
      this.#measure({ area, advanced: true }, (found) => {
        applied = this.#board.edit({ kind: "advance", area });
        this.#editing.set({ selection: unionOf([this.box, found]) });
      }),
    );
    await applied;
  }

  advanceOutside() {
    return this.#editAsSeen({ kind: "advance", area: areaOf(this.box), outside: true });
  }

  invert() {
    const state = this.#editing.state.pen;
    return this.#editAsSeen({ kind: "invert", area: areaOf(this.box), state });
  }

  /** Chooses how cells are put down, those that float already included. @param {PasteMode} mode */
  async setMode(mode) {
    const { selection, lift } = this.#editing.state;
    this.#editing.set({ pasteMode: mode });
    if (!lift) return;
    this.show(lift.edit);
    await this.commit({ selection, lift });
  }

  drop() {
    this.#editing.set({ selection: null, lift: null });
  }

  /** Goes back to what was selected when a gesture began. @param {Selected} before */
  restore({ selection, lift }) {
    this.#editing.set({ selection, lift: lift?.edit === this.#sent ? lift : null });
  }

  /** @param {"inside" | "outside"} side */
  clear(side) {
    if (side === "inside") return this.#editAsSeen(this.removal);
    return this.#editAsSeen({ kind: "erase", area: areaOf(this.box), outside: true });
  }

  fill() {
    const cells = randomCells(this.#board, this.#editing.state.soup.density);
    return this.#editAsSeen({ kind: "fill", area: areaOf(this.box), ...cells });
  }

  /** @param {Turn} turn */
  turn(turn) {
    const { carry } = this;
    const { selection, lift } = this.#editing.state;
    this.show({ ...carry, pose: poseAfter(this.#camera.shapes, carry.pose, turn) });
    return this.commit({ selection, lift });
  }

  /** Shows the cells where a carry would put them, without editing yet. @param {CarryEdit} wanted */
  show(wanted) {
    const edit = inMode(this.#keptInRegion(wanted), this.#editing.state.pasteMode);
    const box = this.#landingOf(edit);
    this.#editing.set({ selection: box, lift: { box, edit } });
  }

  /**
   * Makes the move that is shown, if it is one. The board stays paused while the cells float.
   * @param {Selected} before what to go back to otherwise, or if the move is refused
   */
  async commit(before) {
    const edit = this.#editing.state.lift?.edit;
    if (!edit) return;
    if (liesAs(edit, before.lift?.edit)) return this.restore(before);
    if (this.#board.wantsToPlay) this.#board.pause();
    this.#sent = edit;
    try {
      await this.#board.edit(edit);
    } catch (error) {
      if (this.#editing.state.lift?.edit === edit) {
        this.#sent = before.lift?.edit ?? null;
        this.restore(before);
      }
      throw error;
    }
  }

  /**
   * Undoes or redoes, keeping the box around its cells and letting them float as they did.
   * @param {"undo" | "redo"} way
   */
  async travel(way) {
    const left = this.#board.lastEdit;
    const done = this.#board[way]();
    const reached = this.#board.lastEdit;
    const moved = way === "undo" ? left : reached;
    if (this.#editing.state.selection && left !== reached && moved?.kind === "carry") {
      if (reached?.kind !== "carry" || reached.lift !== moved.lift) {
        this.#editing.set({ selection: boxOf(moved.area) });
      } else if (!reached.discards) {
        this.#sent = reached;
        const box = this.#landingOf(reached);
        const pasteMode = reached.mode ?? "or";
        this.#editing.set({ selection: box, lift: { box, edit: reached }, pasteMode });
      }
    }
    try {
      await done;
    } catch (error) {
      if (left !== reached) this.drop();
      throw error;
    }
  }

  /**
   * Has the server find the box around some cells, while keys and buttons wait. If something else
   * comes first, such as a drag or another board, neither they nor `use` are run.
   * @param {{area?: Bounds, advanced?: boolean}} options
   * @param {(found: Box | null) => void} use
   */
  #measure(options, use) {
    const { selection, tool } = this.#editing.state;
    return this.#queue.hold(async () => {
      const asked = this.#board.ask({ type: "measure", ...options });
      const hasChanged = await this.#board.commanded.isEmittedDuring(asked);
      const { found } = await asked;
      const now = this.#editing.state;
      const isSame = now.selection === selection && now.tool === tool && !now.ghost;
      if (hasChanged || !isSame || this.#hand.busy) return false;
      use(found ? boxOf(found) : null);
    });
  }

  /** Edits the generation on screen, and lets a playing board go on. @param {Edit} edit */
  #editAsSeen(edit) {
    const release = this.#board.hold();
    const done = this.#board.edit(edit);
    release();
    return done;
  }

  /** @param {CarryEdit} carry */
  #landingOf({ area, pose, dx, dy }) {
    return shifted(hullOf(this.#camera.shapes, boxOf(area), pose), BigInt(dx), BigInt(dy));
  }

  /** Pushes a carry back into the part of the cells that is on show. @param {CarryEdit} carry */
  #keptInRegion(carry) {
    const { region } = this.#editing.state;
    if (!region) return carry;
    const box = this.#landingOf(carry);
    const sites = BigInt(this.#camera.shapes.sites);
    const dx = wayBack(region.left - box.left, box.right - region.right, sites);
    const dy = wayBack(region.top - box.top, box.bottom - region.bottom, 1n);
    if (!encloses(region, shifted(box, dx, dy)))
      throw new Problem(tr("Turned, the selection would not fit in its slice."));
    return shiftedCarry(carry, dx, dy);
  }
}

/** @param {CarryEdit} carry @param {bigint} dx @param {bigint} dy @returns {CarryEdit} */
export function shiftedCarry(carry, dx, dy) {
  return { ...carry, dx: String(BigInt(carry.dx) + dx), dy: String(BigInt(carry.dy) + dy) };
}

/** @param {Stroke} stroke @returns {Box} */
function boundsOf({ x, y, points }) {
  const [least, most] = [points.slice(0, 2), points.slice(0, 2)];
  points.forEach((offset, at) => {
    least[at % 2] = Math.min(least[at % 2], offset);
    most[at % 2] = Math.max(most[at % 2], offset);
  });
  return shifted(boxOf([...least, ...most].map(String)), BigInt(x), BigInt(y));
}

/**
 * Whether a carry leaves its cells as another does, or with none, as they were.
 * @param {CarryEdit} carry
 * @param {Pick<CarryEdit, "pose" | "dx" | "dy" | "mode">} other
 */
function liesAs({ pose, dx, dy, mode }, other = { pose: UPRIGHT, dx: "0", dy: "0", mode }) {
  const isInPlace = dx === other.dx && dy === other.dy && String(pose) === String(other.pose);
  return isInPlace && mode === other.mode;
}

/**
 * The shift, in whole steps, that brings back a span that sticks out at one end.
 * @param {bigint} before how far it sticks out at the start
 * @param {bigint} after how far at the end
 * @param {bigint} step
 */
function wayBack(before, after, step) {
  if (before > 0n) return ((before + step - 1n) / step) * step;
  return after > 0n ? -((after + step - 1n) / step) * step : 0n;
}
