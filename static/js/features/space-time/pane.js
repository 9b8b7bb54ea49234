import { describeCells, formatInteger } from "../../core/format.js";
import { paragraph, tr } from "../../core/sentences.js";
import { find, part } from "../../ui/dom.js";
import { viewIn } from "../../ui/orbit-pane.js";
import { Feed } from "./feed.js";
import { Stack } from "./stack.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { SolidView } from "../../view/webgl/view.js"
 */

/**
 * Brings the space-time pane to life. It does nothing while it is hidden.
 * @param {HTMLElement} pane
 * @param {Parts<"board" | "stage" | "notices" | "layout" | "editing">} parts
 */
export function startSpaceTime(pane, parts) {
  const view = viewIn(pane);
  if (view) connect(pane, parts, view);
}

/**
 * @param {HTMLElement} pane
 * @param {Parts<"board" | "stage" | "notices" | "layout" | "editing">} parts
 * @param {SolidView} view
 */
function connect(pane, parts, view) {
  const { board, stage, layout } = parts;
  const depthField = find(pane, "select", HTMLSelectElement);
  const depth = () => Number(depthField.value);
  const feed = new Feed(parts);
  const stack = new Stack();

  function show() {
    const { layers } = feed;
    if (!layers.length) return;
    const gently = board.store.state.playing;
    const caption = describe(feed, depth(), parts);
    view.show(() => {
      part(pane, "caption").textContent = caption;
      return stack.scene(layers, gently);
    });
  }

  function recolour() {
    stack.recolour(stage.renderer, depth());
    show();
  }

  function refill() {
    recolour();
    feed.keep(pane.hidden ? 0 : depth());
  }

  feed.changed.listen(show);
  stage.recoloured.listen(recolour);
  layout.watch(["pane"], refill);
  depthField.addEventListener("change", refill);
  const enlarge = part(pane, "enlarge");
  enlarge.addEventListener("click", () => {
    enlarge.setAttribute("aria-pressed", String(pane.classList.toggle("large")));
  });
}

/** @param {Feed} feed @param {number} depth @param {Parts<"board" | "editing">} parts */
function describe({ layers, generation, cropped }, depth, { board, editing }) {
  const first = generation - BigInt(layers.length - 1);
  const [from, to] = [first, generation].map((each) => formatInteger(each));
  const when =
    layers.length > 1
      ? tr("Generations {from} to {to}", { from, to })
      : tr("Generation {generation}", { generation: to });
  const cells = layers.reduce((sum, layer) => sum + layer.cells.length / 3, 0);
  const begins = BigInt(board.store.state.frame?.span[0] ?? 0);
  const values = { when, cells: describeCells(BigInt(cells)) };
  const [inWhole, inPart] = editing.state.selection
    ? [
        tr("{when} in the selection: {cells}.", values),
        tr("{when} in part of the selection: {cells}.", values),
      ]
    : [
        tr("{when} in the view: {cells}.", values),
        tr("{when} in part of the view: {cells}.", values),
      ];
  const facts = cropped ? inPart : inWhole;
  if (layers.length >= depth) return facts;
  if (first <= begins)
    return layers.length > 1 ? facts : paragraph(facts, tr("Play to stack up more."));
  return paragraph(facts, tr("Earlier ones are too slow to replay or too many to draw."));
}
