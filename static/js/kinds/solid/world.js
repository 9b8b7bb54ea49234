import { formatInteger } from "../../core/format.js";
import { tr } from "../../core/sentences.js";
import { together } from "../../core/store.js";
import { part } from "../../ui/dom.js";
import { viewIn } from "../../ui/orbit-pane.js";
import { bitsOf, gridOf } from "./grid.js";
import { sceneOf } from "./scene.js";

/**
 * @import { CleanUp, Store } from "../../core/store.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { SolidView } from "../../view/webgl/view.js"
 * @import { Mark } from "./scene.js"
 */

/**
 * A canvas keeps its WebGL context from one solid to the next.
 * @type {WeakMap<HTMLElement, SolidView | null>}
 */
const views = new WeakMap();

/**
 * Draws the whole grid of each frame in a pane.
 * @param {HTMLElement} pane
 * @param {Parts<"board" | "stage">} parts
 * @param {Store<{mark: Mark | null}>} marked
 * @returns {CleanUp}
 */
export function drawFrames(pane, { board, stage }, marked) {
  if (!views.has(pane)) views.set(pane, viewIn(pane));
  const view = views.get(pane);

  function show() {
    const { about, frame } = board.store.state;
    const grid = gridOf(about?.rule);
    const bits = grid && bitsOf(frame, grid);
    if (!bits || !frame) return;
    view?.show(() => {
      part(pane, "caption").textContent = tr(
        "Generation {generation} on a {space}. Drag to turn it.",
        { generation: formatInteger(frame.generation), space: about?.rule.space ?? "" },
      );
      return sceneOf(bits, grid, marked.state.mark, stage.renderer.theme);
    });
  }

  return together(
    board.store.watch(["frame"], show),
    stage.recoloured.listen(show),
    marked.listen(show),
  );
}
