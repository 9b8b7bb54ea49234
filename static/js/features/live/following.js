import { boxOf, sizeOf } from "../../core/box.js";
import { Problem, replacesBoard } from "../../core/protocol.js";
import { Store, together } from "../../core/store.js";
import { holdView } from "../../view/hold-view.js";

/**
 * @import { LiveRoom } from "../../client/room.js"
 * @import { Bounds, Sight } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 */

const INPUTS = ["wheel", "pointermove", "pointerup", "keydown", "click"];
/** A double tap fits just after its last event. */
const INPUT_LASTS_MS = 30;
const SHRINKAGE_TO_ZOOM_BACK = 3n;

/** The room's view: the host's camera leads, and a guest's follows until the guest moves it. */
export class Following {
  store = new Store({ isFollowing: true });

  #parts;
  #room;
  #camera;
  /** Whether the view has been chosen since the shared board came on. Only then does a host lead. */
  #hasArrived;
  /** Whether the host has looked elsewhere since this camera was last sent after it. */
  #isBehind = true;
  /** Whether the board has been replaced by someone else, and is yet to be fitted. */
  #needsFit = false;
  /** The most that the pattern has measured since this camera last took the host's view. */
  #largestExtent = 0n;
  #isSteering = false;
  #isUserActing = false;
  /** Where the camera was last seen. */
  #place = "";
  /** The view that guests were last told of. */
  #led = "";

  /**
   * @param {Parts<"root" | "board" | "stage" | "actions" | "hand">} parts
   * @param {LiveRoom} room
   * @param {boolean} isNew whether the room began with the view on screen
   */
  constructor(parts, room, isNew) {
    const { board, stage } = parts;
    this.#parts = parts;
    this.#room = room;
    this.#camera = stage.camera;
    this.#hasArrived = isNew;
    this.cleanUp = together(
      this.#watchInput(),
      this.#watchReplacements(),
      stage.camera.moved.listen(() => this.#onMove()),
      board.store.watch(["frame"], () => this.#update()),
      room.store.watch(["sight", "you"], () => this.#catchUp()),
      room.store.watch(["onBoard"], ({ onBoard }) => {
        if (onBoard) return;
        this.#hasArrived = false;
        this.#isBehind = true;
        this.store.set({ isFollowing: true });
      }),
    );
  }

  toggle() {
    this.store.set({ isFollowing: !this.store.state.isFollowing });
    this.#catchUp();
  }

  #catchUp() {
    this.#isBehind = true;
    this.#update();
  }

  #update() {
    const { board, stage, hand } = this.#parts;
    const { you, isHost, onBoard, sight } = this.#room.store.state;
    // A view must not shift under the pen, and how to look depends on the room's kind of world.
    if (!you || !onBoard || hand.busy || !(this.#hasArrived || board.isShown)) return;
    const follows = isHost ? !this.#hasArrived : this.store.state.isFollowing;
    this.#isSteering = true;
    if (follows && sight) this.#follow(sight);
    else if (this.#needsFit || !this.#hasArrived) stage.fit();
    this.#isSteering = false;
    this.#needsFit = false;
    this.#hasArrived = true;
    this.#lead();
  }

  /**
   * Takes the host's view. A smaller screen then zooms out as the pattern spreads within that,
   * and back in once the pattern is much smaller, or a small one has replaced it.
   * @param {Sight} sight
   */
  #follow({ w, h, ...place }) {
    const { board, stage } = this.#parts;
    const camera = this.#camera;
    const { frame } = board.store.state;
    const extent = extentOf(frame?.bounds ?? null);
    if (extent * SHRINKAGE_TO_ZOOM_BACK < this.#largestExtent) this.#isBehind = true;
    if (this.#isBehind || extent > this.#largestExtent) this.#largestExtent = extent;
    try {
      stage.release();
      if (this.#isBehind) stage.kind.goTo(camera, place);
      this.#isBehind = false;
      if (!w || !h) return;
      const hostsCanvas = { width: camera.pixelsOf(w), height: camera.pixelsOf(h) };
      const cells = stage.kind.painted ?? frame?.stacked ?? frame?.bounds ?? null;
      holdView(camera, hostsCanvas, cells, stage.kind.zoomAnchor(camera));
    } catch (problem) {
      // Another page chose the numbers.
      if (!(problem instanceof Problem)) throw problem;
    }
  }

  #lead() {
    const { isHost, onBoard } = this.#room.store.state;
    if (!isHost || !onBoard || !this.#hasArrived) return;
    const view = this.#camera.sharedView;
    if (JSON.stringify(view) !== this.#led) this.#room.lead(view);
    this.#led = JSON.stringify(view);
  }

  #onMove() {
    const before = this.#place;
    this.#place = JSON.stringify(this.#camera.place);
    if (this.#isSteering) return;
    const { isHost, onBoard } = this.#room.store.state;
    if (isHost) return this.#lead();
    if (!onBoard || !this.store.state.isFollowing) return;
    // The page also moves the camera by itself, as for a new rule or a new size.
    const isWanted = this.#isUserActing || this.#parts.actions.get("follow").pressed?.();
    if (isWanted && this.#hasArrived && before !== this.#place)
      this.store.set({ isFollowing: false });
    else queueMicrotask(() => this.#catchUp());
  }

  #watchInput() {
    const { root } = this.#parts;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    /** @param {Event} event */
    const notice = (event) => {
      if (event.type === "pointermove" && !(/** @type {PointerEvent} */ (event).buttons)) return;
      this.#isUserActing = true;
      clearTimeout(timer);
      timer = setTimeout(() => {
        this.#isUserActing = false;
        if (this.#isBehind) this.#update();
      }, INPUT_LASTS_MS);
    };
    const listening = new AbortController();
    const options = { capture: true, passive: true, signal: listening.signal };
    for (const type of INPUTS) root.addEventListener(type, notice, options);
    return () => listening.abort();
  }

  /** Whoever loads a pattern chooses a view of it. The others' old views would show nothing. */
  #watchReplacements() {
    const { board } = this.#parts;
    let isOwn = false;
    let isComing = false;
    /** Going live also counts as a replacement, though the cells stay. */
    let hasSeenRoom = false;
    return together(
      board.commanded.listen((change) => {
        if (change) isOwn = replacesBoard(change);
      }),
      board.replaced.listen(() => {
        isComing = !isOwn && this.#hasArrived && hasSeenRoom;
        isOwn = false;
      }),
      board.store.watch(["frame"], ({ frame }) => {
        if (isComing) this.#needsFit = Boolean(frame?.bounds);
        isComing = false;
        hasSeenRoom ||= board.isShown;
      }),
    );
  }
}

/** A pattern's width and height together. @param {Bounds} bounds */
function extentOf(bounds) {
  if (!bounds) return 0n;
  const { width, height } = sizeOf(boxOf(bounds));
  return width + height;
}
