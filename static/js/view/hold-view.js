// Shows on a small canvas what was seen on a larger one.

import { overlap, sizeOf } from "./free-area.js";
import { zoomOf } from "./numbers.js";

/**
 * @import { Edges, Point } from "../core/box.js"
 * @import { Bounds } from "../core/protocol.js"
 * @import { Camera } from "./camera.js"
 *
 * @typedef {{width: number, height: number}} Size in CSS pixels
 */

/** Above so many pixels a cell, rounding the zoom down to look even costs little room. */
const LEAST_TO_ROUND = 3;

/** As a share of the free area. Next to a bar, a pattern is better partly covered than a dot. */
const LEAST_ROOM = 0.25;

/**
 * Where a canvas of another size would have its edges, with the same centre and zoom.
 * @param {Camera} camera
 * @param {Size} size
 * @returns {Edges}
 */
export function edgesOfCanvas({ centre: { x, y } }, { width, height }) {
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}

/**
 * Zooms out until the free area holds the part of a pattern that a canvas of another size would
 * show. A canvas that is at least as large keeps the view.
 * @param {Camera} camera
 * @param {Size} other
 * @param {Bounds} bounds
 * @param {Point} anchor the point that stays where it is
 */
export function holdView(camera, other, bounds, anchor) {
  const seen = bounds && overlap(camera.edgesOf(bounds), edgesOfCanvas(camera, other));
  if (!seen || !(sizeOf(seen) > 0)) return;
  const { free } = camera;
  const isNarrower = camera.width < other.width - 1;
  const isShorter = camera.height < other.height - 1;
  if (!isNarrower && !isShorter) return;
  const factor = Math.min(
    shrinkage(anchor.x - free.left, anchor.x - seen.left, free.width),
    shrinkage(free.right - anchor.x, seen.right - anchor.x, free.width),
    shrinkage(anchor.y - free.top, anchor.y - seen.top, free.height),
    shrinkage(free.bottom - anchor.y, seen.bottom - anchor.y, free.height),
  );
  if (factor === 1) return;
  const size = camera.zoom.size * factor;
  camera.zoomTo(zoomOf(size > LEAST_TO_ROUND ? Math.floor(size) : size, camera.zoom.level), anchor);
}

/**
 * The factor that brings a distance within the room.
 * @param {number} room
 * @param {number} distance
 * @param {number} side the free area's, along the same axis
 */
function shrinkage(room, distance, side) {
  const allowed = Math.max(room, LEAST_ROOM * side);
  return room > 0 && distance > allowed ? allowed / distance : 1;
}
