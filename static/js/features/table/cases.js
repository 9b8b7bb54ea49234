// The 512 neighbourhoods as a MAP numbers them: nine bits, from the top left square's down.

import { series, tr, trContext } from "../../core/sentences.js";
import { MIDDLE, SQUARES } from "../../ui/tile.js";

export const SQUARE_NAMES = [
  trContext("compass", "NW"),
  trContext("compass", "N"),
  trContext("compass", "NE"),
  trContext("compass", "W"),
  tr("Middle"),
  trContext("compass", "E"),
  trContext("compass", "SW"),
  trContext("compass", "S"),
  trContext("compass", "SE"),
];
export const CASES = Array.from({ length: 512 }, (_, cells) => cells);

// Where each square goes.
const MIRROR = [2, 1, 0, 5, 4, 3, 8, 7, 6];
const FLIP = [6, 7, 8, 3, 4, 5, 0, 1, 2];
const TURN = [2, 5, 8, 1, 4, 7, 0, 3, 6];
const SWAP = [1, 0, 2, 3, 4, 5, 6, 7, 8];
const CYCLE = [1, 2, 3, 5, 4, 6, 7, 8, 0];

/** Each has the moves that leave an outcome the same. */
export const SYMMETRIES = [
  { label: trContext("symmetry", "None"), moves: [] },
  { label: tr("Reflections"), moves: [MIRROR, FLIP] },
  { label: tr("Rotations"), moves: [TURN] },
  { label: trContext("symmetry", "Both"), moves: [TURN, MIRROR] },
  { label: tr("By count"), moves: [SWAP, CYCLE] },
];

/** @param {number} square */
export const bitOf = (square) => 256 >> square;

/** @param {number} cells */
export const liveSquares = (cells) => SQUARES.filter((square) => cells & bitOf(square));

/** @param {number} cells */
export const isAlive = (cells) => Boolean(cells & bitOf(MIDDLE));

/** @param {number} cells */
export const neighboursOf = (cells) => liveSquares(cells & ~bitOf(MIDDLE));

/**
 * All that some moves can make of a neighbourhood.
 * @param {number} cells
 * @param {number[][]} moves
 */
export function alike(cells, moves) {
  const found = new Set([cells]);
  for (const each of found) {
    for (const move of moves) {
      found.add(liveSquares(each).reduce((moved, square) => moved | bitOf(move[square]), 0));
    }
  }
  return [...found];
}

/** Such as "Dead with N, NE". @param {number} cells */
export function nameOf(cells) {
  const names = neighboursOf(cells).map((square) => SQUARE_NAMES[square]);
  if (!names.length)
    return isAlive(cells) ? tr("Alive with no neighbours") : tr("Dead with no neighbours");
  const neighbours = series(names);
  return isAlive(cells)
    ? tr("Alive with {neighbours}", { neighbours })
    : tr("Dead with {neighbours}", { neighbours });
}

/** The MAP rule of a table. @param {string} table a digit for each neighbourhood */
export function mapOf(table) {
  const bytes = (table.match(/.{8}/g) ?? []).map((digits) => Number.parseInt(digits, 2));
  return `MAP${btoa(String.fromCharCode(...bytes)).replace("==", "")}`;
}
