import { can } from "../../core/capabilities.js";
import { MAX_FORESEEN_TEXT } from "../../core/protocol.js";
import { Signal } from "../../core/store.js";
import { watchFloating } from "../../editor/state.js";

/**
 * @import { CarryEdit, Floating as Question, ForeseenEvent, FoundPlacesEvent, LanesEvent,
 *   StampEdit } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 *
 * @typedef {StampEdit | CarryEdit} Placing
 */

/** As far as the board's own fate is sought, so that the two verdicts agree. */
const HORIZON = 100_000;
/** A moving mouse asks no more often than this. */
const ASKING_MS = 30;

/** The two numbers of an edit that a nudge changes. @param {Placing} edit */
export function positionOf(edit) {
  const [x, y] = edit.kind === "stamp" ? [edit.left, edit.top] : [edit.dx, edit.dy];
  return { x: BigInt(x), y: BigInt(y) };
}

/** Whether two edits differ in no more than position. @param {Placing} one @param {Placing} other */
export function isSameShape(one, other) {
  const placeless = { left: "", top: "", dx: "", dy: "" };
  return JSON.stringify({ ...one, ...placeless }) === JSON.stringify({ ...other, ...placeless });
}

/**
 * Asks the server about the cells that float. Its getters give an answer only while that is true of
 * those cells, where they now lie, on the board that is on screen.
 */
export class Questions {
  /** A getter may give something else. */
  changed = new Signal();
  /** The floating edit, if it is to be foreseen. @type {Placing | null} */
  edit = null;
  /** Whether the samples of a running board have had different outcomes. */
  momentMatters = false;

  #board;
  #count = 0;
  /** @type {Question | null} */
  #asked = null;
  /** @type {Question | null} */
  #sought = null;
  /** @type {ForeseenEvent | null} */
  #answer = null;
  /** @type {LanesEvent | null} */
  #lanes = null;
  /** @type {FoundPlacesEvent | null} */
  #places = null;
  #isResting = false;
  #isOwed = false;

  /** @param {Parts<"board" | "editing" | "viewOptions">} parts */
  constructor({ board, editing, viewOptions }) {
    this.#board = board;
    const follow = () => {
      const { about, answersHidden } = board.store.state;
      const { ghost, lift } = editing.state;
      const isWanted = can(about?.rule, "objects") && !answersHidden;
      this.#follow((isWanted && !viewOptions.state.unforeseen && (ghost ?? lift)?.edit) || null);
    };
    watchFloating(editing, follow);
    viewOptions.listen(follow);
    board.store.watch(["about", "answersHidden"], follow);
    board.heard.listen((event) => {
      if (event.type === "foreseen" && event.id === this.#asked?.id) this.#take(event);
      else if (event.type === "lanes") this.#lanes = event;
      else if (event.type === "places") this.#places = event;
      else return;
      this.changed.emit(undefined);
    });
    // What was true before an outage may not be of the board that comes back.
    board.store.watch(["offline"], () => {
      this.#answer = this.#lanes = this.#places = null;
      this.changed.emit(undefined);
    });
  }

  /** Whether the floating pattern is too large to ask about. */
  get isTooLarge() {
    return this.edit !== null && this.#asked === null;
  }

  /** On a running board it is for a recent generation, which it names. */
  get answer() {
    const answer = this.#answer;
    const isTrue = answer && (this.#board.store.state.playing || this.#isOnScreen(answer));
    return isTrue && this.#board.isShown ? answer : null;
  }

  /** The board's lanes and, counted from the edit's position, those of the floating cells. */
  get lanes() {
    const { frame, playing } = this.#board.store.state;
    const lanes = this.#lanes;
    if (!this.#asked || !lanes || !frame) return { board: [], carried: [] };
    // Lanes outlast a step, and would blink if they waited for the next ones.
    const isRecent =
      playing || Math.abs(Number(BigInt(frame.generation) - BigInt(lanes.generation))) < 2;
    return {
      board: isRecent ? lanes.board : [],
      carried: lanes.shape === this.#asked.shape ? lanes.carried : [],
    };
  }

  get isSeeking() {
    return this.#sought !== null;
  }

  get places() {
    const places = this.#places;
    return places && places.id === this.#sought?.id && this.#isOnScreen(places) ? places : null;
  }

  /** Starts a search around the floating cells as they now lie, or ends it. @param {boolean} wanted */
  seekPlaces(wanted) {
    this.#sought = wanted && this.#asked ? { ...this.#asked, id: ++this.#count } : null;
    this.#send();
    this.changed.emit(undefined);
  }

  /** @param {{generation: string}} answer */
  #isOnScreen({ generation }) {
    return generation === this.#board.store.state.frame?.generation;
  }

  /** @param {Placing | null} edit */
  #follow(edit) {
    if (JSON.stringify(edit) === JSON.stringify(this.edit)) return;
    this.edit = edit;
    this.#answer = null;
    this.momentMatters = false;
    const last = this.#asked;
    if (edit && (edit.kind === "carry" || edit.text.length <= MAX_FORESEEN_TEXT)) {
      const id = ++this.#count;
      const shape = last && isSameShape(last.edit, edit) ? last.shape : id;
      this.#asked = { id, shape, edit, fate: HORIZON };
    } else {
      this.#asked = this.#sought = this.#lanes = null;
    }
    if (last || this.#asked) this.#send();
    this.changed.emit(undefined);
  }

  /** @param {ForeseenEvent} answer */
  #take(answer) {
    const [before, now] = [this.#answer?.prospect, answer.prospect];
    // The headline's generation moves on with the board, and is no difference.
    const differ = ["kind", "effect", "becomes"].some(
      (field) => before && now && Reflect.get(before, field) !== Reflect.get(now, field),
    );
    this.momentMatters = Boolean(now) && (this.momentMatters || differ);
    this.#answer = answer;
  }

  /** Asks at once, unless it has just asked. */
  #send() {
    this.#isOwed = this.#isResting;
    if (this.#isResting) return;
    this.#board.setWatch({ foresee: this.#asked, find_place: this.#sought });
    this.#isResting = true;
    setTimeout(() => {
      this.#isResting = false;
      if (this.#isOwed) this.#send();
    }, ASKING_MS);
  }
}
