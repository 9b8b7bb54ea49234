// A tally as headed lists of rows.

import { formatNumber } from "../../core/format.js";
import { RARE_AMONG } from "./tally.js";

/**
 * @import { Kind, Tally } from "./tally.js"
 *
 * @typedef {object} Row
 * @property {string} key
 * @property {string} name
 * @property {string} sort
 * @property {string} story what to say of its soup
 * @property {number} soup
 * @property {number | null} count
 * @property {number[][]} picture empty if it has no cells of its own
 * @property {string | null} text its cells as RLE
 * @property {string} [apgcode]
 * @property {Kind["nature"]} [nature]
 *
 * @typedef {{id: string, title: string, hint?: string, rows: Row[]}} Section
 */

/** The most notable first. Some may be empty. @param {Tally} tally @returns {Section[]} */
export function sectionsOf(tally) {
  const { ships, growth, rare, common } = tally.groups();
  const hint = `under 1 object in ${formatNumber(RARE_AMONG)}`;
  return [
    { id: "ships", title: "Spaceships", rows: ships.map(rowOf) },
    { id: "growth", title: "Endless growth", rows: growth.map(rowOf) },
    { id: "rare", title: "Rare finds", hint, rows: rare.map(rowOf) },
    { id: "common", title: "Common objects", rows: common.map(rowOf) },
    { id: "soups", title: "Notable soups", rows: notableSoups(tally) },
  ];
}

/** @param {Kind} kind @returns {Row} */
function rowOf(kind) {
  const story = `Soup ${formatNumber(kind.soup)} leaves this find: ${kind.name}.`;
  return { ...kind, key: kind.apgcode, story };
}

/** @param {Tally} tally */
function notableSoups({ longest, unresolved }) {
  /** @type {Row[]} */
  const rows = [];
  const whole = { picture: [], text: null };
  if (longest) {
    const [soup, generations] = [longest.soup, longest.generations].map(formatNumber);
    rows.push({
      ...whole,
      key: `longest ${soup}`,
      name: "Longest-lived soup",
      sort: `about ${generations} generations`,
      story: `Soup ${soup} takes about ${generations} generations to settle.`,
      soup: longest.soup,
      count: null,
    });
  }
  if (unresolved.count) {
    rows.push({
      ...whole,
      ...unresolved,
      key: "unresolved",
      name: "Unresolved",
      sort: "too large or too long to follow",
      story: `Soup ${formatNumber(unresolved.soup)} had not settled when the search gave it up.`,
    });
  }
  return rows;
}
