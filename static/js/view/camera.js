import { Signal } from "../core/store.js";
import {
  blocksTo,
  coordinate,
  coordinateText,
  moved,
  parseCoordinate,
  parseZoom,
  zoomOf,
  zoomOfRatio,
  zoomText,
} from "./numbers.js";
import { edgesAround, SQUARES, times } from "./shapes.js";

/**
 * @import { Box, Cell, Edges, Point } from "../core/box.js"
 * @import { Area, Bounds, Place } from "../core/protocol.js"
 * @import { Coordinate, Zoom } from "./numbers.js"
 */

/** Fitting comes no closer than this, so that a small pattern has room to grow. */
export const CLOSEST_FIT = 16;
/** On a large canvas the margin alone would look tight. */
const FIT_SHARE = 0.9;
/** CSS pixels that are kept clear inside the edges of what is uncovered. */
const MARGIN = 16;
const SMALL_CELL = 4;

/** What a canvas looks at: the position at its centre, and a zoom. */
export class Camera {
  x = coordinate(0n);
  y = coordinate(0n);
  zoom = zoomOf(CLOSEST_FIT);
  /** The lattice that it looks at. `x` and `y` count cells along that one's axes. */
  shapes = SQUARES;
  width = 1;
  height = 1;
  /** The part of the canvas that nothing covers. @type {Edges} */
  uncovered = { left: 0, top: 0, right: 1, bottom: 1 };
  closestFit = CLOSEST_FIT;
  /** Emitted after every change, a resize included. */
  moved = new Signal();
  /** It was sent somewhere, rather than panned. @type {Signal<"fitted" | "placed">} */
  jumped = new Signal();

  /** CSS pixels a cell. Only good for comparing: far out it loses its precision. */
  get cellSize() {
    return this.zoom.size * 2 ** -this.zoom.level;
  }

  /** @returns {Point} */
  get centre() {
    return { x: this.width / 2, y: this.height / 2 };
  }

  /** Where a pattern is to be shown: what is uncovered, less a margin. */
  get free() {
    const { left, top, right, bottom } = this.uncovered;
    const margin = Math.min(MARGIN, (right - left) / 4, (bottom - top) / 4);
    return {
      left: left + margin,
      top: top + margin,
      right: right - margin,
      bottom: bottom - margin,
      width: right - left - 2 * margin,
      height: bottom - top - 2 * margin,
    };
  }

  /** The CSS pixels along each of the lattice's axes that it takes to cover the canvas. */
  get extent() {
    const down = this.height / this.shapes.rise;
    return { across: this.width + Math.abs(this.shapes.slant) * down, down };
  }

  /** @returns {Place} */
  get place() {
    return { x: coordinateText(this.x), y: coordinateText(this.y), zoom: zoomText(this.zoom) };
  }

  /** The view as a link has it: its place, and its width and height in cells. */
  get sharedView() {
    const { level, size } = this.zoom;
    /** @param {number} pixels */
    const cells = (pixels) => coordinateText(moved(coordinate(0n), pixels / size, level));
    return { ...this.place, w: cells(this.width), h: cells(this.height) };
  }

  /** How many CSS pixels some cells take. @param {string} cells decimal text */
  pixelsOf(cells) {
    const { whole, part } = parseCoordinate(cells);
    const pixels = blocksTo(coordinate(0n, -part), whole, this.zoom.level) * this.zoom.size;
    return Math.min(pixels, Number.MAX_SAFE_INTEGER);
  }

  /** The zoom at which the canvas just holds so many cells. @param {{w: string, h: string}} cells */
  zoomThatShows({ w, h }) {
    /** @param {number} pixels @param {string} cells */
    const along = (pixels, cells) => {
      const { whole, part } = parseCoordinate(cells);
      return zoomOfRatio(BigInt(Math.round(pixels)), whole + (part || !whole ? 1n : 0n));
    };
    return farther(along(this.width, w), along(this.height, h));
  }

  /** The box of the cells in a part of the canvas, or beyond it. @param {Edges} edges @returns {Area} */
  areaIn(
    { left, top, right, bottom } = { left: 0, top: 0, right: this.width, bottom: this.height },
  ) {
    // Half a pixel in, so that a cell which only touches the edge is left out.
    const corners = [left + 0.5, right - 0.5].flatMap((x) =>
      [top + 0.5, bottom - 0.5].map((y) => this.cellAt({ x, y })),
    );
    const [xs, ys] = /** @type {const} */ (["x", "y"]).map((axis) =>
      corners.map((cell) => cell[axis]).sort((one, other) => Number(one - other)),
    );
    return [String(xs[0]), String(ys[0]), String(xs[3]), String(ys[3])];
  }

  /** @param {Point} point @returns {Cell} */
  cellAt(point) {
    const { shapes } = this;
    const { x, y } = this.positionOf(point);
    const near = { x: x.whole, y: y.whole };
    if (shapes.isSquare) return near;
    const site = shapes.siteOf(near);
    const found = shapes.cellAt(shapes.originOf({ x: site + x.part, y: y.part }));
    return { x: near.x + BigInt(found.x - site), y: near.y + BigInt(found.y) };
  }

  /** Where a cell's origin is: a square's top left corner. @param {Cell} cell @returns {Point} */
  pointOf(cell) {
    const { level, size } = this.zoom;
    const blocks = { x: blocksTo(this.x, cell.x, level), y: blocksTo(this.y, cell.y, level) };
    const { x, y } = this.shapes.originOf(blocks);
    return { x: this.width / 2 + x * size, y: this.height / 2 + y * size };
  }

  /** What lies at a point, with the parts of cells. @param {Point} point */
  positionOf(point) {
    return this.#positionAt(point.x - this.width / 2, point.y - this.height / 2);
  }

  /** The reverse of `positionOf`. @param {{x: Coordinate, y: Coordinate}} position @returns {Point} */
  pointOfPosition({ x, y }) {
    const corner = this.pointOf({ x: x.whole, y: y.whole });
    const within = this.shapes.originOf({ x: x.part, y: y.part });
    return { x: corner.x + within.x * this.cellSize, y: corner.y + within.y * this.cellSize };
  }

  /** Where a box's corners are, clockwise from its first cell. @param {Box} box */
  cornersOf({ left, top, right, bottom }) {
    return [
      { x: left, y: top },
      { x: right + 1n, y: top },
      { x: right + 1n, y: bottom + 1n },
      { x: left, y: bottom + 1n },
    ].map((cell) => this.pointOf(cell));
  }

  /** @param {number} width @param {number} height @param {Edges} uncovered */
  resize(width, height, uncovered) {
    this.uncovered = uncovered;
    this.width = width;
    this.height = height;
    this.moved.emit(undefined);
  }

  /** Looks further right and down by some CSS pixels. @param {number} right @param {number} down */
  pan(right, down) {
    this.#shift(right, down);
    this.moved.emit(undefined);
  }

  /** @param {Zoom} zoom @param {Point} anchor the point that stays where it is */
  zoomTo(zoom, anchor = this.centre) {
    const right = anchor.x - this.width / 2;
    const down = anchor.y - this.height / 2;
    this.#shift(right, down);
    this.zoom = zoom;
    this.pan(-right, -down);
  }

  /** @param {number} factor @param {Point} [anchor] */
  zoomBy(factor, anchor = this.centre) {
    this.zoomTo(zoomOf(this.zoom.size * factor, this.zoom.level), anchor);
  }

  /** Whether some of an area is in view. @param {Area} area */
  sees(area) {
    const { left, top, right, bottom } = this.edgesOf(area);
    return right > 0 && bottom > 0 && left < this.width && top < this.height;
  }

  /** Whether all of an area is in view, and uncovered. @param {Area} area */
  seesAll(area) {
    const { left, top, right, bottom } = this.edgesOf(area);
    const clear = this.uncovered;
    return left >= clear.left && top >= clear.top && right <= clear.right && bottom <= clear.bottom;
  }

  /** Where an area's edges are, in CSS pixels. @param {Area} area */
  edgesOf(area) {
    const [left, top, right, bottom] = area.map(BigInt);
    return edgesAround(this.cornersOf({ left, top, right, bottom }));
  }

  /** Like `show`, and tells listeners of the jump. @param {Parameters<Camera["show"]>} subject */
  fit(...subject) {
    this.show(...subject);
    this.jumped.emit("fitted");
  }

  /**
   * Shows all of a pattern in the free area, or the origin if it is empty.
   * @param {Bounds} bounds
   * @param {{slant: number, rise: number}} shapes for a lattice that is yet to be shown
   * @param {number} closest CSS pixels a cell
   */
  show(bounds, { slant, rise } = this.shapes, closest = this.closestFit) {
    const [left = 0n, top = 0n, right = -1n, bottom = -1n] = bounds?.map(BigInt) ?? [];
    this.x = middle(left, right + 1n);
    this.y = middle(top, bottom + 1n);
    const rows = bottom + 1n - top;
    const wide = right + 1n - left + times(rows, Math.abs(slant));
    const tall = times(rows, rise);
    const { free } = this;
    const across = zoomToFit(wide, Math.min(free.width, FIT_SHARE * this.width), closest);
    const down = zoomToFit(tall, Math.min(free.height, FIT_SHARE * this.height), closest);
    this.zoom = farther(across, down);

    const { level, size } = this.zoom;
    const [width, height] = [wide, tall].map(
      (cells) => blocksTo(coordinate(0n), cells, level) * size,
    );
    const { x, y } = this.offsetToFree(width, height);
    const rowsUp = y / size / rise;
    this.x = moved(this.x, slant * rowsUp - x / size, level);
    this.y = moved(this.y, -rowsUp, level);
    this.moved.emit(undefined);
  }

  /**
   * How far from the canvas's centre something of this size belongs. It stays at the centre if it
   * is clear there, so that a notice which comes and goes does not move a small pattern.
   * @param {number} width
   * @param {number} height
   * @returns {Point}
   */
  offsetToFree(width, height) {
    const { free, centre } = this;
    /** @param {number} middle @param {number} length @param {number} from @param {number} to */
    const offset = (middle, length, from, to) =>
      middle - length / 2 >= from && middle + length / 2 <= to
        ? 0
        : Math.round((from + to) / 2 - middle);
    return {
      x: offset(centre.x, width, free.left, free.right),
      y: offset(centre.y, height, free.top, free.bottom),
    };
  }

  /**
   * Takes on the parts of a place that are given.
   * @param {{[Key in keyof Place]?: string | null}} place
   */
  goTo({ x, y, zoom }) {
    if (x) this.x = parseCoordinate(x);
    if (y) this.y = parseCoordinate(y);
    this.zoomTo(zoom ? parseZoom(zoom) : this.zoom);
    if (y) this.jumped.emit("placed");
  }

  /** @param {number} right @param {number} down */
  #shift(right, down) {
    Object.assign(this, this.#positionAt(right, down));
  }

  /** What lies some CSS pixels from the centre. @param {number} right @param {number} down */
  #positionAt(right, down) {
    const { level, size } = this.zoom;
    const blocks = this.shapes.offsetOf({ x: right / size, y: down / size });
    return { x: moved(this.x, blocks.x, level), y: moved(this.y, blocks.y, level) };
  }
}

/** @param {Zoom} one @param {Zoom} other */
function farther(one, other) {
  return (one.level - other.level || other.size - one.size) > 0 ? one : other;
}

/** @param {bigint} from @param {bigint} to */
function middle(from, to) {
  return coordinate((from + to) >> 1n, Number((from + to) & 1n) / 2);
}

/**
 * Where cells can be told apart they get a whole number of pixels, which looks even.
 * @param {bigint} cells
 * @param {number} pixels
 * @param {number} closest
 */
function zoomToFit(cells, pixels, closest) {
  if (cells === 0n) return zoomOf(CLOSEST_FIT);
  const { level, size } = zoomOfRatio(BigInt(Math.round(pixels) || 1), cells);
  // Small cells count the screen's own pixels, or rounding could waste half of a phone's width.
  const ratio = size < SMALL_CELL ? Math.max(1, Math.floor(devicePixelRatio)) : 1;
  return level > 0 ? { level, size } : zoomOf(Math.min(Math.floor(size * ratio) / ratio, closest));
}
