// What a Sudoku's cells stand for: each square is a block of 3 by 3, one for each digit.

import { series, tr, trContext } from "../../core/sentences.js";

/** @typedef {{digit: number, state: number, marks: number[], clashes: boolean}} Square */

export const [RULED_OUT, GUESSED, FORCED, GIVEN] = [1, 2, 3, 4];
export const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @param {number} square from 0 to 80, in reading order */
export const placeOf = (square) => ({ row: Math.floor(square / 9), column: square % 9 });

/**
 * The 81 squares. One that has yet to look at its peers has no marks.
 * @param {import("../../core/protocol.js").Frame | null | undefined} frame
 */
export function squaresOf(frame) {
  const cells = frame?.planes.puzzle?.data ?? [];
  const squares = Array.from({ length: 81 }, (_, square) => {
    const { row, column } = placeOf(square);
    const first = 81 * row + 3 * column;
    const states = DIGITS.map((_, at) => cells[first + 27 * Math.floor(at / 3) + (at % 3)] ?? 0);
    const state = Math.max(...states);
    const marks = state ? DIGITS.filter((_, at) => states[at] !== RULED_OUT) : [];
    return { digit: state >= GUESSED ? states.indexOf(state) + 1 : 0, state, marks };
  });
  return squares.map((own, square) => ({
    ...own,
    clashes: own.digit
      ? squares.some(({ digit }, other) => digit === own.digit && arePeers(square, other))
      : own.state === RULED_OUT && !own.marks.length,
  }));
}

/** @param {number} square @param {number} other */
function arePeers(square, other) {
  const [a, b] = [placeOf(square), placeOf(other)];
  /** @param {"row" | "column"} way */
  const sameBand = (way) => Math.floor(a[way] / 3) === Math.floor(b[way] / 3);
  const sameBox = sameBand("row") && sameBand("column");
  return square !== other && (a.row === b.row || a.column === b.column || sameBox);
}

/** A square in words. @param {Square[]} squares @param {number} square */
export function describeSquare(squares, square) {
  const { row, column } = placeOf(square);
  const { digit, state, marks, clashes } = squares[square];
  const kinds = [
    tr("{digit}, guessed", { digit }),
    tr("{digit}, forced", { digit }),
    tr("{digit}, given", { digit }),
  ];
  const facts = [digit ? kinds[state - GUESSED] : trContext("Sudoku", "empty")];
  if (clashes) facts.push(tr("in conflict"));
  if (state < FORCED && marks.length)
    facts.push(tr("candidates {digits}", { digits: marks.join(" ") }));
  return tr("Row {row}, column {column}: {facts}", {
    row: row + 1,
    column: column + 1,
    facts: series(facts),
  });
}
