import { boxBetween } from "../../core/box.js";

/**
 * @import { Stage } from "../../view/stage.js"
 * @import { Game } from "./game.js"
 */

const CHANGED = "#eaa125";
/** In CSS pixels. */
const LINE_WIDTH = 1.5;

/**
 * Draws the area as a dashed box. At the start it fills the cells that were added, and outlines
 * those that were taken away.
 * @param {CanvasRenderingContext2D} context
 * @param {Stage} stage
 * @param {Game} game
 */
export function paintTerms(context, { renderer }, { attempt, isAtStart }) {
  context.save();
  context.lineWidth = Math.round(LINE_WIDTH * devicePixelRatio);
  context.fillStyle = CHANGED;
  context.strokeStyle = CHANGED;
  for (const [x, y, state] of isAtStart ? attempt.changes : []) {
    const cell = { x: BigInt(x), y: BigInt(y) };
    renderer.trace(context, boxBetween(cell, cell));
    // Among many states, a cell's colour says which it is in.
    if (state && renderer.rule?.states === 2) context.fill();
    else context.stroke();
  }
  if (attempt.area) {
    renderer.trace(context, attempt.area);
    context.strokeStyle = renderer.theme.guess;
    context.setLineDash([4 * context.lineWidth, 3 * context.lineWidth]);
    context.stroke();
  }
  context.restore();
}
