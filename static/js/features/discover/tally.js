// What a search has found so far, and the order in which to show it.

/**
 * @import { Discoveries, FindDescription } from "../../core/protocol.js"
 *
 * @typedef {FindDescription & {apgcode: string, count: number, soup: number}} Kind `soup` is the
 *   number of the first that left one
 * @typedef {{ships: Kind[], growth: Kind[], rare: Kind[], common: Kind[]}} Groups
 */

/** A kind is rare if fewer than one in so many objects are of it. */
export const RARE_AMONG = 1000;

export class Tally {
  soups = 0;
  objects = 0;
  /** @type {Map<string, Kind>} */
  kinds = new Map();
  /** How many soups were given up, and the number of the first. */
  unresolved = { count: 0, soup: 0 };
  /** @type {Discoveries["longest"]} */
  longest = null;

  /** Counts the next soups. @param {Discoveries} discoveries */
  add({ soups, finds, unresolved, longest }) {
    this.soups += soups;
    for (const { apgcode, count, soup, about } of finds) {
      const kind = this.kinds.get(apgcode);
      if (kind) kind.count += count;
      else if (about) this.kinds.set(apgcode, { ...about, apgcode, count, soup });
      this.objects += count;
    }
    if (!this.unresolved.count) this.unresolved.soup = unresolved[0] ?? 0;
    this.unresolved.count += unresolved.length;
    if (longest && longest.generations > (this.longest?.generations ?? 0)) this.longest = longest;
  }

  /** The apgcodes of the commonest kinds. @param {number} most */
  commonest(most) {
    const kinds = [...this.kinds.values()].sort(commonestFirst);
    return kinds.slice(0, most).map(({ apgcode }) => apgcode);
  }

  /** @returns {Groups} */
  groups() {
    /** @type {Groups} */
    const groups = { ships: [], growth: [], rare: [], common: [] };
    for (const kind of this.kinds.values()) groups[this.#groupOf(kind)].push(kind);
    for (const kinds of [groups.ships, groups.growth, groups.rare]) kinds.sort(mostNotableFirst);
    groups.common.sort(commonestFirst);
    return groups;
  }

  /** @param {Kind} kind @returns {keyof Groups} */
  #groupOf({ nature, count }) {
    if (nature === "spaceship") return "ships";
    if (nature === "growth") return "growth";
    return count * RARE_AMONG < this.objects ? "rare" : "common";
  }
}

/** @param {Kind} one @param {Kind} other */
function commonestFirst(one, other) {
  return other.count - one.count;
}

/** What moves before what does not, then the rarer, then the larger. @param {Kind} one @param {Kind} other */
function mostNotableFirst(one, other) {
  const stillness = Number(one.nature === "still") - Number(other.nature === "still");
  return stillness || one.count - other.count || other.cells - one.cells;
}
