import { tr } from "../../core/sentences.js";
import { BASE_KIND } from "../kind.js";
import { DIGIT_FOOTER, mountInput, puzzleActions, startPicking } from "./input.js";
import { fitPuzzle, PAINTED, paintPuzzle } from "./painter.js";
import { GIVEN, placeOf, squaresOf } from "./squares.js";

/**
 * @import { Change } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Kind } from "../kind.js"
 */

/** Whether a blank grid is on its way, which brings no view with it as a link or a file does. */
let isBlankComing = false;

/** A puzzle. Its cells are drawn as digits, and are typed rather than drawn. @type {Kind} */
export const sudoku = {
  ...BASE_KIND,
  fit: fitPuzzle,
  paint: paintPuzzle,
  painted: PAINTED,
  cursor: "pointer",
  editMode: { footer: DIGIT_FOOTER, label: tr("Digits") },
  startGesture: startPicking,
  constrainEdit: restart,
  actions: puzzleActions,
  // Another rule's cells and generation mean nothing in a puzzle, so it begins with a blank grid.
  enter(_context, change) {
    const rule = typedPuzzleRule(change);
    if (!rule) return null;
    isBlankComing = true;
    return { kind: "load", text: `x = 0, y = 0, rule = ${rule}\n!\n` };
  },
  activate(context) {
    if (isBlankComing) context.stage.fit();
    isBlankComing = false;
    return mountInput(context);
  },
};

/** The rule that a change asks for, if it is this kind's. @param {Change} change */
function typedPuzzleRule(change) {
  return change.kind === "rule" ? /^\s*(sudoku\d*)\s*$/i.exec(change.rule)?.[1] : undefined;
}

/**
 * A new given or seed is a new attempt, so it is made at the start.
 * @param {Parts<"board" | "notices">} parts
 * @param {Change} change
 * @returns {Change}
 */
function restart({ board, notices }, change) {
  const rule = typedPuzzleRule(change);
  // Digits and marks are no pattern to go on with under another rule.
  if (!rule && change.kind === "rule")
    return { kind: "blank", rule: change.rule, source: change.source };
  if (!rule && change.kind !== "given") return change;
  const { about, frame, offline } = board.store.state;
  // A puzzle that was saved part way has no generation 0 to go back to.
  if (about && frame && frame.start !== "0" && !board.pendingChanges.length) {
    const givens = squaresOf(frame).map(({ digit, state }) => (state === GIVEN ? digit : 0));
    if (change.kind === "given") givens[change.square] = change.digit;
    return { kind: "load", text: puzzleText(givens, rule ?? about.rule.text, about.name) };
  }
  if (!offline) notices.attempt(() => board.reset());
  return change;
}

/**
 * RLE, in which a square is 3 × 3 cells, one for each digit.
 * @param {number[]} givens
 * @param {string} rule
 * @param {string | null} name
 */
function puzzleText(givens, rule, name) {
  const rows = Array.from({ length: 27 }, () => Array(27).fill("."));
  for (const [square, digit] of givens.entries()) {
    if (!digit) continue;
    const { row, column } = placeOf(square);
    const [x, y] = [3 * column + ((digit - 1) % 3), 3 * row + Math.floor((digit - 1) / 3)];
    rows[y][x] = String.fromCharCode(64 + GIVEN);
  }
  const body = rows.map((cells) => cells.join("")).join("$\n");
  return `#CXRLE Pos=0,0\n${name ? `#N ${name}\n` : ""}x = 27, y = 27, rule = ${rule}\n${body}!\n`;
}
