/** @import { Board } from "../client/board.js" */

/** New seeds are short enough to read out. */
const NEW_SEEDS = 1e9;

/**
 * The fields that the edits `soup` and `fill` share.
 * @param {Board} board
 * @param {number} density
 * @param {number} seed
 */
export function randomCells(board, density, seed = Math.floor(Math.random() * NEW_SEEDS)) {
  const states = board.store.state.about?.rule.soup_states ?? 1;
  return { density, seed, ...(states > 1 && { states }) };
}
