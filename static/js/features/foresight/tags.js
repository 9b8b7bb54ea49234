import { areaOf } from "../../core/box.js";
import { describeCoordinates } from "../../editor/coordinates.js";
import { element, setText } from "../../ui/dom.js";
import { overlap, sizeOf } from "../../view/free-area.js";
import { moved, nearestOn } from "./bands.js";
import { chipFor, describeLane } from "./words.js";

/**
 * @import { Edges, Point } from "../../core/box.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Band } from "./bands.js"
 * @import { Questions } from "./questions.js"
 */

const GAP = 8;
/** Where a lane's name is tried, in pixels from its point nearest to the floating cells. */
const LANE_NAME_OFFSETS = [-130, -190, -80, 130, 190, -260, 260];
/** In pixels from a lane's beginning. Any nearer, its name would cover the gun. */
const CLEAR_OF_THE_SOURCE = 60;

/** What is written beside floating cells: the chip, their position, and the nearest lane's name. */
export class Tags {
  #parts;
  #questions;
  #title = element("strong");
  #detail = element("span");
  #moment = element("span");
  #chip = element(
    "div",
    { class: "foresight-chip", "data-testid": "foresight", "aria-atomic": "true", hidden: "" },
    this.#title,
    this.#detail,
    this.#moment,
  );
  #position = tag("foresight-position figure", "floating-position");
  #lane = tag("foresight-lane", "lane");

  /** @param {Parts<"board" | "stage" | "editing">} parts @param {Questions} questions */
  constructor(parts, questions) {
    this.#parts = parts;
    this.#questions = questions;
    parts.stage.canvas.after(this.#lane, this.#position, this.#chip);
  }

  /** Brings the chip's words up to date. */
  write() {
    const { state } = this.#parts.board.store;
    const chip = this.#chip;
    chip.hidden = !this.#questions.edit;
    const { status, title, detail = "", moment = "" } = chipFor(this.#questions, state);
    // It keeps its size between two answers, or it would flash at every nudge.
    if (status !== chip.dataset.status) {
      const keeps = status === "looking" && !chip.hidden;
      chip.style.minWidth = keeps ? `${chip.offsetWidth}px` : "";
      chip.style.minHeight = keeps ? `${chip.offsetHeight}px` : "";
    }
    chip.dataset.status = status;
    chip.ariaBusy = String(status === "looking");
    // A running board would never stop talking.
    chip.ariaLive = state.playing ? "off" : "polite";
    setText(this.#title, title);
    setText(this.#detail, detail);
    setText(this.#moment, moment);
  }

  /** Lays the tags out around the floating cells. @param {Band[]} bands the board's */
  place(bands) {
    const { stage, editing } = this.#parts;
    const box = (editing.state.ghost ?? editing.state.lift)?.box;
    const words = box ? describeCoordinates(this.#parts, { x: box.left, y: box.top }) : [];
    this.#position.hidden = !box || !words.length || !stage.camera.sees(areaOf(box));
    this.#lane.hidden = true;
    if (!box) return;
    setText(this.#position, words.join(", "));

    const { left, top, right, bottom } = stage.camera.edgesOf(areaOf(box));
    const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
    /** @param {Band} band */
    const distanceTo = (band) => nearestOn(band, middle).distance;
    const band = bands.toSorted((one, other) => distanceTo(one) - distanceTo(other)).at(0);
    const taken = [{ left, top, right, bottom }];
    // The two corners that a diagonal lane does not cross come first.
    const rises = band ? band.along.x * band.along.y < 0 : false;
    const [east, west] = [right + GAP, left - GAP];
    const [north, south] = [top - GAP, bottom + GAP];
    /** @type {Anchor[]} */
    const corners = [
      { x: rises ? west : east, y: north, side: rises ? -1 : 1, above: true },
      { x: rises ? east : west, y: south, side: rises ? 1 : -1, above: false },
      { x: rises ? east : west, y: north, side: rises ? 1 : -1, above: true },
      { x: rises ? west : east, y: south, side: rises ? -1 : 1, above: false },
    ];
    const { free } = stage.camera;
    put(this.#chip, corners.slice(0, 2), taken, free);
    put(this.#position, [...corners.slice(1), corners[0]], taken, free);
    if (!band) return;
    setText(this.#lane, describeLane(band.lane));
    this.#lane.hidden = false;
    this.#lane.hidden = !put(this.#lane, besideBand(band, middle), taken, free, { strays: false });
  }
}

/** @typedef {Point & {side: number, above: boolean}} Anchor a tag's corner, and which way it extends */

/** @param {Band} band @param {Point} near @returns {Anchor[]} */
function besideBand(band, near) {
  const { at } = nearestOn(band, near);
  const distances = LANE_NAME_OFFSETS.map((offset) => Math.max(0, at) + offset);
  const clear = distances.filter((distance) => distance >= CLEAR_OF_THE_SOURCE);
  return [1, -1].flatMap((edge) =>
    clear.map((wanted) => {
      const distance = Math.min(band.length, wanted);
      const upwards = band.aside.y > 0 ? -edge : edge;
      const aside = moved({ x: 0, y: 0 }, band.aside, upwards);
      const point = moved(moved(band.from, band.along, distance), aside, 1.2);
      return { ...point, side: aside.x < 0 ? -1 : 1, above: aside.y < 0 };
    }),
  );
}

/**
 * Moves a tag to the first anchor at which it is in the room and covers nothing that is taken.
 * Failing that, one that `strays` is pushed into the room. Says whether it has a place.
 * @param {HTMLElement} shown
 * @param {Anchor[]} anchors
 * @param {Edges[]} taken its place is added
 * @param {Edges} room
 */
function put(shown, anchors, taken, room, { strays = true } = {}) {
  if (shown.hidden) return false;
  const { offsetWidth: width, offsetHeight: height } = shown;
  /** @param {number} left @param {number} top */
  const at = (left, top) => ({ left, top, right: left + width, bottom: top + height });
  const wanted = anchors.map(({ x, y, side, above }) =>
    at(side < 0 ? x - width : x, above ? y - height : y),
  );
  const pushed = wanted.map(({ left, top }) =>
    at(
      Math.max(room.left, Math.min(left, room.right - width)),
      Math.max(room.top, Math.min(top, room.bottom - height)),
    ),
  );
  const fitting = pushed.filter(
    ({ left, top }, n) => left === wanted[n].left && top === wanted[n].top,
  );
  /** @param {Edges} place */
  const isClear = (place) => taken.every((other) => !sizeOf(overlap(place, other)));
  const place = fitting.find(isClear) ?? (strays ? (pushed.find(isClear) ?? pushed[0]) : null);
  if (!place) return false;
  shown.style.translate = `${Math.round(place.left)}px ${Math.round(place.top)}px`;
  taken.push(place);
  return true;
}

/** @param {string} classes @param {string} id */
function tag(classes, id) {
  return element("p", { class: classes, "data-testid": id, hidden: "" });
}
