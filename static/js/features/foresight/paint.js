// Lanes and the picture of a result. Both seem to lie under the live cells.

import { moved } from "./bands.js";

/**
 * @import { Point } from "../../core/box.js"
 * @import { Afterimage } from "../../core/protocol.js"
 * @import { Camera } from "../../view/camera.js"
 * @import { Theme } from "../../view/render/palette.js"
 * @import { Band } from "./bands.js"
 */

const PIXELS_BETWEEN_ARROWS = 72;
const LONGEST_ARROW = 6;
/** In CSS pixels a cell. Smaller cells have no room for an outline. */
const LEAST_FOR_OUTLINES = 6;

/**
 * @param {CanvasRenderingContext2D} context in CSS pixels
 * @param {Band[]} bands
 * @param {string} colour
 * @param {Theme} theme
 */
export function paintBands(context, bands, colour, theme) {
  context.save();
  goUnderCells(context, theme);
  context.fillStyle = tint(colour, 10, theme);
  context.strokeStyle = tint(colour, 45, theme);
  context.lineWidth = 1;
  for (const { from, along, aside, length, hidden } of bands) {
    const ends = [from, moved(from, along, length)];
    const [left, right] = [-1, 1].map((side) => ends.map((end) => moved(end, aside, side)));
    context.beginPath();
    trace(context, [...left, ...right.toReversed()]);
    context.fill();

    context.beginPath();
    trace(context, left);
    trace(context, right);
    context.setLineDash([4, 4]);
    context.lineDashOffset = hidden % 8;
    context.stroke();
    context.setLineDash([]);

    const size = Math.min(LONGEST_ARROW, Math.hypot(aside.x, aside.y));
    const across = { x: -along.y, y: along.x };
    const first = PIXELS_BETWEEN_ARROWS - (hidden % PIXELS_BETWEEN_ARROWS);
    context.beginPath();
    for (let at = first; at < length; at += PIXELS_BETWEEN_ARROWS) {
      const [tip, tail] = [moved(from, along, at), moved(from, along, at - size)];
      trace(context, [moved(tail, across, -size), tip, moved(tail, across, size)]);
    }
    context.stroke();
  }
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context in CSS pixels
 * @param {Afterimage} picture
 * @param {Camera} camera
 * @param {Theme} theme
 */
export function paintAfterimage(context, { x, y, runs }, camera, theme) {
  const { shapes, cellSize } = camera;
  const site = shapes.siteOf({ x: BigInt(x), y: BigInt(y) });
  const corner = camera.pointOf({ x: BigInt(x) - BigInt(site), y: BigInt(y) });
  const hasOutlines = cellSize >= LEAST_FOR_OUTLINES;
  const reach = 2 * cellSize;
  context.save();
  context.beginPath();
  for (let at = 0; at < runs.length; at += 3) {
    const [first, row, length] = runs.slice(at, at + 3);
    for (let column = site + first; column < site + first + length; column++) {
      const cell = { x: column, y: row };
      const origin = moved(corner, shapes.originOf(cell), cellSize);
      const isInView =
        Math.min(origin.x, origin.y, camera.width - origin.x, camera.height - origin.y) > -reach;
      if (!isInView) continue;
      if (!hasOutlines) {
        context.rect(origin.x, origin.y, Math.max(1, cellSize), Math.max(1, cellSize));
        continue;
      }
      // A little inside the cell, so that it shows on one that is alive now as well.
      const centre = shapes.centreOf(cell);
      const inset = shapes
        .cornersOf(cell)
        .map((point) => moved(centre, moved(point, centre, -1), 0.76));
      trace(
        context,
        inset.map((point) => moved(corner, point, cellSize)),
      );
      context.closePath();
    }
  }
  if (hasOutlines) {
    context.strokeStyle = theme.young;
    context.globalAlpha = 0.55;
    context.stroke();
    context.globalAlpha = 1;
  }
  goUnderCells(context, theme);
  context.fillStyle = tint(theme.young, hasOutlines ? 18 : 45, theme);
  context.fill();
  context.restore();
}

/** From now on only what is nearly the background is painted over. @param {CanvasRenderingContext2D} context @param {Theme} theme */
function goUnderCells(context, { empty, alive }) {
  // Colours are #rrggbb, and the two are far apart.
  context.globalCompositeOperation = empty < alive ? "lighten" : "darken";
}

/** @param {string} colour @param {number} percent @param {Theme} theme */
function tint(colour, percent, { empty }) {
  return `color-mix(in srgb, ${colour} ${percent}%, ${empty})`;
}

/** @param {CanvasRenderingContext2D} context @param {Point[]} points */
function trace(context, [first, ...others]) {
  context.moveTo(first.x, first.y);
  for (const { x, y } of others) context.lineTo(x, y);
}
