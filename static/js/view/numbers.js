// Positions and zooms that stay exact, and finite, in a world of any size.

import { Problem } from "../core/protocol.js";
import { tr } from "../core/sentences.js";

/**
 * @typedef {{whole: bigint, part: number}} Coordinate cells, as an integer plus a part in [0, 1)
 * @typedef {{level: number, size: number}} Zoom a block 2^level cells wide is `size` CSS pixels
 *   wide. `size` is at least 1, and under 2 unless `level` is 0
 */

export const CLOSEST_ZOOM = 64;
const FARTHEST_LEVEL = 1024;
/** Far out, distances are kept to 2^-24 of a block: the rest could never be seen. */
const FINE_BITS = 24;
const LARGEST_EXPONENT = 10_000;

/** @param {bigint} whole @param {number} cells @returns {Coordinate} */
export function coordinate(whole, cells = 0) {
  const carry = Math.floor(cells);
  return { whole: whole + BigInt(carry), part: cells - carry };
}

/**
 * `from`, moved by some blocks of 2^level cells.
 * @param {Coordinate} from
 * @param {number} blocks
 * @param {number} level
 */
export function moved(from, blocks, level) {
  if (level <= FINE_BITS) return coordinate(from.whole, from.part + blocks * 2 ** level);
  const cells = BigInt(Math.round(blocks * 2 ** FINE_BITS)) << BigInt(level - FINE_BITS);
  return coordinate(from.whole + cells, from.part);
}

/**
 * How many blocks of 2^level cells lie between `from` and a cell.
 * @param {Coordinate} from
 * @param {bigint} cell
 * @param {number} level
 */
export function blocksTo(from, cell, level) {
  const cells = cell - from.whole;
  if (level <= FINE_BITS) return (Number(cells) - from.part) / 2 ** level;
  return Number(cells >> BigInt(level - FINE_BITS)) / 2 ** FINE_BITS;
}

/**
 * The allowed zoom nearest to `size` pixels for 2^level cells.
 * @param {number} size
 * @param {number} level
 * @returns {Zoom}
 */
export function zoomOf(size, level = 0) {
  const doublings = Math.min(level, Math.floor(Math.log2(size)));
  if (level - doublings > FARTHEST_LEVEL) return { level: FARTHEST_LEVEL, size: 1 };
  return { level: level - doublings, size: Math.min(size / 2 ** doublings, CLOSEST_ZOOM) };
}

/**
 * The zoom at which so many cells take so many pixels.
 * @param {bigint} pixels
 * @param {bigint} cells
 */
export function zoomOfRatio(pixels, cells) {
  const level = Math.max(0, cells.toString(2).length - pixels.toString(2).length);
  const size = Number((pixels << BigInt(level + FINE_BITS)) / cells) / 2 ** FINE_BITS;
  return zoomOf(Math.min(size, CLOSEST_ZOOM), level);
}

/** @param {string} text */
export function parseCoordinate(text) {
  const { numerator, denominator } = parseDecimal(text);
  const part = Number(((numerator % denominator) << 32n) / denominator) / 2 ** 32;
  return coordinate(numerator / denominator, part);
}

/** @param {string} text */
export function parseZoom(text) {
  const { numerator, denominator } = parseDecimal(text);
  if (numerator <= 0n) throw new Problem(tr("The zoom must be more than 0, not {text}.", { text }));
  return zoomOfRatio(numerator, denominator);
}

/** @param {Coordinate} value */
export function coordinateText({ whole, part }) {
  return decimalText(whole * 1000n + BigInt(Math.round(part * 1000)), 3);
}

/** CSS pixels a cell, as decimal text. @param {Zoom} zoom */
export function zoomText({ level, size }) {
  // 2^-level is 5^level / 10^level, so a power of two is written exactly unless it is tiny.
  const exact = BigInt(Math.round(size * 1e4)) * 5n ** BigInt(level);
  const dropped = Math.max(0, String(exact).length - 15);
  return decimalText(exact / 10n ** BigInt(dropped), level + 4 - dropped);
}

/** @param {bigint} digits @param {number} places */
function decimalText(digits, places) {
  const padded = String(digits)
    .replace("-", "")
    .padStart(places + 1, "0");
  const text = `${padded.slice(0, -places)}.${padded.slice(-places)}`.replace(/\.?0*$/, "");
  return digits < 0n ? `-${text}` : text;
}

/** @param {string} text */
function parseDecimal(text) {
  const match = text.trim().match(/^([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d+))?$/i);
  const [, sign, whole = "", fraction = "", exponent = "0"] = match ?? [];
  if (!match || Math.abs(Number(exponent)) > LARGEST_EXPONENT) {
    throw new Problem(tr('"{text}" is not a number that a view can use.', { text }));
  }
  const digits = BigInt(whole + fraction) * (sign === "-" ? -1n : 1n);
  const shift = BigInt(exponent) - BigInt(fraction.length);
  return shift < 0n
    ? { numerator: digits, denominator: 10n ** -shift }
    : { numerator: digits * 10n ** shift, denominator: 1n };
}
