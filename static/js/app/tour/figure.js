import { Board } from "../../client/board.js";
import { newDrawing } from "../../client/drawing.js";
import { linkToBoard } from "../../client/links.js";
import { BASE_KIND } from "../../kinds/kind.js";
import { find, part } from "../../ui/dom.js";
import { prefersStillness } from "../../ui/motion.js";
import { attempt, mountSmallBoard, statusOf } from "../../ui/small-board.js";
import { zoomOf } from "../../view/numbers.js";
import { Stage } from "../../view/stage.js";
import { Captions } from "./captions.js";
import { OVERLAYS } from "./overlays.js";
import { letDraw } from "./pen.js";

/**
 * @import { Api } from "../../client/api.js"
 * @import { Link, Reading } from "../../core/protocol.js"
 * @import { Live } from "./overlays.js"
 *
 * @typedef {Partial<Link> & {pattern: Reading, span: number[]}} Exhibit `span` is how many columns
 *   and rows must be in view
 */

/** A board connects within the first of these of the window, and lets go beyond the second. */
const NEAR = "80px 0px";
const FAR = "50% 0px";

/** One of the tour's boards. It holds a board on the server only while the reader is near it. */
export class Figure {
  #root;
  #api;
  #captions;
  /** Null until it is first seen. @type {Live | null} */
  #live = null;
  /** What to show once it is connected. @type {(() => Promise<Exhibit>) | null} */
  #next = null;
  #loading = false;
  #span = [1, 1];
  #near = false;
  /** Whether it is offline by its own choice, which is nothing to tell the reader. */
  #resting = false;

  /** @param {HTMLElement} root @param {Api} api */
  constructor(root, api) {
    this.#root = root;
    this.#api = api;
    const presets = [...find(root, ".presets", HTMLElement).querySelectorAll("button")];
    this.#captions = new Captions(part(root, "caption"), presets);
    for (const preset of presets) preset.addEventListener("click", () => this.#choose(preset));
    if (presets.length) this.#choose(presets[0]);

    watchDistance(root, NEAR, (within) => within && this.#setNear(true));
    watchDistance(root, FAR, (within) => within || this.#setNear(false));
    document.addEventListener("visibilitychange", () => this.#setNear(this.#near));
  }

  /**
   * Loads a pattern as an edit, so that Undo brings back a drawing.
   * @param {() => Promise<Exhibit>} fetch
   */
  show(fetch) {
    this.#next = fetch;
    this.#load();
  }

  /** @param {HTMLButtonElement} preset */
  #choose(preset) {
    const { link = "", span = "" } = preset.dataset;
    this.#captions.choose(preset);
    this.#linkTo(`?${link}`);
    this.show(async () => {
      const opened = await this.#api.link(link);
      this.#captions.loading = preset;
      return /** @type {Exhibit} */ ({ ...opened, span: span.split(" ").map(Number) });
    });
  }

  /** @param {boolean} near */
  #setNear(near) {
    this.#near = near;
    const wanted = near && !document.hidden;
    if (wanted) this.#live ??= this.#start();
    else this.#resting = this.#live !== null;
    this.#live?.board.stayConnected(wanted);
    this.#load();
  }

  /** @returns {Live} */
  #start() {
    const root = this.#root;
    const board = new Board(this.#api.socketUrl, {
      messageBytes: Number(document.body.dataset.messageBytes),
    });
    const stage = new Stage(find(root, "canvas", HTMLCanvasElement), board, { plane: BASE_KIND });
    board.applied.listen(({ change }) => this.#captions.follow(change));
    letDraw(root, { board, stage });
    OVERLAYS[root.dataset.overlay ?? ""]?.(root, { board, stage });
    mountSmallBoard(root, board, {
      undo: () => board.undo(),
      clear: () => board.edit({ kind: "clear" }),
    });
    board.store.watch(["canUndo"], ({ canUndo }) => {
      part(root, "undo").setAttribute("aria-disabled", String(!canUndo));
    });
    board.store.watch(["full", "offline", "busy"], ({ offline }) => {
      if (!offline && this.#near) this.#resting = false;
      part(root, "status").textContent = this.#resting ? "" : statusOf(board);
      this.#load();
    });
    new ResizeObserver(() => this.#zoom(stage)).observe(stage.canvas);

    // The address is kept fresh for copying, but only a click can know the present generation.
    const share = async () => this.#linkTo(await linkToBoard(board, stage.camera.sharedView));
    board.applied.listen(({ change }) => change.kind === "load" || share().catch(() => {}));
    part(root, "open").addEventListener("click", (event) => {
      if (!board.drawing || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      attempt(root, async () => window.open(await share(), "_blank", "noopener"));
    });
    return { board, stage };
  }

  /** Loads one thing at a time, and of those that were asked for meanwhile only the last. */
  async #load() {
    const [live, fetch] = [this.#live, this.#next];
    if (!live || !fetch || this.#loading || live.board.store.state.offline) return;
    this.#next = null;
    this.#loading = true;
    part(this.#root, "error").textContent = "";
    await attempt(this.#root, async () => this.#put(live, await fetch()));
    this.#loading = false;
    this.#load();
  }

  /** @param {Live} live @param {Exhibit} exhibit */
  async #put({ board, stage }, { pattern, span, generation, x, y, speed, play }) {
    if (board.drawing) await board.edit({ kind: "load", text: pattern.text }, pattern.generation);
    const isFirst = !board.drawing;
    if (isFirst) this.#captions.follow({ kind: "load" });
    this.#span = span;
    stage.camera.fit(pattern.bounds);
    stage.camera.goTo({ x, y });
    this.#zoom(stage);
    const opened = isFirst && board.open(newDrawing(pattern, generation ?? undefined));
    if (speed) board.setSpeed(speed);
    if (opened) await opened;
    else if (generation && generation !== pattern.generation) await board.seek(BigInt(generation));
    if (play && !prefersStillness()) board.play();
  }

  /** @param {Stage} stage */
  #zoom({ camera }) {
    const size = Math.min(camera.width / this.#span[0], camera.height / this.#span[1]);
    camera.zoomTo(zoomOf(Math.floor(size) || size));
  }

  /** @param {string} path */
  #linkTo(path) {
    const address = this.#api.pageUrl(path);
    part(this.#root, "open").setAttribute("href", address);
    return address;
  }
}

/**
 * Says whether an element is within a margin of the window, now and whenever that changes.
 * @param {Element} element
 * @param {string} rootMargin
 * @param {(within: boolean) => unknown} tell
 */
function watchDistance(element, rootMargin, tell) {
  const observer = new IntersectionObserver(
    (entries) => tell(entries[entries.length - 1].isIntersecting),
    { rootMargin },
  );
  observer.observe(element);
}
