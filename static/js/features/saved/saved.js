import { Offline } from "../../client/commands.js";
import { emptyDrawing } from "../../client/drawing.js";
import { Problem } from "../../core/protocol.js";
import { paragraph, tr } from "../../core/sentences.js";
import { Signal, Store } from "../../core/store.js";
import { download } from "../../ui/download.js";
import { prefersStillness } from "../../ui/motion.js";
import { Autosaver } from "./autosaver.js";
import { idOfTab, readBookmark, writeBookmark } from "./bookmarks.js";
import { DRAWING_SUFFIX, readDrawingFile, writeDrawingFile } from "./drawing-file.js";
import { freeName, UNTITLED } from "./names.js";
import { addRecord } from "./record-writer.js";
import { BoardStorage } from "./storage.js";
import { thumbnailOf } from "./thumbnail.js";

/**
 * @import { Board } from "../../client/board.js"
 * @import { Drawing } from "../../client/drawing.js"
 * @import { Change } from "../../core/protocol.js"
 * @import { Notices } from "../../ui/notices.js"
 * @import { Stage } from "../../view/stage.js"
 * @import { DrawingFile } from "./drawing-file.js"
 * @import { BoardRecord, Shelf } from "./records.js"
 */

/**
 * @typedef {object} SavingState
 * @property {boolean} isSaved false while the browser refuses to keep the drawing
 * @property {DrawingFile | null} refused the last drawing that the server would not take. With
 *   storage off, this is its only copy
 */

/** The boards saved in this browser, one of which is on the page. */
export class SavedBoards {
  store = new Store(/** @type {SavingState} */ ({ isSaved: true, refused: null }));
  /** A live room's board has been added to the list. */
  copyKept = new Signal();

  #board;
  #camera;
  #notices;
  #storage = new BoardStorage();
  /** A board opened before this could be lost to a quick reload. */
  ready = this.#storage.ready();
  #autosaver;
  /** The drawings that were let go of with storage off, by id. @type {Map<string, DrawingFile>} */
  #unsaved = new Map();
  /** Tells the tab that has a record open of a new name, or with none that it was deleted. */
  #tabs = new BroadcastChannel("petri.boards");

  /** @param {{board: Board, stage: Stage, notices: Notices}} parts */
  constructor({ board, stage, notices }) {
    this.#board = board;
    this.#camera = stage.camera;
    this.#notices = notices;
    this.#autosaver = new Autosaver(board, stage.camera, this.#storage);
    this.#autosaver.store.watch(["recorded", "bookmarked"], ({ recorded, bookmarked }) =>
      this.store.set({ isSaved: recorded && bookmarked }),
    );
    this.#autosaver.copied.listen((original) => this.#nameCopy(original));
    board.refused.listen((problem) => this.#setAside(problem));
    this.#tabs.addEventListener("message", ({ data: { id, name } }) => {
      if (id !== this.openId) return;
      if (name !== undefined) return board.rename(name);
      notices.attempt(() => this.#deleteOpen(id, tr("That board was deleted in another tab.")));
    });
  }

  get openId() {
    return this.#autosaver.id;
  }

  /** The record that this tab has open, or had last. */
  get idOfTab() {
    try {
      return this.openId ?? idOfTab();
    } catch {
      return null;
    }
  }

  /** The user's drawings, the most recent first. */
  async listed() {
    this.#autosaver.flush();
    const headers = await this.#storage.headers().catch(explain);
    return headers.filter(({ shelf }) => shelf === "listed");
  }

  /** The board that this tab had, or else the last one worked on, or else looked at. */
  async latest() {
    try {
      const id = idOfTab();
      const own = id && (await this.#storage.get(id));
      if (own) return own;
      const headers = await this.#storage.headers();
      const on = (/** @type {Shelf} */ wanted) => headers.find(({ shelf }) => shelf === wanted);
      const found = on("listed") ?? on("recent");
      return found ? await this.#storage.get(found.id) : null;
    } catch {
      // The first attempt to save will say so.
      return null;
    }
  }

  /** @param {Drawing} drawing @param {Shelf} shelf */
  openNew(drawing, shelf) {
    const opened = this.#open(drawing, [], false, shelf);
    // Failing to tidy loses nothing.
    this.#storage.tidy().catch(() => {});
    return opened;
  }

  openEmpty() {
    const opened = this.openNew(emptyDrawing(), "tab");
    this.#camera.fit(null);
    return opened;
  }

  /** @param {BoardRecord} record */
  open(record) {
    return this.#open(record.drawing, record.pending, record.playing, record);
  }

  /** @param {string} id */
  async openById(id) {
    if (id === this.openId) return;
    const record = await this.#record(id);
    this.#checkOnline();
    await this.open(record);
  }

  /** What opens a record, or null if that is gone. @param {string} id */
  async opener(id) {
    const unsaved = this.#unsaved.get(id);
    if (unsaved) return () => this.#open(unsaved.drawing, unsaved.pending, false, "listed");
    const record = await this.#storage.get(id).catch(() => null);
    return record && (() => this.open(record));
  }

  /** Leaves the open record as it is, before the page shows a board that is not this browser's. */
  letGo() {
    const { openId } = this;
    if (openId && !this.store.state.isSaved) this.#unsaved.set(openId, this.#present());
    this.#autosaver.release();
  }

  /** Opens a record again, or failing that what a new tab would. @param {string | null} id */
  async resume(id) {
    const open = id && (await this.opener(id));
    if (open) return open();
    const latest = await this.latest();
    return latest ? this.open(latest) : this.openEmpty();
  }

  /**
   * Lists a drawing without opening it, and returns the name that tells it from the others.
   * @param {Drawing} drawing
   * @param {string} wanted its name
   * @param {boolean} isInSight whether the frame on screen is a picture of it
   */
  async keepCopy(drawing, wanted, isInSight) {
    const { frame, about } = this.#board.store.state;
    const picture =
      isInSight && frame && thumbnailOf(frame, about?.rule.colours ?? null, this.#camera.shapes);
    const name = freeName(
      wanted,
      (await this.listed()).map((header) => header.name || UNTITLED),
    );
    drawing.settings = { ...drawing.settings, credits: { ...drawing.settings.credits, name } };
    await addRecord(this.#storage, { name, drawing, pending: [], thumbnail: picture || [] });
    this.copyKept.emit(undefined);
    return name;
  }

  /** Opens a downloaded drawing, in a new record. @param {string} text */
  openFile(text) {
    const { drawing, pending } = readDrawingFile(text);
    this.#checkOnline();
    return this.#open(drawing, pending, false, "listed");
  }

  /** @param {string} id */
  async download(id) {
    downloadDrawing(await this.fileOf(id));
  }

  /** @param {string} id @returns {Promise<DrawingFile>} */
  async fileOf(id) {
    return id === this.openId ? this.#present() : this.#record(id);
  }

  downloadRefused() {
    if (this.store.state.refused) downloadDrawing(this.store.state.refused);
  }

  forgetRefused() {
    this.store.set({ refused: null });
  }

  /** @param {string} id @param {string} name */
  async rename(id, name) {
    if (id === this.openId) return this.#board.rename(name);
    const fields = { name, credits: { ...(await this.#record(id)).credits, name } };
    await this.#storage.update(id, fields).catch(explain);
    const bookmark = readBookmark(id);
    if (bookmark) writeBookmark(id, { ...bookmark, look: { ...bookmark.look, ...fields } });
    this.#tabs.postMessage({ id, name });
  }

  /** A tab that has it open goes on with an empty board. @param {string} id */
  async delete(id) {
    if (id === this.openId) return this.#deleteOpen(id, "");
    await this.#storage.delete(id).catch(explain);
    this.#tabs.postMessage({ id });
  }

  /** @param {string} id @param {string} note to show over the empty board */
  async #deleteOpen(id, note) {
    this.#autosaver.discard();
    // Not awaited, as offline it waits for the server. Another board may be opened first.
    this.openEmpty().then(
      () => this.#notices.note(note),
      () => {},
    );
    await this.#storage.delete(id).catch(explain);
  }

  /** Offline, another board could be neither shown nor edited. */
  #checkOnline() {
    if (this.#board.store.state.offline) throw new Offline();
  }

  /** Tells the open record apart from the one that it is a copy of. @param {string} original */
  async #nameCopy(original) {
    const { openId } = this;
    // If storage is off, the page says so already.
    const headers = await this.#storage.headers().catch(() => []);
    const others = headers.filter(({ id, shelf }) => shelf === "listed" && id !== openId);
    if (openId !== this.openId || !others.some(({ id }) => id === original)) return;
    const taken = others.map(({ name }) => name || UNTITLED);
    const name = freeName(this.#autosaver.name || UNTITLED, taken);
    this.#board.rename(name);
    this.#notices.note(
      tr(
        "This is now a copy, saved as “{name}”. The original is open or has been changed elsewhere.",
        { name },
      ),
    );
  }

  /**
   * @param {Drawing} drawing
   * @param {Change[]} pending
   * @param {boolean} playing
   * @param {BoardRecord | Shelf} source its record, or where a new one belongs
   */
  #open(drawing, pending, playing, source) {
    const { place } = drawing.settings;
    this.#autosaver.release();
    const opened = this.#board.open(drawing, pending, playing && !prefersStillness());
    if (place) this.#camera.goTo(place);
    this.#autosaver.hold(source, opened);
    return opened;
  }

  /** Keeps a drawing that the server has refused, and goes on with an empty one. @param {Problem} problem */
  #setAside(problem) {
    this.#autosaver.list();
    this.store.set({ refused: this.#present() });
    const report = () =>
      this.#notices.error(
        paragraph(
          tr("The board did not open, and is kept as it was in My boards."),
          problem.message,
        ),
      );
    // Only after this, since the callers that it supersedes clear the error.
    this.openEmpty().then(report, report);
  }

  /** @returns {DrawingFile} */
  #present() {
    const drawing = this.#board.drawing ?? emptyDrawing();
    return { name: this.#autosaver.name, drawing, pending: this.#board.pendingChanges };
  }

  /** @param {string} id */
  async #record(id) {
    const record = await this.#storage.get(id).catch(explain);
    if (!record) throw new Problem(tr("That board was deleted in another tab."));
    return record;
  }
}

/** @param {DrawingFile} file */
function downloadDrawing(file) {
  download(writeDrawingFile(file), file.name || "drawing", DRAWING_SUFFIX);
}

/** @returns {never} */
function explain() {
  throw new Problem(tr("This browser's storage is full or off, so it cannot keep boards."));
}
