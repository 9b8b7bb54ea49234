import { middleOf } from "../core/box.js";
import { can } from "../core/capabilities.js";
import { DIRECTIONS } from "../ui/keys.js";
import { startMove } from "./tools/select.js";
import { heldStill } from "./tools/toolbox.js";

/**
 * @import { Cell } from "../core/box.js"
 * @import { Gesture, Spot } from "../view/hand.js"
 * @import { Parts } from "./context.js"
 */

/** With Shift, a ghost or a selection goes this many cells. */
const STRIDE = 10n;
/** The view scrolls to keep what the keys move this many CSS pixels from its edges. */
const EDGE = 80;

/** Makes the gestures of a pointer out of keys, through a cursor that stands on a cell. */
export class KeyboardInput {
  #parts;
  /** Where the cursor was when it was last put away. @type {Cell | null} */
  #parked = null;
  /** A gesture that lasts while a key is down. @type {{gesture: Gesture, key: string} | null} */
  #held = null;
  /** The keys that are down. @type {Set<string>} */
  #down = new Set();

  /**
   * @param {HTMLElement} root
   * @param {Parts<"board" | "stage" | "notices" | "editing" | "hand" | "tools" | "selection" | "ghost">}
   *   parts
   */
  constructor(root, parts) {
    this.#parts = parts;
    const { canvas } = parts.stage;
    // The board also gets the focus from a click or a paste, and then Space must go on stepping.
    canvas.addEventListener("keyup", ({ key, altKey }) => {
      if (key === "Tab" && !altKey) this.showCursor();
    });
    // Copying may borrow the focus for a moment.
    canvas.addEventListener("blur", () =>
      queueMicrotask(() => document.activeElement === canvas || this.hideCursor()),
    );
    root.addEventListener("keydown", ({ key }) => this.#down.add(key), { capture: true });
    root.addEventListener("keyup", ({ key }) => {
      this.#down.delete(key);
      if (key === this.#held?.key) this.#release();
    });
    addEventListener("blur", () => this.#release());
  }

  showCursor() {
    const { stage, editing } = this.#parts;
    const parked = editing.state.cursor ?? this.#parked;
    const { right, down } = parked ? this.#overshoot(parked) : { right: 1, down: 1 };
    stage.canvas.focus();
    editing.set({ cursor: right || down ? stage.cellAt(stage.camera.centre) : parked });
  }

  hideCursor() {
    const { editing } = this.#parts;
    if (!editing.state.cursor) return;
    this.#release();
    this.#parked = editing.state.cursor;
    editing.set({ cursor: null });
  }

  /** Zoomed out, it goes by as many cells as it takes to be seen to move. @param {string} key */
  moveCursor(key) {
    if (this.#leavesWorld(key)) return;
    const { shapes, zoom } = this.#parts.stage.camera;
    const [dx, dy] = wayOf(key, 1n << BigInt(zoom.level));
    this.#moveCursorBy(dx + shapes.below(this.#cursor, dy).x - this.#cursor.x, dy);
  }

  /** Uses the tool in hand at the cursor. */
  click() {
    const { hand, editing } = this.#parts;
    hand.start(() => this.#parts.tools.start(this.#spot(this.#cursor)));
    hand.finish();
    // A new value, so that the cell is announced again.
    editing.set({ cursor: { ...this.#cursor } });
  }

  /** Drags the tool in hand for as long as Shift is down. @param {string} key */
  drag(key) {
    this.#hold("Shift", () => this.#parts.tools.start(this.#spot(this.#cursor, true)));
    this.moveCursor(key);
    this.#parts.hand.move(this.#spot(this.#cursor, true));
  }

  /** Moves the selection's cells, as one edit however long the key repeats. @param {string} key */
  nudge(key) {
    if (this.#leavesWorld(key)) return;
    const { board, hand, selection, editing } = this.#parts;
    const corner = () => ({ x: selection.box.left, y: selection.box.top });
    const arrow = key.replace("Shift+", "");
    this.#hold(arrow, () => heldStill(board, startMove(this.#parts, this.#spot(corner()))));
    const [dx, dy] = this.#parts.stage.camera.shapes.stride(corner().y, ...strideOf(key));
    hand.move(this.#spot({ x: corner().x + dx, y: corner().y + dy }));
    if (editing.state.cursor) this.#moveCursorBy(dx, dy);
    // A nudge that had to wait its turn may come after its key is up.
    if (!this.#down.has(arrow)) this.#release();
  }

  /** @param {string} key */
  async moveGhost(key) {
    const { ghost, editing } = this.#parts;
    await ghost.nudge(...strideOf(key));
    if (editing.state.ghost) this.#reveal(middleOf(editing.state.ghost.box));
  }

  /** @param {string} key */
  #leavesWorld(key) {
    return !can(this.#parts.board.store.state.about?.rule, "area") && strideOf(key)[1] !== 0n;
  }

  get #cursor() {
    const { cursor } = this.#parts.editing.state;
    if (!cursor) throw new Error("The cursor is not shown");
    return cursor;
  }

  /** @param {bigint} dx @param {bigint} dy */
  #moveCursorBy(dx, dy) {
    const cursor = { x: this.#cursor.x + dx, y: this.#cursor.y + dy };
    this.#reveal(cursor);
    this.#parts.editing.set({ cursor });
  }

  /** @param {string} key @param {() => Gesture} begin */
  #hold(key, begin) {
    const { hand } = this.#parts;
    if (this.#held?.key === key && hand.holds(this.#held.gesture)) return;
    hand.finish();
    this.#held = { key, gesture: hand.start(begin) };
  }

  #release() {
    const { hand } = this.#parts;
    if (this.#held && hand.holds(this.#held.gesture)) hand.finish();
    this.#held = null;
  }

  /** @param {Cell} cell @returns {Spot} */
  #spot(cell, shift = false) {
    return { ...this.#parts.stage.camera.pointOf(cell), cell, shift, touch: false };
  }

  /** @param {Cell} cell */
  #reveal(cell) {
    const { right, down } = this.#overshoot(cell);
    if (right || down) this.#parts.stage.camera.pan(right, down);
  }

  /** How far a cell lies outside the view's comfortable middle. @param {Cell} cell */
  #overshoot(cell) {
    const { camera } = this.#parts.stage;
    const { x, y } = camera.pointOf(cell);
    return { right: beyond(x, camera.width), down: beyond(y, camera.height) };
  }
}

/** @param {number} place @param {number} length */
function beyond(place, length) {
  const edge = Math.min(EDGE, length / 4);
  return Math.min(0, place - edge) + Math.max(0, place - (length - edge));
}

/** @param {string} key @param {bigint} cells @returns {[bigint, bigint]} */
function wayOf(key, cells) {
  const [dx, dy] = DIRECTIONS[key.replace("Shift+", "")].map(BigInt);
  return [dx * cells, dy * cells];
}

/** @param {string} key */
function strideOf(key) {
  return wayOf(key, key.startsWith("Shift+") ? STRIDE : 1n);
}
