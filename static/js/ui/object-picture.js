import { edgesAround, SQUARES } from "../view/shapes.js";
import { svgElement } from "./dom.js";

/** @import { Shapes } from "../view/shapes.js" */

/** A picture is at least this many cells a side, so that small objects share one scale. */
const LEAST_CELLS = 5;

/**
 * The small picture of an object in a list.
 * @param {number[][]} rows of states
 * @param {Shapes} lattice
 * @param {string[] | null} colours of the states from 1 on; null leaves it to the style sheet
 */
export function objectPicture(rows, lattice, colours = null) {
  // The rows do not say at which site they begin.
  const shapes = lattice.sites === 1 ? lattice : SQUARES;
  const cells = rows.flatMap((row, y) => row.flatMap((state, x) => (state ? [{ x, y }] : [])));
  const { left, top, right, bottom } = edgesAround(cells.flatMap((cell) => shapes.cornersOf(cell)));
  const side = Math.max(LEAST_CELLS, right - left, bottom - top);
  const size = side > 10 ? 1 : 0.88;
  /** @type {Map<string | undefined, string>} */
  const outlinesByColour = new Map();
  for (const cell of cells) {
    const centre = shapes.centreOf(cell);
    const corners = shapes
      .cornersOf(cell)
      .map(({ x, y }) => [centre.x + size * (x - centre.x), centre.y + size * (y - centre.y)]);
    const colour = colours?.[rows[cell.y][cell.x] - 1];
    outlinesByColour.set(colour, `${outlinesByColour.get(colour) ?? ""}M${corners.join(" ")}z`);
  }
  const viewBox = `${(left + right - side) / 2} ${(top + bottom - side) / 2} ${side} ${side}`;
  const paths = [...outlinesByColour].map(([fill, d]) =>
    svgElement("path", fill ? { d, fill } : { d }),
  );
  return svgElement("svg", { viewBox, "aria-hidden": "true" }, ...paths);
}
