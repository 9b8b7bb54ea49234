import {
  areaOf,
  boxAt,
  boxOf,
  centredOn,
  middleOf,
  onBlocks,
  shifted,
  sizeOf,
} from "../core/box.js";
import { can } from "../core/capabilities.js";
import { Problem } from "../core/protocol.js";
import { paragraph, tr } from "../core/sentences.js";
import { loadReading } from "./files.js";
import { inMode } from "./state.js";

/**
 * @import { Box, Cell, Turn } from "../core/box.js"
 * @import { GhostRequest, Reading, Reshaped as Shape, StampEdit } from "../core/protocol.js"
 * @import { Parts } from "./context.js"
 * @import { GhostParts, GhostState, Phase } from "./state.js"
 */

/** A pattern that floats over the board until it is stamped. */
export class Ghost {
  #parts;
  /** Reshaping waits for the server, and whatever is asked for meanwhile is queued. */
  #queue = Promise.resolve();

  /** @param {Parts<"api" | "board" | "stage" | "notices" | "actions" | "layout" | "editing">} parts */
  constructor(parts) {
    const { board, editing, notices, stage } = parts;
    this.#parts = parts;

    // It follows the mouse, and waits in plain sight while the mouse is away at the buttons.
    let last = stage.pointer;
    stage.pointed.listen(() => {
      if (editing.state.ghost && !editing.state.ghostPinned && stage.pointer !== last) {
        this.moveTo(stage.cellAt(stage.pointer ?? stage.camera.centre));
      }
      last = stage.pointer;
    });
    editing.watch(["pasteMode"], () => {
      this.#enqueue((ghost) => editing.set({ ghost: this.#landed(ghost) }));
    });
    // Where there are no cells to join, a pattern takes the board's place.
    editing.watch(["ghost"], ({ ghost }) => {
      if (ghost && !can(board.store.state.about?.rule, "cells"))
        notices.attempt(() => this.openAsBoard());
    });
  }

  /** Whether a new pattern should join this board's cells, rather than open as its own board. */
  get boardHasWork() {
    const { board } = this.#parts;
    const { touched, frame, runsClock } = board.store.state;
    // A live room's guest may add to its board, but not replace it.
    if (!runsClock) return true;
    // Cells that were cut may be about to come back.
    const wasCut = ["erase", "carry"].includes(board.lastEdit?.kind ?? "");
    return touched && (board.pendingChanges.length > 0 || Boolean(frame?.bounds) || wasCut);
  }

  /**
   * Whether a pattern has a chance among this board's cells: it is of this rule, or is plain live
   * cells under a rule of births and survivals, and the grid has room for it.
   * @param {Reading} reading
   */
  suitsBoard({ kind, lattice, notation, states, bounds }) {
    const rule = this.#parts.board.store.state.about?.rule;
    if (!rule || !bounds || kind !== rule.kind || lattice.name !== rule.lattice.name) return false;
    const { width, height } = sizeOf(boxOf(bounds));
    const fits =
      width <= (rule.grid?.width || Infinity) && height <= (rule.grid?.height || Infinity);
    return (
      fits && (notation === rule.notation || (states === 2 && Boolean(rule.counts || rule.table)))
    );
  }

  /** @param {Reading} reading */
  async float(reading) {
    const { notices, stage, editing } = this.#parts;
    if (!reading.bounds) throw new Problem(tr("That pattern has no cells to place."));
    const shape = await this.#shapeOf({ text: reading.text });
    const grip = stage.cellAt(stage.pointer ?? stage.camera.centre);
    // A pattern of several regions is held by its first, as its middle row may lie between two.
    const { region } = editing.state;
    const side = region && Number(sizeOf(region).height);
    const above = side ? Math.floor((Number(shape.height) - 1) / side) * side : 0;
    const held = around({ x: grip.x, y: grip.y + BigInt(above >> 1) }, shape);
    editing.set({ ghost: this.#landed({ reading, shape, held, grip }), selection: null });
    notices.note(paragraph(...reading.warnings));
    // Otherwise Enter would press the button that brought the pattern, and not stamp it.
    stage.canvas.focus();
  }

  drop() {
    this.#parts.editing.set({ ghost: null });
  }

  /** @param {Cell} cell */
  moveTo(cell) {
    return this.#enqueue(({ grip }) => this.#shift(cell.x - grip.x, cell.y - grip.y));
  }

  /** @param {Cell} corner where its top left is to be */
  putAt(corner) {
    return this.#enqueue(({ box }) => this.#shift(corner.x - box.left, corner.y - box.top));
  }

  /** @param {bigint} dx @param {bigint} dy */
  moveBy(dx, dy) {
    return this.#enqueue(() => this.#shift(dx, dy));
  }

  /** Moves it by whole repeats of the lattice. @param {bigint} across @param {bigint} down */
  nudge(across, down) {
    const { camera } = this.#parts.stage;
    const side = BigInt(this.#blockSide);
    return this.#enqueue(({ box }) =>
      this.#shift(...camera.shapes.stride(box.top, side * across, side * down)),
    );
  }

  /** @param {Turn} turn */
  turn(turn) {
    return this.#enqueue(async (ghost) => {
      const shape = await this.#shapeOf({ text: ghost.shape.text, turn });
      this.#reshape(ghost, shape, around(middleOf(ghost.held), shape));
    });
  }

  /** Runs it for one generation, under the rule that it is about to live by. */
  advance() {
    return this.#enqueue(async (ghost) => {
      const rule = this.#parts.board.store.state.about?.rule.text;
      const shape = await this.#shapeOf({ text: ghost.shape.text, advance_under: rule });
      if (shape.population === "0")
        throw new Problem(tr("This pattern dies in its next generation."));
      const [dx, dy] = [BigInt(shape.dx), BigInt(shape.dy)];
      const earlier = { shape: ghost.shape, dx: -dx, dy: -dy, earlier: ghost.earlier };
      this.#showPhase(ghost, { shape, dx, dy, earlier });
    });
  }

  /** Takes an advance back, or else goes to the phase before, which only what repeats has. */
  stepBack() {
    return this.#enqueue(async (ghost) => {
      if (ghost.earlier) return this.#showPhase(ghost, ghost.earlier);
      const rule = this.#parts.board.store.state.about?.rule.text;
      const request = { text: ghost.shape.text, advance_under: rule, backwards: true };
      const shape = await this.#shapeOf(request);
      this.#showPhase(ghost, { shape, dx: BigInt(shape.dx), dy: BigInt(shape.dy) });
    });
  }

  /** @param {GhostState} ghost @param {Phase} phase */
  #showPhase(ghost, { shape, dx, dy, earlier }) {
    const corner = { x: ghost.box.left + dx, y: ghost.box.top + dy };
    this.#reshape(ghost, shape, boxAt(corner, BigInt(shape.width), BigInt(shape.height)), earlier);
  }

  /** Gives it other cells, such as a turn of its own. @param {string} text @param {Cell} corner */
  takeOn(text, corner) {
    return this.#enqueue(async (ghost) => {
      const shape = await this.#shapeOf({ text });
      const held = boxAt(corner, BigInt(shape.width), BigInt(shape.height));
      this.#reshape(ghost, shape, held);
      const { editing } = this.#parts;
      const placed = editing.state.ghost;
      if (placed?.shape === shape) editing.set({ ghost: { ...placed, grip: middleOf(held) } });
    });
  }

  async stamp() {
    const { actions, board } = this.#parts;
    /** @type {Promise<unknown> | undefined} */
    let applied;
    // Offline an edit waits for as long as it takes, which the queue must not.
    const stampInTurn = () =>
      this.#enqueue((ghost) => {
        this.drop();
        // The board's lattice may have changed since it last moved.
        applied = board.edit(this.#landed(ghost).edit);
      });
    await actions.queue.hold(() => board.holding(stampInTurn));
    await applied;
  }

  openAsBoard() {
    return this.#enqueue(({ reading, shape }) => {
      this.drop();
      return loadReading(this.#parts, { ...reading, text: shape.text });
    });
  }

  /** Its picture has the states that it will have on this board. @param {GhostRequest} request */
  #shapeOf(request) {
    const { api, board } = this.#parts;
    const rule = board.store.state.about?.rule;
    return api.ghost({ ...request, shown_under: rule?.text, rule_source: rule?.source });
  }

  /** @param {bigint} dx @param {bigint} dy */
  #shift(dx, dy) {
    const { editing } = this.#parts;
    const { ghost } = editing.state;
    if (!ghost || (dx === 0n && dy === 0n)) return;
    const grip = { x: ghost.grip.x + dx, y: ghost.grip.y + dy };
    editing.set({ ghost: this.#landed({ ...ghost, grip, held: shifted(ghost.held, dx, dy) }) });
  }

  /** @param {GhostState} ghost @param {Shape} shape @param {Box} held @param {Phase | null} earlier */
  #reshape(ghost, shape, held, earlier = null) {
    const { editing } = this.#parts;
    // It may have been dropped or replaced while the server worked.
    if (editing.state.ghost === ghost)
      editing.set({ ghost: this.#landed({ ...ghost, shape, held, earlier }) });
  }

  /**
   * Finds the nearest box in which each cell has its own shape, and its own place in a block.
   * @param {GhostParts} ghost
   * @returns {GhostState}
   */
  #landed(ghost) {
    const { held, shape } = ghost;
    const shift = { x: held.left - BigInt(shape.left), y: held.top - BigInt(shape.top) };
    const { board, stage, editing } = this.#parts;
    // Blocks move by a cell in each generation.
    const later = BigInt(board.store.state.frame?.generation ?? 0) - BigInt(shape.generation);
    const { x, y } = onBlocks(stage.camera.shapes.snapped(shift), this.#blockSide, later);
    const box = shifted(held, x - shift.x, y - shift.y);
    const [left, top] = areaOf(box);
    /** @type {StampEdit} */
    const stamp = { kind: "stamp", text: shape.text, left, top };
    return { ...ghost, box, edit: inMode(stamp, editing.state.pasteMode) };
  }

  get #blockSide() {
    return this.#parts.board.store.state.about?.rule.block_side ?? 1;
  }

  /** @param {(ghost: GhostState) => void | Promise<void>} work skipped if the ghost has gone */
  #enqueue(work) {
    const done = this.#queue.then(async () => {
      const { ghost } = this.#parts.editing.state;
      if (ghost) await work(ghost);
    });
    this.#queue = done.catch(() => {});
    return done;
  }
}

/** @param {Cell} middle @param {Shape} shape */
function around(middle, { width, height }) {
  return centredOn(boxAt(middle, BigInt(width), BigInt(height)), middle);
}
