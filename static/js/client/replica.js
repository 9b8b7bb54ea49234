import { formatInteger } from "../core/format.js";
import { Problem, replacesBoard } from "../core/protocol.js";
import { tr } from "../core/sentences.js";
import { isInterruption } from "./commands.js";
import { Line } from "./line.js";

/**
 * @import { Base, Big, ServerEvent } from "../core/protocol.js"
 * @import { Drawing } from "./drawing.js"
 * @import { Settings } from "./settings.js"
 */

/** @typedef {{generation: Big, base?: Base}} Attempt */

const IGNORE_ANSWER = { resolve() {}, reject() {} };

/**
 * The server's copy of a private drawing, which is rebuilt on each new connection.
 *
 * Commands are held until the restore is answered. After a refusal the server still has its
 * earlier board, and they would be applied to that.
 */
export class Replica extends Line {
  /** @type {"no" | "running" | "cancelled"} */
  #restoring = "no";
  /** Whether this connection's server holds a board from an earlier restore. */
  #hasBoard = false;
  /** The settings that the server has. @type {Partial<Settings>} */
  #told = {};

  /** Starts over from another drawing. @param {Drawing} drawing */
  open(drawing) {
    this.commands.abandon();
    this.drawing = drawing;
    if (this.connection.isOpen) this.#restore();
  }

  detach() {
    super.detach();
    this.drawing = null;
    this.connection.keepOpen(false);
  }

  syncSettings() {
    if (!this.drawing) return;
    const { speed, comparison } = this.drawing.settings;
    const told = this.#told;
    this.#told = { speed, comparison };
    if (speed !== told.speed) this.sendIfReady({ type: "speed", speed });
    if (comparison === told.comparison) return;
    this.sendIfReady({ type: "compare", comparison }, (problem) => {
      // The server would go on with the second board that it had before.
      if (comparison === this.#told.comparison) this.handlers?.configure({ comparison: null });
      this.handlers?.failed(problem);
    });
  }

  /** Has a restore stop at the generation that it has reached, so that the held commands can run. */
  hurry() {
    if (this.#restoring !== "running") return;
    this.#restoring = "cancelled";
    this.commands.submitNow({ type: "cancel" }, IGNORE_ANSWER);
  }

  onOpened() {
    super.onOpened();
    this.#restore();
  }

  onClosed() {
    this.#restoring = "no";
    this.#hasBoard = false;
    super.onClosed();
  }

  /** @param {ServerEvent} event */
  receive(event) {
    // Until a restore is answered, the server speaks of the board that it had before.
    const drawing = this.commands.held ? null : this.drawing;
    if (event.type === "base") {
      if (drawing) this.#setBase(event.base);
      return;
    }
    if (drawing && event.type === "done") {
      // These may answer with another board's generation, which is set when they are applied.
      const isUndoOrRedo = ["undo", "redo"].includes(this.commands.typeOf(event.seq) ?? "");
      if (!isUndoOrRedo) drawing.generation = event.generation;
    }
    super.receive(event);
  }

  #restore() {
    if (!this.drawing) return;
    this.resendView();
    this.#sendRestore(this.drawing, attemptsAt(this.drawing));
  }

  /** @param {Drawing} drawing @param {Attempt[]} attempts to make in turn */
  #sendRestore(drawing, [attempt, ...others]) {
    const { entries, undone, generation } = drawing;
    this.#restoring = "running";
    this.commands.submitNow(
      { type: "restore", entries, undone, ...attempt },
      {
        resolve: (done) => {
          this.#restoring = "no";
          this.#hasBoard = true;
          drawing.generation = done.generation;
          this.commands.release();
          if (attempt.base !== drawing.base) this.#setBase(undefined);
          this.#told = {};
          this.syncSettings();
          this.handlers?.ready(done);
          if (attempt.generation === generation || done.generation === generation) return;
          this.handlers?.failed(
            new Problem(
              tr(
                "The server could not take this board to generation {generation}, so it is back at its last edit.",
                { generation: formatInteger(generation) },
              ),
            ),
          );
        },
        reject: (problem) => {
          if (isInterruption(problem)) return;
          const wasCancelled = this.#restoring === "cancelled";
          this.#restoring = "no";
          // The earlier board may be what leaves no room, and a new connection has none.
          if (this.#hasBoard) return this.connection.restart();
          if (!others.length) return this.handlers?.refused(problem);
          this.#sendRestore(drawing, others);
          if (wasCancelled) this.hurry();
        },
      },
    );
  }

  /** @param {Base | undefined} base */
  #setBase(base) {
    if (this.drawing) this.drawing.base = base;
    this.handlers?.rebased();
  }
}

/**
 * The ways to restore a drawing, the best first. Its base is only a shortcut, and may be all that
 * does not fit. A board that ran up to the memory limit may not get that far again.
 * @param {Drawing} drawing
 * @returns {Attempt[]}
 */
function attemptsAt({ base, generation, entries, liveCount }) {
  const last = entries[liveCount - 1];
  // The server takes 0 to mean the pattern's first generation.
  const edited = replacesBoard(last.edit) ? "0" : last.generation;
  return [
    ...(base ? [{ generation, base }] : []),
    { generation },
    ...(BigInt(edited) < BigInt(generation) ? [{ generation: edited }] : []),
  ];
}
