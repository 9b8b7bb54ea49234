import { DEFAULT_SPEED } from "./speed.js";

/** @import { About, Challenge, Change, Comparison, Place, Reading, Result, Speed } from "../core/protocol.js" */

/**
 * What the user has typed in place of the pattern's own text.
 * @typedef {{name?: string, author?: string, comment?: string}} Credits
 *
 * @typedef {object} Quiz
 * @property {Challenge} challenge
 * @property {boolean} revealed whether what would answer it may be shown
 * @property {Result | null} result of the cells as they are, if they have been checked
 * @property {number} hints how many have been asked for
 *
 * All that belongs to a board besides its cells and rule. Each load, clear or soup has its own.
 * @typedef {object} Settings
 * @property {Speed} speed
 * @property {Comparison | null} comparison how the second board differs, if there is one
 * @property {Place | null} place what the camera looks at, if that is known
 * @property {Credits} credits
 * @property {string | null} [presetRule] the rule that a built-in world or pattern came with. Its
 *   grid and order were not the user's choice
 * @property {Quiz | null} [quiz] the question or challenge on the board, and how far it has come
 * @property {{id: string, revision: string}} [keptAs] the saved record in which it was left behind
 */

/** @type {Readonly<Settings>} */
export const DEFAULT_SETTINGS = {
  speed: DEFAULT_SPEED,
  comparison: null,
  place: null,
  credits: {},
};

/**
 * A pattern's description with the user's credits in place of its own.
 * @param {About} about
 * @param {Credits} credits
 * @returns {About}
 */
export function withCredits(about, { name, author, comment }) {
  return {
    ...about,
    name: name || about.name,
    author: author ?? about.author,
    comments: comment === undefined ? about.comments : comment ? comment.split("\n") : [],
  };
}

/**
 * The settings of the board that a change starts. The camera stays until it is moved. The speed
 * suits a rule, so it stays unless the user loads another pattern.
 * @param {Change} wanted what the user asked for
 * @param {Settings} before
 * @returns {Settings}
 */
export function settingsAfter(wanted, { speed, place, presetRule }) {
  if (wanted.kind === "load") return { ...DEFAULT_SETTINGS, place };
  return { ...DEFAULT_SETTINGS, place, speed, ...(presetRule && { presetRule }) };
}

/** What a board that starts from a reading notes of it. @param {Reading} reading */
export function presetOf({ format, grid, rule }) {
  const isPreset = format === "world" || (format === "library" && grid);
  return isPreset ? { presetRule: rule } : {};
}

/** What a board that a link has just opened notes of its challenge. @param {Challenge} [challenge] */
export function quizOf(challenge) {
  return challenge ? { quiz: { challenge, revealed: false, result: null, hints: 0 } } : {};
}
