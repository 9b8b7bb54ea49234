/**
 * @import { Edges } from "../../core/box.js"
 * @import { Group } from "../../core/protocol.js"
 * @import { Theme } from "../../view/render/palette.js"
 *
 * @typedef {Edges & {group: Group}} Seen an object on screen, in CSS pixels
 */

const LINE = 14;
const GAP = 3;
/** With more objects than this in view, only the rarer kinds are named. */
const MOST_LABELS = 120;
const MOST_OBJECTS = 2500;
const LEAST_RING = 14;

/**
 * Rings objects, large enough to be found at any zoom.
 * @param {CanvasRenderingContext2D} context
 * @param {Seen[]} objects
 * @param {Theme} theme
 */
export function paintRings(context, objects, theme) {
  context.beginPath();
  for (const { left, top, right, bottom } of objects.map(ringOf)) {
    context.roundRect(left, top, right - left, bottom - top, 6);
  }
  context.fillStyle = theme.cursor;
  context.strokeStyle = theme.cursor;
  context.lineWidth = 2;
  context.stroke();
  context.globalAlpha = 0.15;
  context.fill();
  context.globalAlpha = 1;
}

/** @param {Seen} object @returns {Seen} */
export function ringOf({ group, left, top, right, bottom }) {
  const [dx, dy] = [right - left, bottom - top].map((side) => Math.max(4, (LEAST_RING - side) / 2));
  return { group, left: left - dx, top: top - dy, right: right + dx, bottom: bottom + dy };
}

/**
 * Writes each object's name above or below it, where that covers no other object or name.
 * @param {CanvasRenderingContext2D} context
 * @param {Seen[]} objects
 * @param {string} colour
 * @param {Theme} theme
 * @param {(box: Edges) => boolean} isFree whether there is nothing else in a place
 */
export function paintLabels(context, objects, colour, theme, isFree) {
  if (objects.length > MOST_OBJECTS) return;
  Object.assign(context, {
    font: "500 12px Inter, system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
    lineJoin: "round",
    lineWidth: 3,
    strokeStyle: theme.empty,
    fillStyle: colour,
  });
  /** @type {Edges[]} */
  const taken = [...objects];
  for (const { group, left, top, right, bottom } of rarestFirst(objects)) {
    const [x, half] = [(left + right) / 2, context.measureText(group.name).width / 2 + GAP];
    const place = [top - GAP - LINE, bottom + GAP]
      .map((y) => ({ left: x - half, top: y, right: x + half, bottom: y + LINE }))
      .find((box) => box.top >= 0 && !taken.some((other) => overlap(box, other)) && isFree(box));
    if (!place) continue;
    taken.push(place);
    context.strokeText(group.name, x, place.top + LINE / 2);
    context.fillText(group.name, x, place.top + LINE / 2);
  }
}

/**
 * Whole kinds, for as long as there is room, so that names do not flicker.
 * @param {Seen[]} objects
 */
function rarestFirst(objects) {
  /** @type {Map<string, Seen[]>} */
  const kinds = new Map();
  for (const object of objects) {
    const kind = kinds.get(object.group.name) ?? [];
    kinds.set(object.group.name, kind);
    kind.push(object);
  }
  return [...kinds.values()]
    .sort((one, other) => one.length - other.length)
    .reduce((all, kind) => (all.length + kind.length > MOST_LABELS ? all : all.concat(kind)), []);
}

/** @param {Edges} one @param {Edges} other */
function overlap(one, other) {
  const across = one.left < other.right && other.left < one.right;
  return across && one.top < other.bottom && other.top < one.bottom;
}
