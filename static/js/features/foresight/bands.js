// Where lanes lie on the screen.

/**
 * @import { Cell, Point } from "../../core/box.js"
 * @import { Lane } from "../../core/protocol.js"
 * @import { Camera } from "../../view/camera.js"
 *
 * @typedef {object} Band the part of a lane that is in view, in CSS pixels
 * @property {Lane} lane
 * @property {Point} from the middle of one end
 * @property {Point} along a pixel's step towards the other
 * @property {Point} aside from the middle to one edge
 * @property {number} length
 * @property {number} hidden how much of the lane comes before `from`
 */

/** A lane stays in sight however far out the view is. */
const LEAST_WIDTH = 3;

/**
 * @param {Lane[]} lanes
 * @param {Camera} camera
 * @param {Cell} origin what their places count from
 * @returns {Band[]}
 */
export function bandsOf(lanes, camera, origin = { x: 0n, y: 0n }) {
  /** @param {number} x @param {number} y cells */
  const inPixels = (x, y) => scaled(camera.shapes.originOf({ x, y }), camera.cellSize);
  return lanes.flatMap((lane) => {
    const corner = camera.pointOf({ x: origin.x + BigInt(lane.x), y: origin.y + BigInt(lane.y) });
    const start = moved(corner, inPixels(...lane.start));
    const { x, y } = scaled({ x: lane.dx, y: lane.dy }, 1 / Math.hypot(lane.dx, lane.dy));
    const step = inPixels(x, y);
    const pixels = Math.hypot(step.x, step.y);
    const along = scaled(step, 1 / pixels);
    const half = Math.max(lane.width, LEAST_WIDTH / pixels) / 2;
    const aside = inPixels(-y * half, x * half);

    // Only what is within the view's circle is drawn, as a canvas is slow with endless lines.
    const radius = Math.hypot(camera.width, camera.height) / 2 + half * pixels;
    const toCentre = moved(camera.centre, start, -1);
    const nearest = dot(toCentre, along);
    const hidden = Math.max(0, nearest - radius);
    const length = Math.min((lane.length ?? Infinity) * pixels, nearest + radius) - hidden;
    const isInView = Math.abs(cross(toCentre, along)) < radius && length > 0;
    return isInView
      ? [{ lane, from: moved(start, along, hidden), along, aside, length, hidden }]
      : [];
  });
}

/** How far along a band a point is nearest, and how far from it. @param {Band} band @param {Point} point */
export function nearestOn({ from, along, length }, point) {
  const at = Math.min(length, Math.max(0, dot(moved(point, from, -1), along)));
  const { x, y } = moved(point, moved(from, along, at), -1);
  return { at, distance: Math.hypot(x, y) };
}

/** @param {Point} point @param {Point} step @returns {Point} */
export function moved(point, step, times = 1) {
  return { x: point.x + step.x * times, y: point.y + step.y * times };
}

/** @param {Point} step @param {number} factor @returns {Point} */
function scaled({ x, y }, factor) {
  return { x: x * factor, y: y * factor };
}

/** @param {Point} one @param {Point} other */
function dot(one, other) {
  return one.x * other.x + one.y * other.y;
}

/** @param {Point} one @param {Point} other */
function cross(one, other) {
  return one.x * other.y - one.y * other.x;
}
