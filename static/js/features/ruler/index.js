import { boxBetween } from "../../core/box.js";
import { tr } from "../../core/sentences.js";
import { Store } from "../../core/store.js";
import { PRIORITY } from "../../ui/actions.js";
import { part } from "../../ui/dom.js";
import { inCssPixels } from "../../view/stage.js";
import { describeSpan } from "./reading.js";

/**
 * @import { Cell, Point } from "../../core/box.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Gesture, Spot } from "../../view/hand.js"
 * @import { Camera } from "../../view/camera.js"
 * @import { Contribution } from "../feature.js"
 *
 * @typedef {{from: Cell, to: Cell | null}} Span it has no end between two clicks
 */

/** In CSS pixels: the reading keeps this far above the ruler's end, clear of a finger. */
const LIFT = 28;
/** A canvas draws nothing of a line that reaches much further than this many pixels. */
const FARTHEST = 1e6;

/**
 * A tool that measures from cell to cell. Its line stays as a guide until it is put away.
 * @param {Parts<"root" | "board" | "stage" | "actions" | "editing">} parts
 * @returns {Contribution}
 */
export function rulerFeature({ root, board, stage, actions, editing }) {
  const { camera, renderer } = stage;
  const ruler = new Store({ span: /** @type {Span | null} */ (null) });
  const reading = part(root, "ruler");
  const drop = () => ruler.set({ span: null });

  /** A drag measures, and so do two clicks, between which the view can move. @param {Spot} spot @returns {Gesture} */
  function start({ cell: from }) {
    const before = ruler.state.span;
    ruler.set({ span: before && !before.to ? { ...before, to: from } : { from, to: null } });
    return {
      move: ({ cell: to }) => ruler.set({ span: { from, to } }),
      finish() {},
      cancel: () => ruler.set({ span: before }),
    };
  }

  /** @param {Point} end */
  function placeReading({ x, y }) {
    const { left, top, right, bottom } = camera.free;
    const { offsetWidth: width, offsetHeight: height } = reading;
    reading.style.left = `${Math.max(left, Math.min(x - width / 2, right - width))}px`;
    reading.style.top = `${Math.max(top, Math.min(y - height - LIFT, bottom - height))}px`;
  }

  stage.addOverlay((context) => {
    const { span } = ruler.state;
    if (!span) return;
    const ends = [span.from, span.to ?? span.from];
    const [from, to] = ends.map((cell) => middleOf(camera, cell));
    context.save();
    context.strokeStyle = renderer.theme.cursor;
    context.lineWidth = 2 * devicePixelRatio;
    for (const cell of ends) {
      renderer.trace(context, boxBetween(cell, cell));
      context.stroke();
    }
    inCssPixels(camera, () => paintLine(context, towards(from, to), towards(to, from)))(context);
    context.restore();
    placeReading({ x: to.x, y: Math.min(from.y, to.y) });
  });
  ruler.watch(["span"], ({ span }) => {
    reading.hidden = !span;
    part(reading, "ruler-words").textContent = span?.to
      ? describeSpan(camera.shapes, span.from, span.to)
      : tr("Now pick the other end");
    stage.redraw();
  });
  actions.dependOn(ruler);
  board.replaced.listen(drop);
  editing.watch(["region"], drop);

  return {
    tools: [
      { id: "ruler", label: tr("Ruler"), key: "k", cursor: "crosshair", passive: true, start },
    ],
    actions: [
      {
        id: "drop-ruler",
        label: tr("Put the ruler away"),
        keys: ["Escape"],
        priority: PRIORITY.selection,
        enabled: () => ruler.state.span !== null,
        run: drop,
      },
    ],
  };
}

/** @param {Camera} camera @param {Cell} cell @returns {Point} */
function middleOf(camera, cell) {
  const origin = camera.pointOf(cell);
  const { x, y } = camera.shapes.centres[camera.shapes.siteOf(cell)];
  return { x: origin.x + x * camera.cellSize, y: origin.y + y * camera.cellSize };
}

/** A line's end, drawn in along the line if it is too far off. @param {Point} end @param {Point} other */
function towards(end, other) {
  if (Math.hypot(end.x, end.y) < FARTHEST) return end;
  const share = Math.min(1, FARTHEST / Math.hypot(end.x - other.x, end.y - other.y));
  return { x: other.x + (end.x - other.x) * share, y: other.y + (end.y - other.y) * share };
}

/** @param {CanvasRenderingContext2D} context @param {Point} from @param {Point} to */
function paintLine(context, from, to) {
  context.lineWidth = 2;
  context.beginPath();
  context.moveTo(from.x, from.y);
  context.lineTo(to.x, to.y);
  context.stroke();
}
