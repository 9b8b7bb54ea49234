import { boxOf, contains } from "../core/box.js";
import { tr } from "../core/sentences.js";
import { CLOSEST_ZOOM } from "../view/numbers.js";
import { Shapes } from "../view/shapes.js";

/**
 * @import { Area, Change, Rule } from "../core/protocol.js"
 * @import { CleanUp } from "../core/store.js"
 * @import { Context, Parts } from "../editor/context.js"
 * @import { Action } from "../ui/actions.js"
 * @import { Section } from "../ui/panel.js"
 * @import { Camera } from "../view/camera.js"
 * @import { Gesture, Spot } from "../view/hand.js"
 * @import { KindView, Subject } from "../view/kind.js"
 *
 * @typedef {object} RuleChange
 * @property {Rule} from
 * @property {Rule} to
 * @property {bigint} lost how many cells it dropped, where that is known
 * @property {boolean} byUndo whether it came of Undo or Redo
 *
 * @typedef {object} KindEditing
 * @property {(context: Context) => CleanUp} activate called when a world of this kind comes onto
 *   the page. What it returns is called when that world leaves
 * @property {(parts: Parts<"root" | "board" | "stage">) => CleanUp} activateEmbed the same, where
 *   there is no editor
 * @property {(context: Context, spot: Spot) => Gesture} startGesture
 * @property {(context: Context, change: Change) => Change} constrainEdit
 * @property {(context: Context, change: Change) => Change | null} [enter] replaces a change that
 *   leads here from another kind
 * @property {(context: Context, change: RuleChange) => void} [ruleChanged] called with the first
 *   frame under a new rule, if that or the old one is of this kind
 * @property {(context: Context) => Action[]} [actions] they apply only in this kind
 * @property {(context: Context) => Section[]} [sections] they show only in this kind
 *
 * @typedef {KindView & KindEditing} Kind
 */

/** Fitting takes in all of a grid's side, unless it is over both of these. */
const LONGEST_FITTED_SIDE = 512;
const MOST_TIMES_THE_PATTERN = 4;
/** A grid of so few cells is fitted as closely as can be. */
const MOST_CELLS_CLOSE_UP = 24;

const doNothing = () => {};

/**
 * Flat cells that the tools edit. Each kind starts from this, and replaces what differs.
 * @type {Kind}
 */
export const BASE_KIND = {
  fit: fitCells,
  cellAt: (camera, point) => camera.cellAt(point),
  paint(context, { renderer, strokes, pointed }) {
    renderer.paint(context, strokes, pointed, renderer.rule?.grid ?? null);
  },
  goTo: (camera, place) => camera.goTo(place),
  align: doNothing,
  zoomAnchor: (camera) => camera.centre,
  coordinatesOf: ({ x, y }) => [x, y],
  cellWith([x, y = 0n], { grid }) {
    return !grid || contains(boxOf(grid.bounds), { x, y }) ? { x, y } : null;
  },
  allowsTurn: () => true,
  describeSoup: (side) => (side ? `${side} × ${side}` : tr("Fill the screen")),
  activate: () => doNothing,
  activateEmbed: () => doNothing,
  startGesture: ({ tools }, spot) => tools.start(spot),
  constrainEdit: (_context, change) => change,
};

/**
 * Shows all of a pattern, with the edges of its grid unless they would dwarf it.
 * @param {Camera} camera
 * @param {Subject} subject
 */
function fitCells(camera, { bounds, grid, lattice, closest }) {
  const shapes = lattice && new Shapes(lattice);
  if (!grid) return camera.fit(bounds, shapes, closest);
  const area = /** @type {Area} */ ([...(bounds ?? ["0", "0", "0", "0"])]);
  [grid.width, grid.height].forEach((side, near) => {
    const far = near + 2;
    const pattern = bounds ? Number(area[far]) - Number(area[near]) + 1 : Infinity;
    if (!side || side > Math.max(LONGEST_FITTED_SIDE, MOST_TIMES_THE_PATTERN * pattern)) return;
    [area[near], area[far]] = [grid.bounds[near], grid.bounds[far]];
  });
  // Jagged edges and their arrows stick out by up to a row.
  if (!(shapes ?? camera.shapes).isSquare) {
    [area[1], area[3]] = [String(BigInt(area[1]) - 1n), String(BigInt(area[3]) + 1n)];
  }
  const isTiny = grid.width * grid.height > 0 && grid.width * grid.height <= MOST_CELLS_CLOSE_UP;
  camera.fit(area, shapes, isTiny ? CLOSEST_ZOOM : closest);
}
