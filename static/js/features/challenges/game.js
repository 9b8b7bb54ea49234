import { Superseded } from "../../client/commands.js";
import { boxOf } from "../../core/box.js";
import { Problem } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { Signal, together } from "../../core/store.js";
import { DRAW } from "../../editor/state.js";
import { recordProgress } from "../../ui/challenge-list.js";
import { Attempt, cellsOf, strokesOf } from "./attempt.js";
import { Run } from "./run.js";

/**
 * @import { Briefing, Challenge, Result, Stroke } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 */

const REFUSALS = {
  outside: tr("Only cells inside the dashed box can be changed."),
  spent: tr("You have no changes left. Put one cell back as it was to change another."),
};

/** One challenge with a goal, from when it comes onto the board until it leaves. */
export class Game {
  /** The attempt has changed, or a check has begun or ended. */
  changed = new Signal();
  solved = new Signal();
  isChecking = false;

  #parts;
  #challenge;
  #run;
  #stopListening;
  #hasEnded = false;
  /** A handed-in answer is drawn as it is, for the judge to find any fault with. */
  #isDrawingAnswer = false;

  /**
   * @param {Parts<"api" | "board" | "stage" | "notices" | "actions" | "editing">} parts
   * @param {Challenge} challenge
   * @param {Briefing} briefing
   */
  constructor(parts, challenge, briefing) {
    this.#parts = parts;
    this.#challenge = challenge;
    this.briefing = briefing;
    this.attempt = new Attempt(challenge, briefing.givens);
    this.attempt.replay(this.#edits ?? []);
    this.#run = new Run(parts);
    this.#stopListening = together(
      parts.board.edited.listen(() => this.#followEdits()),
      () => this.#run.end(),
    );
  }

  end() {
    this.#hasEnded = true;
    this.#stopListening();
  }

  /** Whether the board shows the attempt, and not a later generation. */
  get isAtStart() {
    return this.#run.isShowingStart;
  }

  get canUndo() {
    return Boolean(this.#edits?.length);
  }

  /** Whether the cells are just those that were handed in. */
  get isHandedIn() {
    const { answer } = this.#challenge;
    return answer !== undefined && this.attempt.equals(answer);
  }

  /** What the terms leave of a stroke. Throws if that is nothing. @param {Stroke} wanted */
  constrain(wanted) {
    if (this.#isDrawingAnswer) return wanted;
    const { board, notices } = this.#parts;
    if (!this.#run.isAtStart) {
      notices.attempt(() => this.#drawAtStart(wanted));
      throw new Superseded();
    }
    const grid = board.store.state.about?.rule.box;
    const { stroke, refusal } = this.attempt.allowed(wanted, grid ? boxOf(grid) : null);
    if (!stroke.points.length) throw refusal ? new Problem(REFUSALS[refusal]) : new Superseded();
    if (refusal) notices.error(REFUSALS[refusal]);
    return stroke;
  }

  /** Has the server judge the attempt, and shows the run. */
  async check() {
    const { api, board } = this.#parts;
    if (this.isChecking) return;
    const { changes } = this.attempt;
    this.#setChecking(true);
    const result = await api
      .check({ challenge: this.#challenge, start: board.loaded ?? "", changes })
      .finally(() => this.#setChecking(false));
    if (this.#hasEnded || !this.attempt.equals(changes)) return;
    const { id, goal } = this.#challenge;
    if (id && !this.isHandedIn) recordProgress(id, result, Boolean(goal?.startsWith("lasts")));
    this.#setResult(result);
    if (result.solved) this.solved.emit(undefined);
    if (result.shown_until) await this.#run.show(result.shown_until);
  }

  /** Goes back to the attempt as it was drawn. */
  async tryAgain() {
    this.#setResult(null);
    await this.#run.rewind();
  }

  async undo() {
    if (this.canUndo) await this.#parts.board.undo();
  }

  /** Undoes every change, so that Redo can bring them back. */
  async startOver() {
    await this.tryAgain();
    await Promise.all(this.#edits?.map(() => this.#parts.board.undo()) ?? []);
  }

  /** Draws and checks the answer that a link has handed in, if it has just been opened. */
  async showAnswer() {
    const { board } = this.#parts;
    const { answer } = this.#challenge;
    const isFresh = !this.canUndo && !board.store.state.canRedo && !board.settings.quiz?.result;
    if (!answer || !isFresh) return;
    this.#isDrawingAnswer = true;
    const drawn = strokesOf(answer).map((stroke) => board.edit(stroke));
    this.#isDrawingAnswer = false;
    await Promise.all(drawn);
    await this.check();
  }

  /** The edits since the start, pending ones too, or null if another board is on its way. */
  get #edits() {
    const { drawing, pendingChanges } = this.#parts.board;
    const preview = drawing?.preview(pendingChanges);
    if (!drawing || !preview || preview.switches) return null;
    const kept = drawing.entries.slice(drawing.start + 1, preview.kept);
    return [...kept.map(({ edit }) => edit), ...preview.added];
  }

  #followEdits() {
    const [before, edits] = [this.attempt.changes, this.#edits];
    if (!edits) return;
    this.attempt.replay(edits);
    if (!this.attempt.equals(before)) this.#setResult(null);
    this.changed.emit(undefined);
  }

  /** A stroke on a later generation is made at the start, if the view there is the same. @param {Stroke} stroke */
  async #drawAtStart(stroke) {
    const { board, stage, editing } = this.#parts;
    const view = JSON.stringify(stage.camera.place);
    await this.tryAgain();
    if (this.#hasEnded || !this.#run.isAtStart) return;
    if (view !== JSON.stringify(stage.camera.place)) return;
    // A click switches a cell, which may have been in another state on screen.
    const { tool, pen } = editing.state;
    const [cell, second] = cellsOf(stroke);
    const switched = this.attempt.stateAt(cell) === pen ? 0 : pen;
    await board.edit(tool === DRAW && !second ? { ...stroke, state: switched } : stroke);
  }

  /** Answers show for as long as a result does. @param {Result | null} result */
  #setResult(result) {
    const { board } = this.#parts;
    const { quiz } = board.settings;
    if (quiz && quiz.result !== result)
      board.configure({ quiz: { ...quiz, result, revealed: result !== null } });
  }

  /** @param {boolean} isChecking */
  #setChecking(isChecking) {
    this.isChecking = isChecking;
    this.changed.emit(undefined);
  }
}
