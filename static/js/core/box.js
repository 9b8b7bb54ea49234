// Rectangles of cells, exact at any size.

import { formatInteger } from "./format.js";

/**
 * @typedef {{x: bigint, y: bigint}} Cell
 * @typedef {{x: number, y: number}} Point CSS pixels from a canvas's top left corner
 * @typedef {{left: number, top: number, right: number, bottom: number}} Edges of a rectangle on screen
 * @typedef {{left: bigint, top: bigint, right: bigint, bottom: bigint}} Box inclusive
 * @typedef {"none" | "clockwise" | "anticlockwise" | "flip-x" | "flip-y"} Turn
 */

/** The box with these opposite corners. @param {Cell} one @param {Cell} other @returns {Box} */
export function boxBetween(one, other) {
  const [left, right] = one.x < other.x ? [one.x, other.x] : [other.x, one.x];
  const [top, bottom] = one.y < other.y ? [one.y, other.y] : [other.y, one.y];
  return { left, top, right, bottom };
}

/** @param {string[]} area as the server writes it @returns {Box} */
export function boxOf(area) {
  const [left, top, right, bottom] = area.map(BigInt);
  return { left, top, right, bottom };
}

/** As the server reads it. @param {Box} box @returns {[string, string, string, string]} */
export function areaOf({ left, top, right, bottom }) {
  return [String(left), String(top), String(right), String(bottom)];
}

/** @param {Box} box */
export function sizeOf({ left, top, right, bottom }) {
  return { width: right - left + 1n, height: bottom - top + 1n };
}

/** @param {Cell} corner the top left @param {bigint} width @param {bigint} height @returns {Box} */
export function boxAt({ x, y }, width, height) {
  return { left: x, top: y, right: x + width - 1n, bottom: y + height - 1n };
}

/** @param {Box} box @param {Cell} cell */
export function contains({ left, top, right, bottom }, { x, y }) {
  return left <= x && x <= right && top <= y && y <= bottom;
}

/** @param {Box} box @param {bigint} dx @param {bigint} dy @returns {Box} */
export function shifted({ left, top, right, bottom }, dx, dy) {
  return { left: left + dx, top: top + dy, right: right + dx, bottom: bottom + dy };
}

/** The middle cell, or the one above and left of the middle. @param {Box} box @returns {Cell} */
export function middleOf({ left, top, right, bottom }) {
  return { x: (left + right) >> 1n, y: (top + bottom) >> 1n };
}

/** @param {Box} box @param {Cell} cell */
export function centredOn(box, cell) {
  const middle = middleOf(box);
  return shifted(box, cell.x - middle.x, cell.y - middle.y);
}

/**
 * The box after a quarter turn. Its middle cell stays, so repeated turns do not make it wander.
 * @param {Box} box
 */
export function quarterTurned(box) {
  const { width, height } = sizeOf(box);
  return centredOn(boxAt({ x: 0n, y: 0n }, height, width), middleOf(box));
}

/** @param {Box} box @param {Cell} cell @returns {Cell} */
export function farthestCorner({ left, top, right, bottom }, { x, y }) {
  return { x: 2n * x < left + right ? right : left, y: 2n * y < top + bottom ? bottom : top };
}

/** Such as "1,024 × 8". @param {Box} box */
export function describeSize(box) {
  const { width, height } = sizeOf(box);
  return `${formatInteger(width)} × ${formatInteger(height)}`;
}

/** @param {bigint} value @param {bigint} least @param {bigint} most */
export function within(value, least, most) {
  if (value < least) return least;
  if (value > most) return most;
  return value;
}

/** The box's cell that is nearest to one. @param {Box} box @param {Cell} cell @returns {Cell} */
export function nearestIn({ left, top, right, bottom }, { x, y }) {
  return { x: within(x, left, right), y: within(y, top, bottom) };
}

/** @param {Box} outer @param {Box} inner */
export function encloses(outer, { left, top, right, bottom }) {
  return contains(outer, { x: left, y: top }) && contains(outer, { x: right, y: bottom });
}

/** The smallest box around both. @param {Box} one @param {Box} other @returns {Box} */
export function union(one, other) {
  const near = boxBetween({ x: one.left, y: one.top }, { x: other.left, y: other.top });
  const far = boxBetween({ x: one.right, y: one.bottom }, { x: other.right, y: other.bottom });
  return { left: near.left, top: near.top, right: far.right, bottom: far.bottom };
}

/** @param {Box} one @param {Box} other @returns {Box | null} */
export function intersection(one, other) {
  const near = nearestIn(one, { x: other.left, y: other.top });
  const far = nearestIn(one, { x: other.right, y: other.bottom });
  return contains(other, near) ? boxBetween(near, far) : null;
}

/**
 * The nearest cell, up and to the left, whose x and y are both `phase` more than a multiple of `side`.
 * @param {Cell} cell
 * @param {number} side
 * @returns {Cell}
 */
export function onBlocks(cell, side, phase = 0n) {
  const step = BigInt(side);
  const [x, y] = [cell.x, cell.y].map((at) => at - ((((at - phase) % step) + step) % step));
  return { x, y };
}

/** The smallest box around some, or null if there are none. @param {(Box | null)[]} boxes */
export function unionOf(boxes) {
  return boxes.reduce((one, other) => {
    if (!one || !other) return one ?? other;
    const near = boxBetween({ x: one.left, y: one.top }, { x: other.left, y: other.top });
    const far = boxBetween({ x: one.right, y: one.bottom }, { x: other.right, y: other.bottom });
    return { left: near.left, top: near.top, right: far.right, bottom: far.bottom };
  }, null);
}
