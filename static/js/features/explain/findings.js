import { areaOf } from "../../core/box.js";
import { can } from "../../core/capabilities.js";
import { Store } from "../../core/store.js";
import { LEAST_FOR_MARKS } from "../../view/render/marks.js";
import { holdsAt } from "./places.js";

/**
 * @import { Box, Cell } from "../../core/box.js"
 * @import { Frame, Places, Search, Trail, Watch } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 *
 * @typedef {object} FindingsState
 * @property {Search | null} fate of the board's start
 * @property {Search | null} selection
 * @property {Places | null} objects those in view, from a brief look
 * @property {Trail | null} envelope
 * @property {Cell | null} pinned the cell that the Inspect tool stays on
 * @property {string | null} highlight the apgcode of the objects that are picked out
 * @property {boolean} showsPeriods whether an oscillator's period map lies on the board
 */

/** Generations to search: at first, and each time that the user asks for more. */
const HORIZONS = [100_000, 400_000, 1_600_000];
/** In CSS pixels a cell. Further out there is no room for names, so they are not asked for. */
export const LEAST_FOR_NAMES = 2;
const SELECTING_MS = 150;
/** While a question is open. */
const NO_ANSWERS = { fate: null, selection: null, objects: false, next: false, cell: null };
/** The id of the tool that asks why a cell changes. */
export const INSPECT = "inspect";

/** Tells the server what to explain, and holds what it has found. */
export class Findings {
  store = new Store(
    /** @type {FindingsState} */ ({
      fate: null,
      selection: null,
      objects: null,
      envelope: null,
      pinned: null,
      highlight: null,
      showsPeriods: false,
    }),
  );

  #parts;
  #horizon = { fate: HORIZONS[0], selection: HORIZONS[0] };
  /** The selection, once it has stopped changing. @type {Box | null} */
  #selected = null;
  #asked = "";

  /** @param {Parts<"board" | "stage" | "viewOptions" | "editing">} parts */
  constructor(parts) {
    const { board, stage, editing, viewOptions } = parts;
    this.#parts = parts;
    board.heard.listen((event) => {
      if (event.type === "envelope") this.store.set({ envelope: event.trail ?? null });
      if (board.store.state.answersHidden) return;
      if (event.type === "objects") this.store.set({ objects: event.objects });
      if (event.type === "selection" && this.#selected) this.store.set({ selection: event });
      if (event.type !== "fate") return;
      // A search begins whenever the cells have been changed.
      if (event.status === "looking" && !event.searched) this.store.set({ objects: null });
      this.store.set({ fate: event });
    });
    // A new drawing gets the usual search, however far the last one was taken.
    for (const signal of [board.applied, board.replaced]) {
      signal.listen(() => {
        this.#horizon = { fate: HORIZONS[0], selection: HORIZONS[0] };
        this.#ask();
      });
    }
    let timer = 0;
    editing.watch(["selection"], ({ selection }) => {
      clearTimeout(timer);
      this.#select(null);
      if (selection) timer = setTimeout(() => this.#select(selection), SELECTING_MS);
    });
    editing.watch(["tool"], () => this.store.set({ pinned: null }));
    editing.listen(() => this.#ask());
    viewOptions.listen(() => this.#ask());
    this.store.listen(() => this.#ask());
    board.store.watch(["frame"], () => this.#ask());
    board.store.watch(["answersHidden"], ({ answersHidden }) => {
      if (answersHidden) this.store.set({ fate: null, selection: null, objects: null });
      this.#ask();
    });
    stage.pointed.listen(() => this.#ask());
  }

  /** Which search the panel is about. */
  get subject() {
    return this.#parts.editing.state.selection ? "selection" : "fate";
  }

  /** How far the next search would go, if there can be one. @param {Search} search */
  horizonAfter({ horizon }) {
    // A server that gave less than was asked for has no more to give.
    if (horizon < this.#horizon[this.subject]) return undefined;
    return HORIZONS.find((further) => further > horizon);
  }

  lookFurther() {
    const search = this.store.state[this.subject];
    this.#horizon[this.subject] = (search && this.horizonAfter(search)) ?? HORIZONS[0];
    this.#ask();
  }

  /** The objects of the verdict on show, if the board has or will have them. */
  get counted() {
    const verdict = this.store.state[this.subject]?.verdict;
    // What a selection would settle into by itself is not what the board will do.
    const isApart = this.subject === "selection" && verdict?.settles_at;
    return (!isApart && verdict?.objects) || null;
  }

  /** The period map to lay on the board, if there is one and it is wanted. */
  get periodMap() {
    const { showsPeriods, [this.subject]: search } = this.store.state;
    return (showsPeriods && search?.verdict?.period_map) || null;
  }

  /** The objects to name in a frame. @param {Frame} frame */
  objectsIn(frame) {
    const { objects } = this.store.state;
    const lasting = this.#lastingIn(frame);
    if (lasting?.complete) return lasting;
    return objects && holdsAt(objects, frame.generation) ? objects : lasting;
  }

  /** @param {Frame | null} frame */
  #lastingIn(frame) {
    const { fate } = this.store.state;
    const objects = fate?.start === frame?.start ? fate?.verdict?.objects : null;
    return frame && objects && holdsAt(objects, frame.generation) ? objects : null;
  }

  /** @param {Box | null} box */
  #select(box) {
    this.#selected = box;
    this.#horizon.selection = HORIZONS[0];
    this.store.set({ selection: null });
    this.#ask();
  }

  #ask() {
    const { board, stage, editing, viewOptions } = this.#parts;
    const { cursor, tool } = editing.state;
    const { envelope, marks, names } = viewOptions.state;
    const { pinned } = this.store.state;
    const rule = board.store.state.about?.rule;
    const { cellSize } = stage.camera;
    const cell = tool === INSPECT ? (cursor ?? pinned ?? stage.pointedCell) : null;
    const areKnown = this.#lastingIn(board.store.state.frame)?.complete;
    /** @type {Partial<Watch>} */
    const watch = {
      fate: this.#horizon.fate,
      selection: this.#selected && { area: areaOf(this.#selected), fate: this.#horizon.selection },
      objects: names && can(rule, "objects") && cellSize >= LEAST_FOR_NAMES && !areKnown,
      envelope,
      next: marks && can(rule, "cells") && cellSize >= LEAST_FOR_MARKS,
      cell: cell && [String(cell.x), String(cell.y)],
    };
    if (board.store.state.answersHidden) Object.assign(watch, NO_ANSWERS);
    if (JSON.stringify(watch) === this.#asked) return;
    this.#asked = JSON.stringify(watch);
    board.setWatch(watch);
  }
}
