import { tr } from "../../core/sentences.js";
import { part, setText } from "../../ui/dom.js";
import { explain } from "./life.js";

/**
 * @import { Board } from "../../client/board.js"
 * @import { Cell } from "../../core/box.js"
 * @import { Stage } from "../../view/stage.js"
 */

/** @typedef {{board: Board, stage: Stage}} Live */

const ORIGIN = { x: 0n, y: 0n };
const SHIFTS = [-1n, 0n, 1n];
/** Numbers need cells of so many CSS pixels. */
const LEAST_LEGIBLE = 18;

/**
 * What a figure may draw over its cells, by its `data-overlay`.
 * @type {Record<string, (root: HTMLElement, live: Live) => void>}
 */
export const OVERLAYS = {
  /** Each cell's number of live neighbours, and in words what will become of the origin. */
  counts(root, { stage }) {
    const caption = part(root, "caption");
    stage.addOverlay((context) => {
      if (stage.camera.cellSize >= LEAST_LEGIBLE) paintCounts(context, stage);
      paintRing(context, stage, ORIGIN);
      const alive = stage.stateAt(ORIGIN) > 0;
      const words = explain(tr("The ringed cell"), alive, neighboursOf(stage, ORIGIN));
      setText(caption, words);
    });
  },

  /** The cells that were alive at the last load or edit. */
  footprint(_, { board, stage }) {
    /** @type {Cell[]} */
    let cells = [];
    board.store.watch(["frame"], ({ frame }) => {
      if (!frame || frame.generation !== frame.start) return;
      cells = cellsInView(stage).filter((cell) => stage.stateAt(cell));
    });
    stage.addOverlay((context) => {
      for (const cell of cells) paintRing(context, stage, cell);
    });
  },
};

/** @param {CanvasRenderingContext2D} context @param {Stage} stage */
function paintCounts(context, stage) {
  const { theme } = stage.renderer;
  const { color, fontFamily } = getComputedStyle(stage.canvas);
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.font = `600 ${0.38 * stage.camera.cellSize * devicePixelRatio}px ${fontFamily}`;
  for (const cell of cellsInView(stage)) {
    const [alive, count] = [stage.stateAt(cell), neighboursOf(stage, cell)];
    context.fillStyle = alive ? theme.empty : color;
    if (alive || count) context.fillText(String(count), ...middleOf(stage, cell));
  }
}

/** @param {CanvasRenderingContext2D} context @param {Stage} stage @param {Cell} cell */
function paintRing(context, stage, cell) {
  const size = stage.camera.cellSize * devicePixelRatio;
  context.save();
  context.strokeStyle = getComputedStyle(stage.canvas).getPropertyValue("--ring");
  context.lineWidth = size / 14;
  context.beginPath();
  context.arc(...middleOf(stage, cell), 0.37 * size, 0, 2 * Math.PI);
  context.stroke();
  context.restore();
}

/** In device pixels. @param {Stage} stage @param {Cell} cell @returns {[number, number]} */
function middleOf({ camera }, cell) {
  const { x, y } = camera.pointOf(cell);
  const half = camera.cellSize / 2;
  return [(x + half) * devicePixelRatio, (y + half) * devicePixelRatio];
}

/** @param {Stage} stage @param {Cell} cell */
function neighboursOf(stage, { x, y }) {
  const block = SHIFTS.flatMap((dy) => SHIFTS.map((dx) => stage.stateAt({ x: x + dx, y: y + dy })));
  return block.reduce((sum, state) => sum + state) - block[4];
}

/** None if they are too small to be marked. @param {Stage} stage */
function cellsInView({ camera }) {
  if (camera.cellSize < LEAST_LEGIBLE / 2) return [];
  const first = camera.cellAt({ x: 0, y: 0 });
  const last = camera.cellAt({ x: camera.width, y: camera.height });
  const cells = [];
  for (let y = first.y; y <= last.y; y++) {
    for (let x = first.x; x <= last.x; x++) cells.push({ x, y });
  }
  return cells;
}
