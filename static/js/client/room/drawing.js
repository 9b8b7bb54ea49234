import { replacesBoard } from "../../core/protocol.js";
import { Drawing, emptyDrawing } from "../drawing.js";
import { DEFAULT_SETTINGS } from "../settings.js";

/**
 * @import { Big, Change } from "../../core/protocol.js"
 * @import { Settings } from "../settings.js"
 */

/**
 * Stands in for a drawing in a live room, where the server owns the edits. Its entries are only
 * those that this page has made.
 */
export class RoomDrawing extends Drawing {
  /** This member's edits, as the server counts them. */
  counts = { undoable: 0, redoable: 0, touched: false };
  /** The room's number for its present board, which `start` takes on with the next change. */
  board = 0;

  /** @type {Settings} */
  #settings = DEFAULT_SETTINGS;
  /** How many of the undone edits were made before this page was loaded. */
  #undoneEarlier = 0;

  constructor() {
    super(emptyDrawing().toData());
  }

  get settings() {
    return this.#settings;
  }

  set settings(settings) {
    this.#settings = settings;
  }

  /** @param {Change} change @param {Big} generation */
  apply(change, generation) {
    if (change.kind === "undo" && this.liveCount === 1) this.#undoneEarlier += 1;
    else if (change.kind === "redo" && (this.#undoneEarlier || !this.undone))
      this.#undoneEarlier = Math.max(this.#undoneEarlier - 1, 0);
    else {
      this.#undoneEarlier = 0;
      super.apply(change, generation);
    }
    this.counts = countsAfter(this.counts, change);
    this.start = this.board;
  }

  /** @param {Change[]} changes */
  preview(changes) {
    const { undoable, redoable, touched } = changes.reduce(countsAfter, this.counts);
    const switches = changes.some(replacesBoard);
    const own = super.preview(changes);
    return { ...own, canUndo: undoable > 0, canRedo: redoable > 0, touched, switches };
  }
}

/** @param {RoomDrawing["counts"]} counts @param {Change} change */
function countsAfter({ undoable, redoable, touched }, change) {
  if (change.kind === "undo") return { undoable: undoable - 1, redoable: redoable + 1, touched };
  if (change.kind === "redo") return { undoable: undoable + 1, redoable: redoable - 1, touched };
  return { undoable: undoable + 1, redoable: 0, touched: !replacesBoard(change) };
}
