import { newDrawing } from "../client/drawing.js";
import { presetOf, quizOf } from "../client/settings.js";
import { areaOf, boxOf, sizeOf, union } from "../core/box.js";
import { Problem } from "../core/protocol.js";
import { edgesOfCanvas, holdView } from "./hold-view.js";
import { subjectOf } from "./stage.js";

/**
 * @import { Edges } from "../core/box.js"
 * @import { Board } from "../client/board.js"
 * @import { Bounds, Challenge, Link, Reading } from "../core/protocol.js"
 * @import { Stage } from "./stage.js"
 *
 * @typedef {Omit<Link, "pattern">} Opening
 */

/** What the sharer is taken to have had if a link has no `w` and `h`, in CSS pixels. */
const USUAL_WINDOW = { width: 1440, height: 860 };
/** In CSS pixels: a cell that a finger can hit. */
const CELL_FOR_A_FINGER = 44;
/** In cells. Beside a larger pattern, a challenge's area would be too small to work in. */
const LARGEST_BESIDE_AN_AREA = 80n;

/** What to fit so that a challenge can be played at once. @param {Challenge} challenge @param {Bounds} bounds */
function closeUpOf({ area }, bounds) {
  if (!area) return { closest: CELL_FOR_A_FINGER };
  const both = union(boxOf(area), boxOf(bounds ?? area));
  const isSmall = Object.values(sizeOf(both)).every((side) => side <= LARGEST_BESIDE_AN_AREA);
  return { closest: CELL_FOR_A_FINGER, bounds: isSmall ? areaOf(both) : area };
}

/**
 * Takes up a link's view and speed. Returns what to call with the bounds at its generation.
 * @param {{board: Board, stage: Stage}} parts
 * @param {Reading} start
 * @param {Opening} link
 */
export function setOut({ board, stage }, start, link) {
  const { camera } = stage;
  const kind = stage.kindOf(start);
  const size = link.w && link.h ? { w: link.w, h: link.h } : null;
  let { bounds } = start;
  /** The cells that must be in view, as far as that is known. @type {Bounds} */
  let held = size && bounds;
  let place = "";
  const isUnmoved = () => JSON.stringify(camera.place) === place;
  const sharersCanvas = () =>
    size ? { width: camera.pixelsOf(size.w), height: camera.pixelsOf(size.h) } : USUAL_WINDOW;

  function look() {
    const closeUp = link.challenge?.goal && !link.zoom && closeUpOf(link.challenge, start.bounds);
    kind.fit(camera, { ...subjectOf(start, bounds, link.generation), ...closeUp });
    if (size && !link.zoom) camera.zoomTo(camera.zoomThatShows(size));
    kind.goTo(camera, link);
    holdView(camera, sharersCanvas(), held && (kind.painted ?? held), kind.zoomAnchor(camera));
    place = JSON.stringify(camera.place);
  }

  /** @param {Edges} edges */
  async function cellsIn(edges) {
    const area = camera.areaIn(edges);
    return (await board.ask({ type: "measure", area })).found ?? null;
  }

  /** Bounds may span a view that has few cells or none, so the server says which it has. */
  async function findWhatToHold() {
    held = null;
    stage.frame(look);
    if (!bounds) return;
    const isAllInView = camera.seesAll(bounds);
    const answers =
      !isAllInView &&
      Promise.all([cellsIn(edgesOfCanvas(camera, sharersCanvas())), cellsIn(camera.uncovered)]);
    if (size || !camera.sees(bounds)) held = bounds;
    stage.frame(look);
    if (!answers) return;
    const [theirs, ours] = await answers;
    held = size || !ours ? theirs : null;
    if (isUnmoved()) stage.frame(look);
  }

  /** @param {Bounds} reached */
  function arrive(reached) {
    // On a long way there, the user may have looked elsewhere.
    if (!isUnmoved()) return;
    bounds = reached;
    if (!(size || link.x || link.y || link.zoom)) return stage.frame(look);
    findWhatToHold().catch((error) => {
      // Without an answer, the view that holds the bounds will do.
      if (!(error instanceof Problem)) throw error;
    });
  }

  // First, as it changes the room that the board has.
  board.compare(link.compare ?? null);
  board.configure({ ...presetOf(start), ...quizOf(link.challenge) });
  stage.frame(look);
  if (link.speed) board.setSpeed(link.speed);
  return (/** @type {Bounds} */ reached) => stage.whenOn(start.lattice, () => arrive(reached));
}

/**
 * Loads a link's start, and goes to its generation, view and speed.
 * @param {{board: Board, stage: Stage}} parts
 * @param {Reading} start
 * @param {Opening} link
 */
export async function showLink(parts, start, link) {
  const { board } = parts;
  // As an edit it can be undone, which brings back the board that was there.
  if (board.drawing) await board.edit({ kind: "load", text: start.text }, start.generation);
  else await board.open(newDrawing(start));
  const arrive = setOut(parts, start, link);
  const target = link.generation ?? start.generation;
  const { generation, bounds } = await board.seek(BigInt(target));
  if (generation !== target) return;
  if (link.play) board.play();
  arrive(bounds);
}
