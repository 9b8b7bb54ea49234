// What this browser remembers of rooms, besides the secrets that the client keeps.

import { withStorage } from "../../ui/storage.js";

/**
 * A guest's copy of a room's challenge.
 * @typedef {object} AttemptNote
 * @property {string} room
 * @property {number} challenge
 * @property {string | undefined} record its id among the saved boards
 * @property {boolean} isAway whether the guest has gone back to the shared board
 *
 * @typedef {{"petri.last-room": string, "petri.room-attempt": AttemptNote}} Notes
 */

/** Even naming `localStorage` throws where it is turned off, so that is left to each use. */
export const SECRETS = {
  /** @param {string} key */
  getItem: (key) => localStorage.getItem(key),
  /** @param {string} key @param {string} value */
  setItem: (key, value) => localStorage.setItem(key, value),
};

/** @template {keyof Notes} Key @param {Key} key @returns {Notes[Key] | null} */
export function recall(key) {
  let value = null;
  withStorage((storage) => {
    value = JSON.parse(storage.getItem(key) ?? "null");
  });
  return value;
}

/** @template {keyof Notes} Key @param {Key} key @param {Notes[Key] | null} value */
export function remember(key, value) {
  withStorage((storage) => storage.setItem(key, JSON.stringify(value)));
}
