// A tally as headed lists of rows.

import { tr, trPlural } from "../../core/sentences.js";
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
  const hint = tr("under 1 object in {many:,}", { many: RARE_AMONG });
  return [
    { id: "ships", title: tr("Spaceships"), rows: ships.map(rowOf) },
    { id: "growth", title: tr("Endless growth"), rows: growth.map(rowOf) },
    { id: "rare", title: tr("Rare finds"), hint, rows: rare.map(rowOf) },
    { id: "common", title: tr("Common objects"), rows: common.map(rowOf) },
    { id: "soups", title: tr("Notable soups"), rows: notableSoups(tally) },
  ];
}

/** @param {Kind} kind @returns {Row} */
function rowOf(kind) {
  const story = tr("Soup {soup:,} leaves this find: {name}.", { soup: kind.soup, name: kind.name });
  return { ...kind, key: kind.apgcode, story };
}

/** @param {Tally} tally */
function notableSoups({ longest, unresolved }) {
  /** @type {Row[]} */
  const rows = [];
  const whole = { picture: [], text: null };
  if (longest) {
    const { soup, generations } = longest;
    rows.push({
      ...whole,
      key: `longest ${soup}`,
      name: tr("Longest-lived soup"),
      sort: trPlural("about {n:,} generation", "about {n:,} generations", generations),
      story: trPlural(
        "Soup {soup:,} takes about {n:,} generation to settle.",
        "Soup {soup:,} takes about {n:,} generations to settle.",
        generations,
        { soup },
      ),
      soup,
      count: null,
    });
  }
  if (unresolved.count) {
    rows.push({
      ...whole,
      ...unresolved,
      key: "unresolved",
      name: tr("Unresolved"),
      sort: tr("too large or too long to follow"),
      story: tr("Soup {soup:,} had not settled when the search gave it up.", unresolved),
    });
  }
  return rows;
}
