import { can } from "../../core/capabilities.js";
import { MAX_SIDE_WITH_CHANCE } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { Store } from "../../core/store.js";
import {
  BLANK,
  designLike,
  floodingClause,
  hasChance,
  hasNamesOf,
  sourceOf,
  withoutState,
} from "./designs.js";

/**
 * @import { Bounds, Design, Rule } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 */

/** The sides of a grid that chance brings with it are multiples of this. */
const SIDE_STEP = 64;
const LEAST_SIDE = 128;

/** The design on show: the board's, with the changes that are on their way or cannot run yet. */
export class Draft {
  store = new Store({ design: BLANK });

  #parts;

  /** @param {Parts<"board" | "notices" | "rules">} parts */
  constructor(parts) {
    const { board } = parts;
    this.#parts = parts;
    board.store.watch(["about"], () => this.revert());
    // An undo may lead to the rule that was last described, and then no description follows.
    board.applied.listen(({ change }) => ["undo", "redo"].includes(change.kind) && this.revert());
  }

  get design() {
    return this.store.state.design;
  }

  /** Whether the board goes on under an earlier design, since this one cannot run. */
  get isHeldBack() {
    return floodingClause(this.design) >= 0;
  }

  /** Shows the board's own rule, unless that is about to change. */
  revert() {
    const { board } = this.#parts;
    const rule = board.store.state.about?.rule;
    if (!rule || this.#hasPendingRule) return;
    this.store.set({ design: rule.design ?? designLike(rule) });
  }

  /** Shows a design, and has the board go on under it. @param {Design} design */
  async change(design) {
    this.store.set({ design });
    if (this.isHeldBack) return;
    if (!(await this.#parts.notices.attempt(() => this.#apply(design)))) this.revert();
  }

  /** @param {number} state */
  removeState(state) {
    // Cells follow their states by name, so an example must first take its translated names.
    const source = this.#parts.board.store.state.about?.rule.source;
    if (source && !this.#hasPendingRule && !hasNamesOf(source, this.design))
      this.change(this.design);
    return this.change(withoutState(this.design, state));
  }

  get #hasPendingRule() {
    return this.#parts.board.pendingChanges.some(({ kind }) => kind === "rule");
  }

  /** @param {Design} design */
  async #apply(design) {
    const { board, notices, rules } = this.#parts;
    const { about, frame } = board.store.state;
    const rule = about && can(about.rule, "grids") ? about.rule : null;
    const source = sourceOf(design);
    if (!hasChance(design))
      return rules.changeKeepingOrder(`Design${rule?.grid_text ?? ""}`, source);
    if (rule && suitsChance(rule))
      return rules.changeKeepingOrder(`Design${rule.grid_text}`, source);
    const [width, height] = [0, 1].map((axis) => sideFor(frame?.bounds ?? null, axis));
    const grid = `:T${width},${height}`;
    const { bounds } = await rules.change(`Design${grid}`, source);
    notices.noteAlso(
      tr(
        "Chance needs a finite grid, so the board is now {width} by {height} cells, with its edges joined.",
        { width, height },
      ),
    );
    await rules.showGrid(`Life${grid}`, bounds);
  }
}

/** @param {Rule} rule */
function suitsChance({ grid }) {
  return grid && [grid.width, grid.height].every((n) => n && n <= MAX_SIDE_WITH_CHANCE);
}

/**
 * The side of a grid around the origin that keeps every cell, if one can.
 * @param {Bounds} bounds
 * @param {number} axis 0 for x
 */
function sideFor(bounds, axis) {
  const reach = bounds ? Math.max(-Number(bounds[axis]), Number(bounds[axis + 2]) + 1) : 0;
  const side = Math.ceil((2 * reach) / SIDE_STEP) * SIDE_STEP;
  return Math.min(Math.max(side, LEAST_SIDE), MAX_SIDE_WITH_CHANCE);
}
