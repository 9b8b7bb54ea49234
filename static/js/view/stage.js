import { Signal } from "../core/store.js";
import { Camera } from "./camera.js";
import { FreeArea } from "./free-area.js";
import { holdView } from "./hold-view.js";
import { LatticeRenderer } from "./render/lattice.js";
import { readTheme } from "./render/palette.js";
import { Shapes } from "./shapes.js";
import { nextView } from "./views.js";

/**
 * @import { Board } from "../client/board.js"
 * @import { Cell, Point } from "../core/box.js"
 * @import { Bounds, Lattice, Reading, Stroke, View } from "../core/protocol.js"
 * @import { CleanUp } from "../core/store.js"
 * @import { KindView, Subject } from "./kind.js"
 */

/** @typedef {(context: CanvasRenderingContext2D) => unknown} Overlay */

/** A board on a canvas: asks for the right view, and draws one frame each animation frame. */
export class Stage {
  camera = new Camera();
  /** Where the pointer is, while it is over the canvas. @type {Point | null} */
  pointer = null;
  /** The cell under the pointer may have changed. */
  pointed = new Signal();
  /** The renderer has a new rule or theme. */
  recoloured = new Signal();
  /**
   * Whether the camera was sent to a given place since the last edit, and not fitted afterwards.
   */
  isPlaced = false;

  #kinds;
  /** @type {Overlay[]} */
  #overlays = [];
  #board;
  #context;
  /** @type {View | null} */
  #view = null;
  /** The stroke being made. @type {Stroke | null} */
  #draft = null;
  #scheduled = false;
  /** The sizes that the canvas and the camera were last given. */
  #measures = "";
  /** How the view was last chosen, and where that put it. @type {{look: () => void, place: string} | null} */
  #framing = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Board} board
   * @param {Record<string, KindView>} kinds
   */
  constructor(canvas, board, kinds) {
    this.#kinds = kinds;
    this.canvas = canvas;
    this.freeArea = new FreeArea(canvas);
    this.#board = board;
    this.#context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { alpha: false })
    );
    this.renderer = new LatticeRenderer(this.camera, readTheme(canvas));

    board.frameReady.listen(() => this.redraw());
    this.recoloured.listen(() => this.redraw());
    board.edited.listen(() => this.redraw());
    board.replaced.listen(() => this.renderer.forget());
    board.store.watch(["about"], ({ about }) => {
      if (!about) return;
      this.camera.shapes = new Shapes(about.rule.lattice);
      this.renderer.setRule(about.rule);
      this.recoloured.emit(undefined);
    });
    this.camera.moved.listen(() => this.pointAt(this.pointer));
    new MutationObserver(() => {
      this.renderer.setTheme(readTheme(canvas));
      this.recoloured.emit(undefined);
    }).observe(document.documentElement, { attributeFilter: ["data-theme", "data-palette"] });
    this.camera.jumped.listen((how) => {
      this.isPlaced = how === "placed";
    });
    board.applied.listen(() => {
      this.isPlaced = false;
    });
    this.freeArea.changed.listen(() => this.resize());
    // A view must not shift under the pen, nor go back to a pattern that has since been changed.
    canvas.addEventListener("pointerdown", () => this.#settle());
    board.applied.listen(() => this.#settle());
    new ResizeObserver(() => this.resize()).observe(canvas);
    this.#followPixelRatio();
  }

  /** The kind of world on screen. */
  get kind() {
    return this.kindOf(this.renderer.rule);
  }

  /** @param {{kind: string} | null} world a rule or a reading; a plane if there is none yet */
  kindOf(world) {
    return this.#kinds[world?.kind ?? "plane"];
  }

  /**
   * Has something painted over the cells, and over the overlays before it unless it is `lowest`.
   * @param {Overlay} overlay
   * @returns {CleanUp}
   */
  addOverlay(overlay, { lowest = false } = {}) {
    this.#overlays = lowest ? [overlay, ...this.#overlays] : [...this.#overlays, overlay];
    return () => {
      this.#overlays = this.#overlays.filter((other) => other !== overlay);
    };
  }

  /** Shows all of a pattern. @param {Partial<Subject>} given whatever is not as on the board */
  fit(given = {}) {
    const { about, frame } = this.#board.store.state;
    const subject = {
      kind: about?.rule.kind ?? "plane",
      bounds: frame?.stacked ?? frame?.bounds ?? null,
      grid: about?.rule.grid ?? null,
      past: -BigInt(frame?.stacked?.[1] ?? 0),
      ...given,
    };
    this.frame(() => this.kindOf(subject).fit(this.camera, subject));
  }

  /** Fits a pattern that has just been read. @param {Reading} reading @param {Bounds} bounds */
  fitReading(reading, bounds) {
    this.fit(subjectOf(reading, bounds));
  }

  /**
   * Has `look` choose the view, now and whenever the free area changes, until the camera is moved.
   * @param {() => void} look
   */
  frame(look) {
    this.#framing = null;
    this.resize();
    look();
    this.#framing = { look, place: JSON.stringify(this.camera.place) };
  }

  /**
   * Does some work once the camera measures by a lattice. The server describes a board with its
   * first frame, which may come after the answers to commands.
   * @param {Lattice} lattice
   * @param {() => void} work
   */
  whenOn({ axes: [, [slant, rise]] }, work) {
    const stop = this.recoloured.listen(() => check());
    const check = () => {
      if (this.camera.shapes.slant !== slant || this.camera.shapes.rise !== rise) return;
      stop();
      work();
    };
    check();
  }

  /** Leaves the view as it is, whatever becomes of the free area. */
  release() {
    this.#framing = null;
  }

  /** Whether the view is still as `frame` chose it. */
  get #isFramed() {
    return this.#framing?.place === JSON.stringify(this.camera.place);
  }

  /** From now on a framed view changes only to hold its cells on a smaller canvas. */
  #settle() {
    if (!this.#isFramed) return;
    const { camera } = this;
    const { place, width, height } = camera;
    const look = () => {
      this.kind.goTo(camera, place);
      const bounds = this.kind.painted ?? this.#board.store.state.frame?.bounds ?? null;
      holdView(camera, { width, height }, bounds, this.kind.zoomAnchor(camera));
    };
    this.#framing = { look, place: JSON.stringify(place) };
  }

  /**
   * Zooms about a point, or where this kind of world prefers.
   * @param {number} factor
   * @param {Point | null} anchor
   */
  zoomBy(factor, anchor = null) {
    this.camera.zoomBy(factor, anchor ?? this.kind.zoomAnchor(this.camera));
  }

  /** @param {Point} point */
  cellAt(point) {
    return this.kind.cellAt(this.camera, point);
  }

  /** The cell under the pointer, if that is over the canvas. */
  get pointedCell() {
    return this.pointer && this.cellAt(this.pointer);
  }

  /** A cell's state as the user sees it, or 0 if the picture cannot tell. @param {Cell} cell */
  stateAt(cell) {
    const stroke = this.#board.unseenStrokes.reverse().find((unseen) => touches(unseen, cell));
    return stroke ? stroke.state : this.renderer.stateAt(cell);
  }

  /** @param {Point | null} point */
  pointAt(point) {
    this.pointer = point;
    this.pointed.emit(undefined);
    this.redraw();
  }

  /** Shows a stroke that is still being made, or none. @param {Stroke | null} stroke */
  showDraft(stroke) {
    this.#draft = stroke;
    this.redraw();
  }

  /** Moving the window to another screen changes the ratio without a resize. */
  #followPixelRatio() {
    this.resize();
    const sameRatio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    sameRatio.addEventListener("change", () => this.#followPixelRatio(), { once: true });
  }

  /** Matches the canvas and the camera to the layout, and frames the view again if it was framed. */
  resize() {
    const { canvas, camera } = this;
    const { width, height } = canvas.getBoundingClientRect();
    if (width === 0 || height === 0) return;
    const uncovered = this.freeArea.measure();
    const measures = JSON.stringify([width, height, devicePixelRatio, uncovered]);
    if (measures === this.#measures) return;
    this.#measures = measures;
    const framing = this.#isFramed ? this.#framing : null;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    camera.resize(width, height, uncovered);
    if (framing) this.frame(framing.look);
    // Sizing a canvas blanks it, which would flash if the picture waited for the next frame.
    this.#paint();
  }

  /** Paints at the next animation frame. */
  redraw() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      this.#askForView();
      if (this.#board.hasFrame) this.#board.showNextFrame((frame) => this.renderer.take(frame));
      this.#paint();
      if (this.#board.hasFrame) this.redraw();
    });
  }

  #askForView() {
    const view = nextView(this.#view, this.camera, devicePixelRatio);
    if (!view) return;
    this.#view = view;
    this.#board.setView(view);
  }

  /** Those that the frame does not show yet. */
  get strokes() {
    return [...this.#board.unseenStrokes, ...(this.#draft ? [this.#draft] : [])];
  }

  #paint() {
    const { camera, renderer, strokes, pointedCell: pointed } = this;
    this.kind.paint(this.#context, { camera, renderer, strokes, pointed });
    for (const overlay of this.#overlays) overlay(this.#context);
  }
}

/**
 * What to fit of a pattern whose rule the board has yet to describe.
 * @param {Reading} reading
 * @param {Bounds} bounds
 * @param {string | null} [target] the generation that it is on its way to
 * @returns {Subject}
 */
export function subjectOf({ kind, grid, lattice, generation }, bounds, target) {
  return { kind, grid, lattice, bounds, past: BigInt(target ?? generation) - BigInt(generation) };
}

/** @param {Stroke} stroke @param {Cell} cell */
function touches({ x, y, points }, cell) {
  const dx = Number(cell.x - BigInt(x));
  const dy = Number(cell.y - BigInt(y));
  return points.some((value, at) => at % 2 === 0 && value === dx && points[at + 1] === dy);
}

/**
 * Lets an overlay count in CSS pixels.
 * @param {Camera} camera
 * @param {Overlay} overlay
 * @returns {Overlay}
 */
export function inCssPixels(camera, overlay) {
  return (context) => {
    context.save();
    context.scale(context.canvas.width / camera.width, context.canvas.height / camera.height);
    overlay(context);
    context.restore();
  };
}
