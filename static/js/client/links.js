// Asks the server for links to a board. They are relative to the site's root.

/**
 * @import { Challenge, Place } from "../core/protocol.js"
 * @import { Board } from "./board.js"
 */

/** @param {Board} board @param {Place} place */
export async function linkToBoard(board, place) {
  const { speed } = board.settings;
  const done = await board.ask({ type: "share", ...place, speed, play: board.wantsToPlay });
  return done.path ?? "";
}

/**
 * The link to a board's challenge, on the cells that it came with.
 * @param {Board} board
 * @param {Place} place
 * @param {Pick<Challenge, "answer" | "by">} handedIn
 * @param {boolean} store if not, a board that is too large for its link gives ""
 */
export async function linkToChallenge(board, place, handedIn = {}, store = true) {
  const { speed, quiz } = board.settings;
  const challenge = { ...quiz?.challenge, answer: undefined, by: undefined, ...handedIn };
  const done = await board.ask({
    type: "share",
    ...place,
    speed,
    challenge,
    posed_on: board.loaded,
    store,
  });
  return done.path ?? "";
}
