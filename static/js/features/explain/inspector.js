import { boxBetween } from "../../core/box.js";
import { can } from "../../core/capabilities.js";
import { formatInteger } from "../../core/format.js";
import { tr, trParts } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";
import { addPolygon } from "../../view/render/borders.js";
import { fillIcon } from "../../view/render/icons.js";
import { edgesAround } from "../../view/shapes.js";
import { INSPECT } from "./findings.js";

/**
 * @import { Why } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { LatticeRenderer } from "../../view/render/lattice.js"
 */

/** Of the neighbourhood's picture, in CSS pixels. */
const SIDE = 72;

/**
 * The card that says why a cell changes, and its outline on the board.
 * @param {Parts<"board" | "stage" | "editing">} parts
 */
export function createInspector({ board, stage, editing }) {
  const title = element("h3");
  const picture = element("canvas", {
    role: "img",
    "aria-label": tr("The cell and its neighbours"),
  });
  const words = element("div");
  const card = element("section", { class: "why", "data-testid": "why" }, title, picture, words);
  const present = () => (editing.state.tool === INSPECT && board.store.state.frame?.why) || null;
  let shown = "";

  function show() {
    card.hidden = editing.state.tool !== INSPECT;
    const why = present();
    const key = JSON.stringify([why, stage.renderer.colours, stage.camera.shapes.outlines]);
    if (key === shown) return;
    shown = key;
    const changes = why && why.next_state !== middleOf(why.states);
    const answer = changes ? tr("Why this cell changes") : tr("Why this cell stays");
    title.textContent = why ? answer : tr("Why this cell?");
    picture.hidden = !why;
    const paint = stage.camera.shapes.isSquare ? paintNeighbourhood : paintShapes;
    if (why) paint(picture, why, stage.renderer);
    words.replaceChildren(...describe(why));
  }

  board.store.watch(["frame"], () => card.hidden || show());
  stage.recoloured.listen(show);
  editing.watch(["tool"], () => {
    show();
    stage.redraw();
  });
  stage.addOverlay((context) => {
    const why = present();
    if (why) paintOutline(context, why, stage.renderer);
  });
  return card;
}

/** @param {Why | null} why */
function describe(why) {
  if (!why) {
    const hint = tr(
      "Point at a cell to see what decides its next state. Click or tap to stay on it.",
    );
    return [element("p", { class: "muted" }, hint)];
  }
  const { x, y, situation, outcome, clause, note } = why;
  return [
    element(
      "p",
      {},
      ...trParts("{situation}: it {outcome} ({clause}).", {
        situation,
        outcome: element("strong", {}, outcome),
        clause,
      }),
    ),
    element("small", {}, note),
    element("small", {}, `x ${formatInteger(x)}, y ${formatInteger(y)}`),
  ];
}

/** @param {number[][]} rows */
function middleOf(rows) {
  return rows[rows.length >> 1][rows.length >> 1];
}

/** @param {HTMLCanvasElement} canvas @param {Why} why @param {LatticeRenderer} renderer */
function paintNeighbourhood(canvas, { states, neighbours }, { colours, theme, rule }) {
  const size = Math.ceil((SIDE * devicePixelRatio) / states.length);
  const gap = Math.floor(size / 10);
  const middle = states.length >> 1;
  canvas.width = size * states.length;
  canvas.height = canvas.width;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  states.forEach((row, y) => {
    row.forEach((state, x) => {
      const matters = neighbours[y][x] || (x === middle && y === middle);
      context.fillStyle = state ? colours[state] : theme.label;
      context.globalAlpha = state ? (matters ? 1 : 0.2) : matters ? 0.16 : 0;
      fillIcon(context, rule?.icons[state - 1], x * size + gap / 2, y * size + gap / 2, size - gap);
    });
  });
  context.globalAlpha = 1;
  context.strokeStyle = theme.cursor;
  context.lineWidth = Math.max(1, gap);
  context.strokeRect(middle * size + gap / 2, middle * size + gap / 2, size - gap, size - gap);
}

/** Those that the rule looks at, counted from the cell. @param {Why} why */
function neighboursIn({ states, neighbours }) {
  const middle = states.length >> 1;
  return states.flatMap((row, y) =>
    row.flatMap((state, x) => (neighbours[y][x] ? [{ x: x - middle, y: y - middle, state }] : [])),
  );
}

/** @param {HTMLCanvasElement} canvas @param {Why} why @param {LatticeRenderer} renderer */
function paintShapes(canvas, why, { colours, shapes, theme }) {
  const site = shapes.siteOf({ x: BigInt(why.x), y: BigInt(why.y) });
  const cells = [...neighboursIn(why), { x: 0, y: 0, state: middleOf(why.states) }];
  const outlines = cells.map(({ x, y }) => shapes.cornersOf({ x: site + x, y }));
  const { left, top, right, bottom } = edgesAround(outlines.flat());
  canvas.width = canvas.height = Math.ceil(SIDE * devicePixelRatio);
  const size = canvas.width / Math.max(right - left, bottom - top);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.translate(canvas.width / 2, canvas.height / 2);
  context.scale(size, size);
  context.translate(-(left + right) / 2, -(top + bottom) / 2);
  context.lineWidth = (2 * devicePixelRatio) / size;
  context.lineJoin = "round";
  cells.forEach(({ state }, at) => {
    context.beginPath();
    addPolygon(context, outlines[at]);
    context.fillStyle = state ? colours[state] : theme.label;
    context.globalAlpha = state ? 1 : 0.16;
    context.fill();
    context.globalAlpha = 1;
    context.globalCompositeOperation = "destination-out";
    context.stroke();
    context.globalCompositeOperation = "source-over";
  });
  context.strokeStyle = theme.cursor;
  context.stroke();
}

/** @param {CanvasRenderingContext2D} context @param {Why} why @param {LatticeRenderer} renderer */
function paintOutline(context, why, renderer) {
  const [x, y] = [why.x, why.y].map(BigInt);
  context.save();
  context.strokeStyle = renderer.theme.cursor;
  const { isSquare } = renderer.shapes;
  context.lineWidth = Math.round(devicePixelRatio);
  for (const neighbour of isSquare ? [] : neighboursIn(why)) {
    const cell = { x: x + BigInt(neighbour.x), y: y + BigInt(neighbour.y) };
    renderer.trace(context, boxBetween(cell, cell));
    context.stroke();
  }
  for (const reach of isSquare ? [BigInt(why.reach), 0n] : [0n]) {
    context.lineWidth = Math.round(devicePixelRatio) * (reach ? 1 : 2);
    const rows = can(renderer.rule, "area") ? reach : 0n;
    renderer.trace(context, {
      left: x - reach,
      top: y - rows,
      right: x + reach,
      bottom: y + rows,
    });
    context.stroke();
  }
  context.restore();
}
