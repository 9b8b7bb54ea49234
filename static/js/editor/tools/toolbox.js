import { can } from "../../core/capabilities.js";
import { startPan } from "../../view/pan.js";
import { DRAW } from "../state.js";
import { startPlacing } from "./place.js";

/**
 * @import { Board } from "../../client/board.js"
 * @import { Capability } from "../../core/capabilities.js"
 * @import { Gesture, Spot } from "../../view/hand.js"
 * @import { Parts } from "../context.js"
 *
 * @typedef {object} Tool
 * @property {string} id also the name of its icon
 * @property {string} label
 * @property {string} [key] without one it has no button either, and its feature puts it in hand
 * @property {string} cursor
 * @property {Capability} [needs] "cells", unless it says otherwise
 * @property {boolean} [passive] it only looks, so it keeps the selection and lets the board run
 * @property {boolean} [whileWatching] it works on a phone without pressing Draw
 * @property {boolean} [addsCells] its drags need no cells that are there, so the board runs on
 * @property {(spot: Spot) => Gesture} start
 */

/** All the tools, one of which is in hand. */
export class Toolbox {
  /** @type {Tool[]} */
  #tools = [];
  #parts;

  /** @param {Parts<"board" | "stage" | "notices" | "editing" | "ghost">} parts */
  constructor(parts) {
    const { board, editing } = parts;
    this.#parts = parts;
    board.store.watch(["about"], ({ about }) => {
      if (about && !can(about.rule, this.inHand.needs ?? "cells")) editing.set({ tool: DRAW });
    });
  }

  /** @param {Tool[]} tools */
  add(tools) {
    this.#tools.push(...tools);
  }

  /** Those that have a button and a key. */
  get listed() {
    return this.#tools.filter(({ key }) => key);
  }

  get inHand() {
    return this.#tools.find(({ id }) => id === this.#parts.editing.state.tool) ?? this.#tools[0];
  }

  /** The gesture that a press begins. @param {Spot} spot */
  start(spot) {
    const { board, stage, editing } = this.#parts;
    if (editing.state.watching && !this.inHand.whileWatching) return startPan(stage.camera, spot);
    if (editing.state.locked && !this.inHand.passive) return startPan(stage.camera, spot);
    if (editing.state.ghost) return heldStill(board, startPlacing(this.#parts, spot));
    const { passive, addsCells, start } = this.inHand;
    if (passive) return start(spot);
    return (addsCells ? heldAtEnds : heldStill)(board, start(spot));
  }
}

/**
 * Keeps a playing board still until a gesture ends, so that it acts on the cells that it began on.
 * @param {Board} board
 * @param {Gesture} gesture
 * @returns {Gesture}
 */
export function heldStill(board, gesture) {
  const release = board.hold();
  return {
    move: (spot) => gesture.move(spot),
    finish() {
      gesture.finish();
      release();
    },
    cancel() {
      gesture.cancel();
      release();
    },
  };
}

/**
 * Holds a playing board for a click, but lets it run under a drag. That lands on the generation
 * that is on screen when it ends.
 * @param {Board} board
 * @param {Gesture} gesture
 * @returns {Gesture}
 */
function heldAtEnds(board, gesture) {
  /** @type {(() => void) | null} */
  let release = board.hold();
  function letGo() {
    release?.();
    release = null;
  }
  return {
    move(spot) {
      letGo();
      gesture.move(spot);
    },
    finish() {
      release ??= board.hold();
      gesture.finish();
      letGo();
    },
    cancel() {
      gesture.cancel();
      letGo();
    },
  };
}
