import { areaOf, contains } from "../../core/box.js";
import { tr } from "../../core/sentences.js";
import { watchFloating } from "../../editor/state.js";
import { button, element, icon, setText } from "../../ui/dom.js";
import { isSameShape, positionOf } from "./questions.js";
import { wordsFor } from "./words.js";

/**
 * @import { Cell } from "../../core/box.js"
 * @import { FoundPlace, FoundPlacesEvent } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Placing, Questions } from "./questions.js"
 */

/** The cells have been put somewhere, and are not just passing, once they have lain so long. */
const RESTING_MS = 350;
/** So many cells from where a search began, another begins. */
const FARTHEST_FROM_A_SEARCH = 2n;
/** @type {Record<string, number>} */
const ROW_STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

/** Find a place: the list of outcomes near the floating cells. Picking one moves them there. */
export class Finder {
  isOpen = false;

  #parts;
  #questions;
  #list = element("div", { class: "places-list", tabindex: "-1" });
  #status = element("p", { class: "muted", "data-testid": "places-status" });
  #progress = element("progress", { "aria-label": tr("Progress of the search") });
  #panel;
  /** By their words. @type {Map<string, HTMLButtonElement>} */
  #rows = new Map();
  /** @type {FoundPlacesEvent | null} */
  #shown = null;
  /** Where the search began, or the last pick has put the cells. @type {Placing | null} */
  #centre = null;
  /** The row that the cells lie as, or are on their way to. @type {HTMLElement | null} */
  #picked = null;
  #picksUnderWay = 0;
  /** Where the mouse last held the ghost still. @type {Cell | null} */
  #hovered = null;
  #timer = 0;

  /**
   * @param {Parts<"board" | "stage" | "notices" | "editing" | "ghost" | "selection">} parts
   * @param {Questions} questions
   */
  constructor(parts, questions) {
    const { board, editing, stage } = parts;
    this.#parts = parts;
    this.#questions = questions;
    const closer = { class: "button quiet", "aria-label": tr("Close the list of places") };
    this.#panel = element(
      "section",
      { class: "places floating", "aria-label": tr("Places"), hidden: "" },
      element("h2", {}, tr("Find a place")),
      button(closer, () => this.close(), icon("close")),
      this.#list,
      this.#status,
      this.#progress,
    );
    stage.canvas.after(this.#panel);
    stage.freeArea.avoid(this.#panel);
    this.#list.addEventListener("keydown", (event) => this.#onKey(event));

    let reading = editing.state.ghost?.reading;
    watchFloating(editing, () => {
      if (editing.state.ghost?.reading !== reading) {
        reading = editing.state.ghost?.reading;
        this.#hovered = this.#picked = null;
        this.close();
        editing.set({ ghostPinned: false });
      }
      this.#onMove();
    });
    board.store.watch(["playing"], ({ playing }) => playing && this.close());
    questions.changed.listen(() => questions.edit || this.close());
  }

  async open() {
    const { board, editing, ghost, stage } = this.#parts;
    if (this.isOpen) return this.#focusList();
    if (board.wantsToPlay) board.pause();
    editing.set({ ghostPinned: true });
    // On the mouse's way to the button, the ghost has left the place that was meant.
    const floating = editing.state.ghost;
    const isParked = floating && contains(floating.box, stage.cellAt(stage.camera.centre));
    if (isParked && !stage.pointer && this.#hovered) await ghost.moveTo(this.#hovered);
    if (!this.#questions.edit) return;
    this.isOpen = true;
    this.#panel.hidden = false;
    this.#search();
    this.#focusList();
    this.#keepInSight();
  }

  close() {
    if (!this.isOpen) return;
    const { editing, stage } = this.#parts;
    this.isOpen = false;
    if (this.#panel.contains(document.activeElement)) stage.canvas.focus();
    this.#panel.hidden = true;
    this.#questions.seekPlaces(false);
    // What was picked must not be carried off by the mouse on its way to Stamp.
    if (!this.#picked) editing.set({ ghostPinned: false });
  }

  /** Brings the list up to date. */
  show() {
    if (!this.isOpen) return;
    const found = this.#questions.places;
    setText(this.#status, this.#describe(found));
    this.#progress.hidden = found !== null && found.status !== "looking";
    this.#progress.value = found?.total ? found.tried / found.total : 0;
    if (found === this.#shown) return;
    this.#shown = found;

    const focused = document.activeElement;
    const hadFocus = this.#list.contains(focused);
    this.#rows = new Map((found?.places ?? []).map((place) => this.#rowFor(place)));
    const rows = [...this.#rows.values()];
    const { children } = this.#list;
    // A row that is put back loses a press that has begun on it.
    if (rows.length !== children.length || rows.some((row, at) => row !== children[at])) {
      this.#list.replaceChildren(...rows);
    }
    if (hadFocus) (rows.find((row) => row === focused) ?? this.#list).focus();
  }

  /** @param {FoundPlacesEvent | null} found */
  #describe(found) {
    const { playing, offline } = this.#parts.board.store.state;
    if (this.#questions.isTooLarge) return tr("This pattern is too large to find a place for.");
    if (offline) return tr("Finding a place needs the server.");
    if (playing && !found) return tr("Waiting for the board to pause…");
    if (!found || found.status === "looking")
      return tr("Trying positions, turns and phases nearby…");
    if (found.status === "failed") return found.problem ?? tr("The search ran out of memory.");
    const { tried, total } = found;
    return tried < total
      ? tr("Time ran out after the nearest {tried:,} of {total:,} ways.", { tried, total })
      : tr("Tried {total:,} ways. Move it to look elsewhere.", { total });
  }

  /** @param {FoundPlace} place @returns {[string, HTMLButtonElement]} */
  #rowFor(place) {
    const { title, details } = wordsFor(place.prospect);
    const isLater = place.generation !== this.#shown?.generation;
    const detail = isLater ? tr("Steps the board once, to make room") : (details[0] ?? "");
    const key = `${this.#shown?.id} ${title} ${detail}`;
    /** @type {HTMLButtonElement} */
    const row =
      this.#rows.get(key) ??
      button(
        { "aria-pressed": "false" },
        () => this.#parts.notices.attempt(() => this.#pick(place, row)),
        element("strong", {}, title),
        " ",
        element("small", {}, detail),
      );
    return [key, row];
  }

  /** @param {FoundPlace} place @param {HTMLElement} row */
  async #pick({ edit, generation }, row) {
    const { board, editing, ghost, selection, stage } = this.#parts;
    this.#mark(row);
    this.#centre = edit;
    // So that Enter now stamps it.
    stage.canvas.focus();
    this.#picksUnderWay += 1;
    try {
      if (generation !== this.#shown?.generation) {
        // The other places do not hold there.
        this.close();
        await board.seek(BigInt(generation));
      }
      if (edit.kind === "stamp") {
        await ghost.takeOn(edit.text, positionOf(edit));
      } else {
        const before = editing.state;
        selection.show(edit);
        await selection.commit(before);
      }
    } finally {
      this.#picksUnderWay -= 1;
    }
    this.#keepInSight();
  }

  /** @param {HTMLElement | null} row */
  #mark(row) {
    this.#picked?.setAttribute("aria-pressed", "false");
    this.#picked = row;
    row?.setAttribute("aria-pressed", "true");
  }

  #search() {
    this.#mark(null);
    this.#centre = this.#questions.edit;
    this.#questions.seekPlaces(true);
  }

  #onMove() {
    const { editing, stage } = this.#parts;
    clearTimeout(this.#timer);
    const [edit, centre] = [this.#questions.edit, this.#centre];
    if (!edit || this.#picksUnderWay) return;
    if (!this.isOpen || !centre) {
      const grip = stage.pointer ? editing.state.ghost?.grip : null;
      if (grip) this.#timer = setTimeout(() => (this.#hovered = grip), RESTING_MS);
      return;
    }
    this.#mark(null);
    const [now, then] = [positionOf(edit), positionOf(centre)];
    const reach = FARTHEST_FROM_A_SEARCH;
    const near = { left: -reach, top: -reach, right: reach, bottom: reach };
    const isNear = contains(near, { x: now.x - then.x, y: now.y - then.y });
    if (isNear && isSameShape(edit, centre) && this.#questions.isSeeking) return;
    this.#questions.seekPlaces(false);
    this.#timer = setTimeout(() => this.isOpen && this.#search(), RESTING_MS);
  }

  #focusList() {
    (this.#picked?.isConnected ? this.#picked : this.#list).focus();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const rows = [...this.#rows.values()];
    const at = rows.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (event.key in ROW_STEPS) {
      event.preventDefault();
      rows[Math.min(rows.length - 1, Math.max(0, at + ROW_STEPS[event.key]))]?.focus();
    } else if (at < 0 && event.key === "Enter") {
      event.preventDefault();
      rows[0]?.click();
    }
  }

  /** Pans just enough that the list does not cover the cells. */
  #keepInSight() {
    const { editing, stage } = this.#parts;
    const box = (editing.state.ghost ?? editing.state.lift)?.box;
    if (!box) return;
    stage.resize();
    const { camera } = stage;
    const { free } = camera;
    const { left, top, right, bottom } = camera.edgesOf(areaOf(box));
    const across = Math.max(0, right - free.right) + Math.min(0, left - free.left);
    const down = Math.max(0, bottom - free.bottom) + Math.min(0, top - free.top);
    if (across || down) camera.pan(across, down);
  }
}
