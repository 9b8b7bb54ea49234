import { tr } from "../../core/sentences.js";
import { coordinate } from "../../view/numbers.js";

/**
 * @import { Camera } from "../../view/camera.js"
 * @import { PaintInput, Subject } from "../../view/kind.js"
 */

/** In CSS pixels. The free area keeps so much under the present row, for its words. */
const ROOM_BELOW = 36;
const MOST_SHARE_BELOW = 0.15;
const TALL_SCREEN = 1400;
const LEAST_FOR_WORDS = 40;
/** Fitting takes in all of a ring up to this length. */
const LONGEST_FITTED_RING = 2048;

/**
 * Shows a whole row near the bottom, under as much of its past as it is wide.
 * @param {Camera} camera
 * @param {Subject} subject
 */
export function fitLine(camera, { bounds, grid: ring, past, closest }) {
  const isWhole = ring && ring.width <= LONGEST_FITTED_RING;
  const [left, , right] = (isWhole ? ring.bounds : bounds) ?? ["0", "0", "0"];
  const width = BigInt(right) - BigInt(left);
  const rows = isWhole ? 0n : past < width ? past : width;
  // A sixth more, as the past has only the room above the present.
  camera.fit([left, String(-rows - rows / 6n), right, "0"], undefined, closest);
  lowerPresent(camera);
}

/** Puts the present row near the bottom. @param {Camera} camera */
export function lowerPresent(camera) {
  camera.y = coordinate(1n);
  camera.pan(0, Math.round(roomBelow(camera) - camera.height / 2));
}

/** Whether the present is out of sight, but would show on a tall screen. @param {Camera} camera */
export function isCutOff(camera) {
  const { y } = camera.pointOf({ x: 0n, y: 1n });
  return y > camera.height && y - camera.centre.y < TALL_SCREEN / 2;
}

/** @param {Camera} camera */
function roomBelow({ height, free }) {
  return height - free.bottom + Math.min(ROOM_BELOW, MOST_SHARE_BELOW * height);
}

/** The present row if it is in view, so that zooming keeps it there. @param {Camera} camera */
export function zoomAnchor(camera) {
  const { y } = camera.pointOf({ x: 0n, y: 1n });
  return y > 0 && y < camera.height ? { x: camera.centre.x, y } : camera.centre;
}

/** When a panel takes room from the board, it is the past that gives way. @param {Camera} camera */
export function keepPresentOnResize(camera) {
  let { height } = camera;
  let room = roomBelow(camera);
  return camera.moved.listen(() => {
    const [heightBefore, roomBefore] = [height, room];
    [height, room] = [camera.height, roomBelow(camera)];
    if (height === heightBefore) return;
    camera.pan(0, Math.round(room - roomBefore + (heightBefore - height) / 2));
  });
}

/**
 * Shades all that is neither past nor present, and outlines the present row.
 * @param {CanvasRenderingContext2D} context
 * @param {PaintInput} input
 */
export function paintPresent(context, { camera, renderer }) {
  const { canvas } = context;
  const { rule, theme } = renderer;
  const edges = camera.edgesOf(rule?.box ?? ["0", "0", "0", "0"]);
  const ratio = canvas.width / camera.width;
  /** @param {number} place @param {number} length */
  const pixel = (place, length) => Math.round(Math.max(-8, Math.min(place * ratio, length + 8)));
  const [left, right] = rule?.grid
    ? [edges.left, edges.right].map((x) => pixel(x, canvas.width))
    : [-8, canvas.width + 8];
  const top = pixel(edges.top, canvas.height);
  const bottom = Math.max(top + 1, pixel(edges.bottom, canvas.height));
  const line = Math.round(2 * ratio);

  context.save();
  context.fillStyle = theme.grid;
  context.beginPath();
  context.rect(0, 0, canvas.width, canvas.height);
  context.rect(left, 0, right - left, bottom);
  context.fill("evenodd");
  context.fillStyle = theme.cursor;
  context.fillRect(left, bottom, right - left, line);
  // Far out, a second line would hide the latest generations.
  if (camera.cellSize >= 4) context.fillRect(left, top, right - left, line / 2);
  if (canvas.height - bottom >= LEAST_FOR_WORDS * ratio) {
    const middle = (Math.max(0, left) + Math.min(right, canvas.width)) / 2;
    context.font = `500 ${12 * ratio}px Inter, system-ui, sans-serif`;
    context.textAlign = "center";
    const words = rule?.grid
      ? tr("This row is now, and its ends are joined")
      : tr("This row is now");
    context.fillText(`↑ ${words}`, middle, bottom + 18 * ratio);
  }
  context.restore();
}
