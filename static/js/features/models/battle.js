// States that act on each other, on the board: their names, what they become, and casting one.

import { boxOf, contains } from "../../core/box.js";
import { pixelAt } from "../../core/bytes.js";
import { tr } from "../../core/sentences.js";
import { DRAW } from "../../editor/state.js";
import { Path } from "../../editor/tools/path.js";
import { LEAST_FOR_MARKS } from "../../view/render/marks.js";
import { inCssPixels } from "../../view/stage.js";

/**
 * @import { Rule } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Tool } from "../../editor/tools/toolbox.js"
 * @import { Gesture, Spot } from "../../view/hand.js"
 */

const MOST_POSITIONS = 64;
/** The cast is seen by itself for so long before it is answered. */
const ANSWER_AFTER_MS = 450;
/** CSS pixels a cell. */
const LEAST_FOR_NAMES = 32;
const INK = "#10141b";

/** Whether there are few enough cells for one cast to matter. @param {Rule | undefined} rule */
export function isBattle(rule) {
  const positions = rule?.relations.length && rule.grid && rule.grid.width * rule.grid.height;
  return Boolean(positions && positions <= MOST_POSITIONS);
}

/**
 * The id of the tool that sets one position, and then steps once. It is picked up from the diagram.
 */
export const CAST = "cast";

/** @param {Parts<"board" | "stage" | "notices" | "editing">} parts @returns {Tool} */
export function castTool({ board, notices, stage, editing }) {
  /** @param {Spot} spot @returns {Gesture} */
  function start({ cell }) {
    const { stroke } = new Path(cell, editing.state.pen);
    const box = board.store.state.about?.rule.box;
    const isPosition = box && contains(boxOf(box), cell);

    async function cast() {
      const { generation } = await board.edit(stroke);
      await new Promise((resolve) => setTimeout(resolve, ANSWER_AFTER_MS));
      // Whatever the user has done meanwhile takes the answer's place.
      const { drawing, wantsToPlay } = board;
      const isLatest = drawing?.lastEdit === stroke;
      if (isLatest && drawing.generation === generation && !wantsToPlay) await board.step();
    }

    if (isPosition) stage.showDraft(stroke);
    return {
      move() {},
      finish() {
        stage.showDraft(null);
        if (isPosition) notices.attempt(cast);
      },
      cancel: () => stage.showDraft(null),
    };
  }

  return { id: CAST, label: tr("Cast"), cursor: "pointer", whileWatching: true, start };
}

/** @param {Parts<"board" | "stage" | "editing">} parts */
export function mountBattle(parts) {
  const { board, stage, editing } = parts;
  let wasBattle = false;
  board.store.watch(["about"], ({ about }) => {
    if (isBattle(about?.rule) === wasBattle) return;
    wasBattle = !wasBattle;
    const [from, to] = wasBattle ? [DRAW, CAST] : [CAST, DRAW];
    if (editing.state.tool === from) editing.set({ tool: to });
  });
  const overlay = inCssPixels(stage.camera, (context) => paintCells(context, parts));
  stage.addOverlay((context) => stage.renderer.rule?.relations.length && overlay(context));
}

/**
 * Names cells, and marks each that will change with its next colour.
 * @param {CanvasRenderingContext2D} context
 * @param {Parts<"stage">} parts
 */
function paintCells(context, { stage: { camera, renderer } }) {
  const { picture, colours, rule } = renderer;
  const { frame } = picture;
  const size = camera.cellSize;
  if (!frame || frame.scale || size < (frame.planes.next ? LEAST_FOR_MARKS : LEAST_FOR_NAMES))
    return;
  const { cells, next } = frame.planes;
  const corner = camera.pointOf({ x: BigInt(frame.left), y: BigInt(frame.top) });
  const isNamed = size >= LEAST_FOR_NAMES;
  const side = Math.round(size * (isNamed ? 0.2 : 0.4));
  const areSingleSigns = rule?.state_names.every(({ length }) => length === 1);
  context.font = `600 ${Math.max(10, size / (areSingleSigns ? 2.6 : 4.5))}px Inter, system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (let at = 0; at < frame.width * frame.height; at++) {
    const state = pixelAt(cells, at);
    if (!state) continue;
    const x = corner.x + ((at % frame.width) + 0.5) * size;
    const y = corner.y + (Math.floor(at / frame.width) + 0.5) * size;
    if (isNamed) {
      context.fillStyle = INK;
      context.fillText(rule?.state_names[state - 1] ?? "", x, y);
    }
    if (next && pixelAt(next, at) !== state) {
      context.fillStyle = colours[pixelAt(next, at)];
      context.fillRect(x - side / 2, y - side / 2 + (isNamed ? 0.3 * size : 0), side, side);
    }
  }
}
