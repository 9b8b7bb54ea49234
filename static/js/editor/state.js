/**
 * @import { Box, Cell } from "../core/box.js"
 * @import { CarryEdit, Edit, Reading, StampEdit, Reshaped as Shape } from "../core/protocol.js"
 * @import { Store } from "../core/store.js"
 *
 * @typedef {Required<StampEdit>["mode"]} PasteMode
 * @typedef {{side: number | null, density: number, symmetry: string}} SoupOptions a null side
 *   fills the screen
 */

/**
 * Cells that lie over the board without being part of it: a ghost, or a selection that has been
 * moved or turned.
 * @template {Edit} [Kind=Edit]
 * @typedef {object} Floating
 * @property {Box} box where they lie
 * @property {Kind} edit what puts them down there
 */

/**
 * A selection's edit is made as soon as it rests, and revised by each further move.
 * @typedef {Floating<CarryEdit>} Lift
 *
 * @typedef {{shape: Shape, dx: bigint, dy: bigint, earlier?: Phase | null}} Phase `dx` and `dy` lead
 *   from the next phase's top left to its own
 *
 * @typedef {object} GhostParts
 * @property {Reading} reading as it came
 * @property {Shape} shape as it is now
 * @property {Box} held where it would be if the lattice allowed any shift
 * @property {Cell} grip the cell by which it is held
 * @property {Phase | null} [earlier] what it was before it was last advanced
 * @typedef {Floating<StampEdit> & GhostParts} GhostState
 *
 * @typedef {object} EditorState
 * @property {string} tool the id of the one in hand
 * @property {boolean} watching whether a press moves the board instead, as on a phone at first
 * @property {boolean} locked whether cells may not be changed, so that a press moves the board
 * @property {number} pen the state that drawing gives to cells
 * @property {PasteMode} pasteMode how a ghost or a floating selection joins the cells beneath
 * @property {SoupOptions} soup for Random, and for filling a selection
 * @property {Box | null} region the part of the cells that is on show, if they are not all
 * @property {Box | null} selection
 * @property {Lift | null} lift the selection's cells, if they float. Its box is the selection
 * @property {GhostState | null} ghost
 * @property {boolean} ghostPinned whether the ghost stays put as the mouse moves
 * @property {Cell | null} cursor the keyboard's
 *
 * @typedef {Store<EditorState>} Editing
 */

/** The ids of the tools that other parts pick up. */
export const DRAW = "draw";
export const SELECT = "select";

/** @type {SoupOptions} */
export const DEFAULT_SOUP = { side: null, density: 0.35, symmetry: "C1" };

/** @type {Readonly<EditorState>} */
export const FIRST_STATE = {
  tool: DRAW,
  watching: false,
  locked: false,
  pen: 1,
  pasteMode: "or",
  soup: DEFAULT_SOUP,
  region: null,
  selection: null,
  lift: null,
  ghost: null,
  ghostPinned: false,
  cursor: null,
};

/**
 * Calls `show` with the cells that float, or with null, now and whenever they change.
 * @param {Editing} editing
 * @param {(floating: Floating | null) => void} show
 */
export function watchFloating(editing, show) {
  return editing.watch(["ghost", "lift"], ({ ghost, lift }) => show(ghost ?? lift));
}

/**
 * A stamp or a carry in a paste mode. The usual mode is left unsaid.
 * @template {StampEdit | CarryEdit} Kind
 * @param {Kind} edit
 * @param {PasteMode} mode
 * @returns {Kind}
 */
export function inMode(edit, mode) {
  const changed = { ...edit };
  if (mode === "or") delete changed.mode;
  else changed.mode = mode;
  return changed;
}
