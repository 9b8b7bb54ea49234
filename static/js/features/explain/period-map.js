// An oscillator's cells, each in the colour of its own period.

import { formatInteger } from "../../core/format.js";
import { tr } from "../../core/sentences.js";
import { element, svgElement } from "../../ui/dom.js";
import { edgesAround } from "../../view/shapes.js";

/**
 * @import { PeriodMap, Verdict } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Camera } from "../../view/camera.js"
 * @import { Shapes } from "../../view/shapes.js"
 * @import { Findings } from "./findings.js"
 */

const STATOR = "#8b95a5";
const FULL_PERIOD_HUE = 258;
/** The golden angle, which keeps any number of hues apart. */
const HUE_STEP = 137.5;
/** The live cells show through. */
const OPACITY_ON_THE_BOARD = 0.72;

/**
 * The map with its key, and the switch that lays it on the board.
 * @param {Parts<"stage">} parts
 * @param {Verdict} verdict
 * @param {Findings} findings
 */
export function periodMapSection({ stage }, { period_map: map }, findings) {
  if (!map) return [];
  const head = element("div", { class: "census-head" }, element("h3", {}, tr("Period map")));
  const key = map.groups.map(({ period, count }, index) =>
    element(
      "li",
      {},
      svgElement(
        "svg",
        { class: "period-colour", viewBox: "0 0 1 1", "aria-hidden": "true" },
        svgElement("path", { d: "M0 0h1v1H0z", fill: colourOf(period, index) }),
      ),
      tr("Period {period}", { period: formatInteger(String(period)) }),
      element("small", {}, count),
    ),
  );
  const body = element("div", { class: "period-map" }, element("ul", {}, ...key));
  if (map.groups[0].offsets.length) {
    const shows = element("input", { type: "checkbox" });
    shows.checked = findings.store.state.showsPeriods;
    shows.addEventListener("change", () => findings.store.set({ showsPeriods: shows.checked }));
    head.append(element("label", {}, shows, tr("Show on the board")));
    body.prepend(picture(map, stage.camera.shapes));
  }
  return [head, body];
}

/**
 * @param {CanvasRenderingContext2D} context in CSS pixels
 * @param {PeriodMap} map
 * @param {Camera} camera
 */
export function paintPeriodMap(context, map, camera) {
  const { origin, layers } = drawingOf(map, camera.shapes);
  const { x, y } = camera.pointOf(origin);
  context.save();
  context.transform(camera.cellSize, 0, 0, camera.cellSize, x, y);
  context.globalAlpha = OPACITY_ON_THE_BOARD;
  for (const { colour, path } of layers) {
    context.fillStyle = colour;
    context.fill(path);
  }
  context.restore();
}

/** @param {PeriodMap} map @param {Shapes} shapes */
function picture(map, shapes) {
  const { edges, layers } = drawingOf(map, shapes);
  const { left, top, right, bottom } = edges;
  return svgElement(
    "svg",
    { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, "aria-hidden": "true" },
    ...layers.map(({ colour, outline }) => svgElement("path", { d: outline, fill: colour })),
  );
}

/** @type {WeakMap<PeriodMap, ReturnType<typeof draw>>} */
const drawings = new WeakMap();

/** The board is painted in every frame, so the outlines are kept. @type {typeof draw} */
function drawingOf(map, shapes) {
  const kept = drawings.get(map);
  const drawing = kept?.shapes === shapes ? kept : draw(map, shapes);
  drawings.set(map, drawing);
  return drawing;
}

/**
 * The outlines of each period's cells, in cells from an origin.
 * @param {PeriodMap} map
 * @param {Shapes} shapes
 */
function draw(map, shapes) {
  const site = shapes.siteOf({ x: BigInt(map.x), y: BigInt(map.y) });
  const corners = [];
  const layers = [];
  for (const [index, { period, offsets }] of map.groups.entries()) {
    let outline = "";
    for (let at = 0; at < offsets.length; at += 2) {
      const points = shapes.cornersOf({ x: site + offsets[at], y: offsets[at + 1] });
      const { left, top, right, bottom } = edgesAround(points);
      corners.push({ x: left, y: top }, { x: right, y: bottom });
      outline += `M${points.map(({ x, y }) => `${x},${y}`).join(" ")}z`;
    }
    layers.push({ colour: colourOf(period, index), outline, path: new Path2D(outline) });
  }
  const origin = { x: BigInt(map.x) - BigInt(site), y: BigInt(map.y) };
  return { shapes, origin, edges: edgesAround(corners), layers };
}

/** @param {number} period @param {number} index among the map's periods, from the longest */
function colourOf(period, index) {
  return period === 1 ? STATOR : `hsl(${(FULL_PERIOD_HUE + index * HUE_STEP) % 360} 75% 62%)`;
}
