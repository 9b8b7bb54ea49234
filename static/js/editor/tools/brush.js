import { pixelAt } from "../../core/bytes.js";
import { tr } from "../../core/sentences.js";
import { Path } from "./path.js";

/**
 * @import { Board } from "../../client/board.js"
 * @import { Cell } from "../../core/box.js"
 * @import { Stroke } from "../../core/protocol.js"
 * @import { Gesture, Spot } from "../../view/hand.js"
 * @import { Stage } from "../../view/stage.js"
 * @import { Editing } from "../state.js"
 */

/**
 * @typedef {{board: Board, stage: Stage, notices: {error(message: string): void, attempt(work: () => unknown): unknown}}}
 *   BrushParts
 */

const TOO_LONG = tr("That stroke would cover more than a million cells. Zoom in to draw it.");

/**
 * A drag sets cells to `state`. A click does too, except that it empties a cell in that state.
 * @param {BrushParts} parts
 * @param {Spot} start
 * @param {number} state
 */
export function startBrush(parts, { cell }, state) {
  const path = new Path(cell, state, parts.stage.camera.shapes);
  const click = { ...path.stroke, state: parts.stage.stateAt(cell) === state ? 0 : state };
  return startStroke(parts, click, (to) => (path.lineTo(to) ? path.stroke : null));
}

/**
 * A figure of straight lines, stretched from the press to the pointer.
 * @param {BrushParts & {editing: Editing}} parts
 * @param {Spot} start
 * @param {(from: Cell, to: Cell) => Cell[]} corners where its lines lead, in turn, from the press
 */
export function startShape(parts, { cell }, corners) {
  const { pen } = parts.editing.state;
  return startStroke(parts, new Path(cell, pen).stroke, (to) => {
    const path = new Path(cell, pen, parts.stage.camera.shapes);
    return corners(cell, to).every((corner) => path.lineTo(corner)) ? path.stroke : null;
  });
}

/**
 * Shows a stroke as it changes, and makes it one edit.
 * @param {BrushParts} parts
 * @param {Stroke} click the stroke if the pointer never moves
 * @param {(cell: Cell) => Stroke | null} strokeTo null if it is too long
 * @returns {Gesture}
 */
function startStroke({ board, stage, notices }, click, strokeTo) {
  /** @type {Stroke | null} */
  let stroke = click;
  stage.showDraft(stroke);
  return {
    move({ cell }) {
      if (!stroke) return;
      stroke = strokeTo(cell);
      stage.showDraft(stroke);
      if (!stroke) notices.error(TOO_LONG);
    },
    finish() {
      const edit = stroke;
      stage.showDraft(null);
      if (edit && !erasesNothing(board, edit)) notices.attempt(() => board.edit(edit));
    },
    cancel: () => stage.showDraft(null),
  };
}

/** Whether the frame on screen proves that a stroke changes no cell. @param {Board} board @param {Stroke} stroke */
function erasesNothing(board, { x, y, state, points }) {
  const { frame } = board.store.state;
  if (state !== 0 || !frame || !board.isShown) return false;
  if (!frame.bounds) return true;
  if (frame.scale !== 0) return false;
  const left = Number(BigInt(x) - BigInt(frame.left));
  const top = Number(BigInt(y) - BigInt(frame.top));
  for (let at = 0; at < points.length; at += 2) {
    const [column, row] = [left + points[at], top + points[at + 1]];
    const isInView = column >= 0 && column < frame.width && row >= 0 && row < frame.height;
    if (!isInView || pixelAt(frame.planes.cells, row * frame.width + column)) return false;
  }
  return true;
}
