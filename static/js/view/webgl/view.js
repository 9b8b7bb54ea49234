import { Problem } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { Orbit, steer } from "./orbit.js";
import { Painter } from "./painter.js";

/** @import { Scene } from "./painter.js" */

/** After a picture that held the page up for longer than this, the page gets as long to itself. */
const SLOW_MS = 40;
const LONGEST_REST_MS = 1000;
const HIGHEST_PIXEL_RATIO = 2;

/** Copies of meshes on a canvas, which can be turned. It draws only when something has changed. */
export class SolidView {
  orbit = new Orbit();

  #canvas;
  /** Null while the context is lost. @type {Painter | null} */
  #painter;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {(() => Scene) | null} */
  #build = null;
  #wanted = false;
  #busy = false;

  /** Throws a Problem if there is no WebGL2. @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2", { alpha: false });
    if (!gl)
      throw new Problem(
        tr("The 3D view needs WebGL2, which this browser lacks or has turned off."),
      );
    this.#canvas = canvas;
    this.#painter = new Painter(gl);
    canvas.addEventListener("webglcontextlost", (event) => {
      // This asks the browser to give it back.
      event.preventDefault();
      this.#painter = null;
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.#painter = new Painter(gl);
      this.#redraw();
    });
    steer(this.orbit, canvas);
    this.orbit.moved.listen(() => this.#redraw());
    new ResizeObserver(() => this.#redraw()).observe(canvas);
  }

  /**
   * Replaces the scene. One that is itself replaced before it can be drawn is never built.
   * @param {() => Scene} build
   */
  show(build) {
    this.#build = build;
    this.#redraw();
  }

  async #redraw() {
    this.#wanted = true;
    if (this.#busy) return;
    this.#busy = true;
    await new Promise(requestAnimationFrame);
    while (this.#wanted) {
      const began = performance.now();
      this.#wanted = false;
      this.#paint();
      await new Promise(requestAnimationFrame);
      const took = performance.now() - began;
      if (took < SLOW_MS) continue;
      await new Promise((resolve) => setTimeout(resolve, Math.min(took, LONGEST_REST_MS)));
      await new Promise(requestAnimationFrame);
    }
    this.#busy = false;
  }

  #paint() {
    const canvas = this.#canvas;
    const ratio = Math.min(devicePixelRatio, HIGHEST_PIXEL_RATIO);
    const width = Math.round(canvas.clientWidth * ratio);
    const height = Math.round(canvas.clientHeight * ratio);
    if (!width || !height) return;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.#scene = this.#build?.() ?? this.#scene;
    this.#build = null;
    if (this.#scene) this.#painter?.paint(this.#scene, this.orbit);
  }
}
