import { replacesBoard } from "../core/protocol.js";
import { Signal, Store } from "../core/store.js";
import { isInterruption, Offline, Superseded } from "./commands.js";
import { emptyDrawing } from "./drawing.js";
import { updatedPlot } from "./plot.js";
import { Replica } from "./replica.js";
import { DEFAULT_SETTINGS, settingsAfter, withCredits } from "./settings.js";
import { UnseenStrokes } from "./strokes.js";
import { Transport } from "./transport.js";

/**
 * @import { About, Big, Busy, Change, Command, Comparison, Done, Frame, Plot, Problem,
 *   Reading, ServerEvent, Speed, View, Watch } from "../core/protocol.js"
 * @import { Callbacks } from "./commands.js"
 * @import { Drawing } from "./drawing.js"
 * @import { Credits, Quiz, Settings } from "./settings.js"
 * @import { Line, LineHandlers } from "./line.js"
 * @import { Stops } from "./transport.js"
 */

/**
 * @typedef {object} BoardState
 * @property {Frame | null} frame the one on screen
 * @property {About | null} about with the user's credits in place of the pattern's
 * @property {Plot | null} plot
 * @property {Busy | null} busy
 * @property {boolean} offline
 * @property {string | null} full what a server with no room for the board has said
 * @property {boolean} playing stays true until a frame shows that the board has stopped
 * @property {boolean} runsClock false in a live room whose clock is someone else's
 * @property {Speed} speed as in the settings
 * @property {Comparison | null} comparison as in the settings
 * @property {Quiz | null} quiz as in the settings
 * @property {boolean} answersHidden while a question is open, nothing may say what the board is or
 *   will do. An element with `data-answer` is hidden meanwhile
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} touched whether the user has edited since the last load, clear or soup
 *
 * @typedef {object} BoardOptions
 * @property {number} [messageBytes] the size of the largest message that the server takes
 * @property {(change: Change) => Change} [constrainEdit] gives the change to make in place of the
 *   one that the user asked for, or throws a Problem
 */

/**
 * The page's side of one board. A private one owns its drawing, and keeps the server's copy in
 * step. After `showShared` it shows a live room's board instead, until the next `open`.
 */
export class Board {
  store = new Store(
    /** @type {BoardState} */ ({
      frame: null,
      about: null,
      plot: null,
      busy: null,
      offline: false,
      full: null,
      playing: false,
      runsClock: true,
      speed: DEFAULT_SETTINGS.speed,
      comparison: null,
      quiz: null,
      answersHidden: false,
      canUndo: false,
      canRedo: false,
      touched: false,
    }),
  );
  /** A change was made, applied or refused. */
  edited = new Signal();
  /**
   * A change, or with null a move in time, is about to be sent. @type {Signal<Change | null>}
   */
  commanded = new Signal();
  /** The server has made a change, and the drawing is about to. @type {Signal<Change>} */
  applying = new Signal();
  /**
   * The drawing has a change. If it has `switched` boards, the settings are the other board's.
   * @type {Signal<{change: Change, done: Done, switched: boolean}>}
   */
  applied = new Signal();
  /** Someone else in a live room has changed the cells. */
  changedElsewhere = new Signal();
  /** A new pattern is on the board, so the picture of the old one is stale. */
  replaced = new Signal();
  /** A file or a paste has been put on the board, and is in view. @type {Signal<Reading>} */
  opened = new Signal();
  /** Some settings were changed by `configure`. @type {Signal<Partial<Settings>>} */
  configured = new Signal();
  /** The drawing has a new base, or none. */
  rebased = new Signal();
  /** There is a frame to draw. */
  frameReady = new Signal();
  /** A failure that no caller is waiting for. @type {Signal<Problem>} */
  failed = new Signal();
  /**
   * The server will not take the drawing. Unless a listener opens another, an empty one takes its
   * place and the problem counts as a failure.
   * @type {Signal<Problem>}
   */
  refused = new Signal();
  /** Each event from the server, but for answers and bases. @type {Signal<ServerEvent>} */
  heard = new Signal();

  #replica;
  /** The replica, or a live room's line. @type {Line} */
  #line;
  #transport;
  #constrainEdit;
  #unseen = new UnseenStrokes();
  /** As the server has it. @type {About | null} */
  #about = null;
  /** The credits in the published `about`, as JSON. */
  #shownCredits = "";
  /** Who waits for `open`. @type {Callbacks | null} */
  #opening = null;
  /** Whether the last frame that was drawn is of another board. */
  #awaitsFrame = true;

  /** @param {string} socketUrl @param {BoardOptions} options */
  constructor(socketUrl, { messageBytes = Infinity, constrainEdit = (change) => change } = {}) {
    this.#constrainEdit = constrainEdit;
    this.messageBytes = messageBytes;
    this.#line = this.#replica = new Replica(socketUrl, messageBytes);
    this.#transport = new Transport(this.#line, this.store);
    this.#line.attach(this.#handlers);
  }

  /** @type {LineHandlers} */
  #handlers = {
    connected: (online) =>
      this.store.set({ offline: !online, busy: null, playing: this.wantsToPlay }),
    ready: (done) => this.#onReady(done),
    refused: (problem) => this.#onRefused(problem),
    event: (event) => this.#onEvent(event),
    rebased: () => this.rebased.emit(undefined),
    frameReady: () => this.frameReady.emit(undefined),
    failed: (problem) => this.failed.emit(problem),
    configure: (changes) => this.configure(changes),
    changedElsewhere: (what) => {
      this.#publish();
      if (what === "board") this.replaced.emit(undefined);
      if (what !== "settings") this.changedElsewhere.emit(undefined);
    },
  };

  /** Whether it shows a live room's board. */
  get isShared() {
    return this.#line !== this.#replica;
  }

  /** What the user last asked for, which the server may not know yet. */
  get wantsToPlay() {
    return this.#transport.wantsToPlay;
  }

  /** Null until `open`. Changes are in it once the server has answered them. */
  get drawing() {
    return this.#line.drawing;
  }

  get settings() {
    return this.drawing?.settings ?? DEFAULT_SETTINGS;
  }

  get pendingChanges() {
    return this.#line.commands.pendingChanges;
  }

  /** The last edit in effect, once the pending changes are made. */
  get lastEdit() {
    return this.drawing?.preview(this.pendingChanges).last;
  }

  get unseenStrokes() {
    const { drawing } = this;
    return drawing ? this.#unseen.list(drawing, drawing.preview(this.pendingChanges)) : [];
  }

  /** Whether the frame on screen shows the effect of every command. */
  get isShown() {
    const { frame } = this.store.state;
    return frame !== null && this.#line.commands.isCurrent(frame.seq);
  }

  /** Frames wait while a load is unanswered: they are stale if it succeeds, and wanted if not. */
  get hasFrame() {
    return !this.#line.frames.isEmpty && !this.pendingChanges.some(replacesBoard);
  }

  /**
   * Puts a drawing in place of the present one and its pending changes, and resolves when it has
   * reached its generation. If it is refused, `refused` says why, and this rejects as Superseded.
   * @param {Drawing} drawing
   * @param {Change[]} pending changes to it that were never answered
   * @param {boolean} playing
   * @returns {Promise<Done>}
   */
  open(drawing, pending = [], playing = false) {
    const isFirst = !this.drawing;
    if (this.isShared) {
      this.#switchTo(this.#replica, new Transport(this.#replica, this.store));
      this.stayConnected(true);
    }
    this.#opening?.reject(new Superseded());
    this.#unseen.forgetUpTo(Infinity);
    this.#awaitsFrame = true;
    if (this.store.state.offline && !isFirst) this.replaced.emit(undefined);
    return new Promise((resolve, reject) => {
      this.#opening = {
        resolve: (done) => {
          if (!isFirst) this.#forgetFramesBefore(done.seq);
          resolve(done);
        },
        reject,
      };
      this.#replica.open(drawing);
      this.#transport.want(playing);
      for (const change of pending) {
        this.#submit(change).catch(
          (problem) => isInterruption(problem) || this.failed.emit(problem),
        );
      }
      this.#publish();
    });
  }

  /** Shows a live room's board in place of the drawing. @param {Line} line @param {Transport} transport */
  showShared(line, transport) {
    this.#opening?.reject(new Superseded());
    this.#opening = null;
    this.#switchTo(line, transport);
    this.#unseen.forgetUpTo(Infinity);
    this.#awaitsFrame = true;
    this.#publish();
    this.replaced.emit(undefined);
  }

  /**
   * Resolves once the change is applied, however long the page is offline.
   * @param {Change} wanted
   * @param {Big} start the generation of the new pattern, if the change replaces the board
   */
  async edit(wanted, start = "0") {
    const change = this.#constrainEdit(wanted);
    this.commanded.emit(change);
    if (replacesBoard(change)) this.#transport.interrupt();
    const answer = this.#submit(change, wanted, start);
    this.#publishEdit();
    return answer;
  }

  /**
   * Only the server can picture a board. So offline this throws for a change that would be made
   * to another board than the one on screen, or would lead to one.
   * @param {Change} change
   */
  checkInSight(change) {
    if (!this.store.state.offline) return;
    if (this.#awaitsFrame || this.drawing?.preview([...this.pendingChanges, change]).switches)
      throw new Offline();
  }

  /** Queued like an edit. Resolves to null if there is nothing to undo. */
  async undo() {
    if (!this.store.state.canUndo) return null;
    this.#transport.beforeUndo();
    return this.edit({ kind: "undo" });
  }

  async redo() {
    if (!this.store.state.canRedo) return null;
    this.#transport.beforeUndo();
    return this.edit({ kind: "redo" });
  }

  /** Changes settings of the present board. Before `open` there is none. @param {Partial<Settings>} changes */
  configure(changes) {
    if (!this.drawing) return;
    this.drawing.settings = { ...this.settings, ...changes };
    // The place changes at each move of the camera, and the store does not hold it.
    if (Object.keys(changes).some((name) => name !== "place")) this.#publish();
    this.configured.emit(changes);
  }

  /** @param {Speed} speed */
  setSpeed(speed) {
    this.configure({ speed });
  }

  /** Has a second board run beside this one, or none. @param {Comparison | null} comparison */
  compare(comparison) {
    if (comparison !== this.settings.comparison) this.configure({ comparison });
  }

  /** @param {Credits} credits */
  credit(credits) {
    this.configure({ credits: { ...this.settings.credits, ...credits } });
  }

  /** @param {string} name empty for the pattern's own */
  rename(name) {
    if (name.trim() !== (this.store.state.about?.name ?? "")) this.credit({ name: name.trim() });
  }

  play() {
    this.commanded.emit(null);
    this.#transport.play();
  }

  /** Has playing pause at a generation, or loop. @param {Stops} stops */
  setStops(stops) {
    this.#transport.setStops(stops);
  }

  /** Stops playing at the generation on screen, and cuts a jump short. */
  pause() {
    this.#transport.pause();
  }

  /** Pauses if this page may, and resolves to the generation that the board is then at. */
  async stop() {
    this.pause();
    return (await this.ask({ type: this.#line.runsClock ? "pause" : "cancel" })).generation;
  }

  /**
   * Keeps a playing board at the generation on screen, so that commands find the cells that the user
   * sees. It still counts as playing. Returns what lets it go on, to be called once.
   */
  hold() {
    return this.#transport.hold();
  }

  /** Holds the board for as long as some work takes. @template T @param {() => Promise<T>} work */
  async holding(work) {
    const release = this.hold();
    try {
      return await work();
    } finally {
      release();
    }
  }

  /** Cuts long work short. */
  cancel() {
    this.#line.hurry();
    this.#line.sendIfReady({ type: "cancel" });
  }

  step() {
    this.#transport.beforeStep();
    return this.#travel({ type: "step" });
  }

  back() {
    this.#transport.beforeStep();
    return this.#travel({ type: "back" });
  }

  /** @param {bigint} generation */
  seek(generation) {
    this.#transport.interrupt();
    return this.#travel({ type: "seek", generation: String(generation) });
  }

  reset() {
    this.#transport.interrupt();
    return this.#travel({ type: "reset" });
  }

  /** Lets go of the server's copy, or has it rebuilt. @param {boolean} wanted */
  stayConnected(wanted) {
    this.#line.connection.keepOpen(wanted);
  }

  /** @param {View} view */
  setView(view) {
    this.#line.setView(view);
  }

  /** @param {Partial<Watch>} watch changes to what the server is to explain */
  setWatch(watch) {
    this.#line.setWatch(watch);
  }

  /**
   * Runs a command that does not change the drawing. Fails if offline.
   * @param {Command} command
   * @returns {Promise<Done>}
   */
  ask(command) {
    return new Promise((resolve, reject) => {
      if (this.store.state.offline) reject(new Offline());
      else this.#line.submit(command, { resolve, reject });
    });
  }

  /** The pattern file that the present board began with, unless that was a soup or a clear. */
  get loaded() {
    const edit = this.isShared ? null : this.drawing?.entries[this.drawing.start].edit;
    return edit?.kind === "load" ? edit.text : null;
  }

  /** The present cells as a pattern file. */
  async write() {
    return (await this.ask({ type: "write" })).text ?? "";
  }

  /** Passes the next frame to `draw`, which must show it. @param {(frame: Frame) => void} draw */
  showNextFrame(draw) {
    this.#line.frames.drawNext((frame) => {
      this.#unseen.forgetUpTo(frame.seq);
      draw(frame);
      if (!this.#opening) this.#awaitsFrame = false;
      if (this.drawing && this.#line.commands.isCurrent(frame.seq)) {
        this.#transport.follow(frame);
        this.drawing.generation = frame.generation;
      }
      this.store.set({ frame, playing: frame.playing || this.wantsToPlay });
    });
  }

  /**
   * Sends a change, and makes it in the drawing once the server has.
   * @param {Change} change
   * @param {Change} wanted what the user asked for
   * @param {Big} start
   * @returns {Promise<Done>}
   */
  #submit(change, wanted = change, start = "0") {
    return new Promise((resolve, reject) =>
      this.#line.submitChange(change, {
        resolve: (done) => {
          resolve(done);
          this.#apply(change, done, wanted, start);
        },
        reject: (problem) => {
          reject(problem);
          if (!isInterruption(problem)) this.#publishEdit();
        },
      }),
    );
  }

  /** @param {Change} change @param {Done} done @param {Change} wanted @param {Big} start */
  #apply(change, done, wanted, start) {
    const drawing = /** @type {Drawing} */ (this.drawing);
    const { start: startBefore, settings } = drawing;
    this.applying.emit(change);
    drawing.apply(change, done.generation);
    if (replacesBoard(change)) {
      drawing.generation = start;
      drawing.settings = settingsAfter(wanted, settings);
    }
    if (change.kind === "stroke") this.#unseen.add(change, drawing.liveCount - 1, done.seq);
    const switched = drawing.start !== startBefore;
    this.applied.emit({ change, done, switched });
    if (switched) this.#forgetFramesBefore(done.seq);
    this.#publishEdit();
  }

  #publishEdit() {
    this.#publish();
    this.edited.emit(undefined);
  }

  /** Brings the store and the server's settings up to date with the drawing. */
  #publish() {
    if (!this.drawing) return;
    const { speed, comparison, credits, quiz = null } = this.settings;
    const answersHidden = quiz?.revealed === false || this.#line.hidesAnswers;
    const { canUndo, canRedo, touched } = this.drawing.preview(this.pendingChanges);
    const shown = this.store.state;
    this.#line.syncSettings();
    const isSame = JSON.stringify(credits) === this.#shownCredits;
    const about = isSame ? shown.about : this.#about && withCredits(this.#about, credits);
    this.#shownCredits = JSON.stringify(credits);
    const rights = { canUndo, canRedo, runsClock: this.#line.runsClock };
    this.store.set({ about, speed, comparison, quiz, answersHidden, touched, ...rights });
  }

  /** @param {Command} command */
  #travel(command) {
    this.commanded.emit(null);
    return this.ask(command);
  }

  /** @param {Line} line @param {Transport} transport */
  #switchTo(line, transport) {
    const { view, watch } = this.#line;
    this.#line.detach();
    this.#line = Object.assign(line, { view, watch });
    this.#transport = transport;
    line.attach(this.#handlers);
    this.store.set({ offline: false, full: null, busy: null });
  }

  /** @param {number} seq */
  #forgetFramesBefore(seq) {
    this.#line.frames.dropBefore(seq);
    this.#unseen.forgetUpTo(seq);
    this.#awaitsFrame = true;
    this.replaced.emit(undefined);
  }

  /** @param {Done} done */
  #onReady(done) {
    this.store.set({ full: null });
    if (this.wantsToPlay && !this.isShared) this.play();
    this.#opening?.resolve(done);
    this.#opening = null;
  }

  /** @param {Problem} problem */
  #onRefused(problem) {
    const { drawing } = this;
    if (drawing?.isEmpty) {
      // Nothing smaller could take its place, so the server is full for now.
      this.store.set({ full: problem.message });
      return this.#line.connection.restart();
    }
    this.refused.emit(problem);
    if (this.drawing !== drawing) return;
    // Only after this open, since the callers that it supersedes may clear the page's error.
    const report = () => this.failed.emit(problem);
    this.open(emptyDrawing()).then(report, report);
  }

  /** @param {ServerEvent} event */
  #onEvent(event) {
    this.heard.emit(event);
    switch (event.type) {
      case "about":
        this.#about = event;
        this.#shownCredits = "";
        return this.#publish();
      case "plot":
        return this.store.set({ plot: updatedPlot(this.store.state.plot, event) });
      case "busy":
        return this.store.set({ busy: event });
      case "idle":
        return this.store.set({ busy: null });
      case "full":
        return this.store.set({ full: event.message });
    }
  }
}
