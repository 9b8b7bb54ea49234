import { formatInteger, formatNumber } from "../../core/format.js";
import { tr } from "../../core/sentences.js";

/**
 * @import { Cell } from "../../core/box.js"
 * @import { Shapes } from "../../view/shapes.js"
 */

/** Up to here a distance is exact enough to have decimals. */
const LONGEST_WITH_DECIMALS = 1e12;

/**
 * How far one cell is from another: along each axis, and straight from middle to middle.
 * @param {Shapes} shapes
 * @param {Cell} from
 * @param {Cell} to
 */
export function describeSpan(shapes, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const site = shapes.siteOf(from);
  const start = shapes.centreOf({ x: site, y: 0 });
  const end = shapes.centreOf({ x: site + Number(dx), y: Number(dy) });
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const distance =
    length < LONGEST_WITH_DECIMALS
      ? formatNumber(length)
      : length.toExponential(4).replace("+", "");
  return tr("Δx {dx} · Δy {dy} · distance {distance}", {
    dx: formatInteger(dx),
    dy: formatInteger(dy),
    distance,
  });
}
