import { tr } from "../../core/sentences.js";
import { Signal, together } from "../../core/store.js";
import { Attempt } from "./attempt.js";
import { mountCursors } from "./cursors.js";
import { Following } from "./following.js";
import { remember } from "./memory.js";
import { LivePane } from "./pane.js";
import { showRights } from "./rights.js";
import { mountStrip } from "./strip.js";
import { Wall } from "./wall.js";

/**
 * @import { LiveRoom, RoomState } from "../../client/room.js"
 * @import { Context } from "../../editor/context.js"
 * @import { Parting } from "./parting.js"
 */

/** The ways out of a room that were not this page's choice, or that end it for all. */
const PARTINGS = /** @type {const} */ (["ended", "removed", "missing", "closed"]);

const UNNAMED = tr("Live room");

/** This tab's time in one room: it sets up all that shows the room, and takes it away again. */
export class Visit {
  /** The page has hung up. Another board may take a while to open. */
  closed = new Signal();
  /** There is a parting to tell of, or with null, the user has left. @type {Signal<Parting | null>} */
  over = new Signal();

  #context;
  #before;
  #cleanUp;

  /**
   * @param {Context} context
   * @param {LiveRoom} room
   * @param {{before: string | null, isNew: boolean}} arrival the id of the saved board that the tab
   *   had, and whether the room was made from that just now
   */
  constructor(context, room, { before, isNew }) {
    this.#context = context;
    this.#before = before;
    this.room = room;
    const following = new Following(context, room, isNew);
    const attempt = new Attempt(context, room, () => this.showBoard());
    const wall = new Wall(context, room, this);
    this.wall = wall;
    this.pane = new LivePane(context, room, this);
    this.#cleanUp = together(
      following.cleanUp,
      attempt.cleanUp,
      wall.cleanUp,
      this.pane.cleanUp,
      mountCursors(context, room),
      showRights(context, room),
      mountStrip(context, room, { visit: this, following, attempt, wall }),
      room.store.watch(["status"], (state) => this.#onStatus(state)),
    );
  }

  /** Brings the shared board back, after a board of one's own. */
  showBoard() {
    if (this.room.store.state.onBoard) return;
    this.#context.saved.letGo();
    this.room.showBoard();
  }

  /** Adds the shared board as it is now to My boards, and returns its name there. */
  async keepCopy() {
    const { board, stage, saved } = this.#context;
    const copy = await this.room.copy();
    const { onBoard } = this.room.store.state;
    const name = (onBoard ? board.store.state.about : copy.settings.credits)?.name || UNNAMED;
    copy.settings = { ...copy.settings, place: onBoard ? stage.camera.place : copy.settings.place };
    return saved.keepCopy(copy, name, onBoard);
  }

  /** Hangs up, and leaves it to the caller to put something on the board. */
  close() {
    const { root, api } = this.#context;
    this.#cleanUp();
    this.room.leave();
    for (const dialog of root.querySelectorAll("dialog")) dialog.close();
    history.replaceState(null, "", api.pageUrl(""));
    this.closed.emit(undefined);
  }

  async leave() {
    const { onBoard } = this.room.store.state;
    this.close();
    if (onBoard) await this.#context.saved.resume(this.#before);
    this.over.emit(null);
  }

  /** @param {RoomState} state */
  #onStatus(state) {
    if (state.status === "live") remember("petri.last-room", this.room.id);
    const reason = PARTINGS.find((parting) => parting === state.status);
    if (reason) this.#context.notices.attempt(() => this.#part(reason, state));
  }

  /** @param {Parting["reason"]} reason @param {RoomState} state */
  async #part(reason, { message, you, isHost, onBoard }) {
    const { board, saved, stage } = this.#context;
    remember("petri.last-room", null);
    // All that was drawn together would otherwise be gone.
    const copy = reason === "ended" && you ? await this.room.copy().catch(() => null) : null;
    this.close();
    const before = this.#before;
    const staysOnCopy = Boolean(copy) && onBoard;
    this.over.emit({
      reason,
      message,
      isHost,
      isKept: Boolean(copy),
      before: staysOnCopy ? before : null,
    });
    if (!onBoard) return copy && this.keepCopy();
    if (!copy) return saved.resume(before);
    copy.settings = { ...copy.settings, place: stage.camera.place };
    if (!board.store.state.about?.name)
      copy.settings.credits = { ...copy.settings.credits, name: UNNAMED };
    return saved.openNew(copy, "listed");
  }
}
