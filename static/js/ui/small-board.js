// The controls that an embedded board and the tour's boards have in common.

import { formatInteger } from "../core/format.js";
import { Problem } from "../core/protocol.js";
import { tr } from "../core/sentences.js";
import { part, setText } from "./dom.js";

/** @import { Board } from "../client/board.js" */

/** A counter has room for a letter in so many pixels of the board's width. */
const PIXELS_A_LETTER = 36;

/**
 * Does some work, and shows why if it fails.
 * @param {HTMLElement} root
 * @param {() => unknown} work
 */
export async function attempt(root, work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    part(root, "error").textContent = error.message;
  }
}

/**
 * Connects Play, Step, Reset, the counters and the messages.
 * @param {HTMLElement} root
 * @param {Board} board
 * @param {Record<string, () => unknown>} more what further buttons do, by their `data-part`
 */
export function mountSmallBoard(root, board, more) {
  const controls = {
    play: () => (board.wantsToPlay ? board.pause() : board.play()),
    step: () => board.step(),
    reset: () => board.reset(),
    ...more,
  };
  for (const [name, run] of Object.entries(controls)) {
    part(root, name).addEventListener("click", () => {
      if (!board.drawing) return;
      part(root, "error").textContent = "";
      attempt(root, run);
    });
  }
  board.failed.listen(({ message }) => {
    part(root, "error").textContent = message;
  });
  board.store.watch(["playing"], ({ playing }) => {
    const button = part(root, "play");
    button.title = playing ? tr("Pause") : tr("Play");
    button.setAttribute("aria-label", button.title);
    button.querySelector("use")?.setAttribute("href", playing ? "#icon-pause" : "#icon-play");
  });
  board.store.watch(["frame"], ({ frame }) => {
    if (!frame) return;
    for (const name of /** @type {const} */ (["generation", "population"])) {
      part(root, name).dataset.value = frame[name];
      setText(part(root, name), formatInteger(frame[name], innerWidth / PIXELS_A_LETTER));
    }
  });
}

/** What a board is waiting for, if anything. @param {Board} board */
export function statusOf({ store: { state } }) {
  if (state.full) return state.full;
  if (state.offline) return tr("Offline. Reconnecting…");
  return state.busy ? `${state.busy.label}…` : (state.frame?.ending ?? "");
}
