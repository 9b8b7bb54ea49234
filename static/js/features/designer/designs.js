// Making and changing designs, which are plain values.

import { tr, trContext } from "../../core/sentences.js";

/** @import { Clause, Condition, Design, Rule } from "../../core/protocol.js" */

export const EMPTY = 0;
/** @type {Record<Design["neighbourhood"], number>} */
export const NEIGHBOURS = { moore: 8, "von neumann": 4, hexagonal: 6 };

/** New states take the first of these whose name is free. They show on both themes. */
const FRESH_STATES = [
  { name: trContext("state", "green"), colour: "34a860" },
  { name: trContext("state", "red"), colour: "f0505a" },
  { name: trContext("state", "blue"), colour: "38a0ff" },
  { name: trContext("state", "yellow"), colour: "e8b020" },
  { name: trContext("state", "purple"), colour: "a060e8" },
  { name: trContext("state", "orange"), colour: "f58228" },
  { name: trContext("state", "pink"), colour: "f078b8" },
  { name: trContext("state", "grey"), colour: "8c94a6" },
];
const LIFE = { births: "3", survivals: "23", neighbours: 8 };

/** @type {Design} */
export const BLANK = {
  version: 1,
  name: tr("My rule"),
  neighbourhood: "moore",
  seed: 1,
  states: [{ name: trContext("state", "alive"), colour: FRESH_STATES[0].colour }],
  clauses: [],
};

/** A rule's births and survivals, if sentences can say just the same. @param {Rule} rule */
export function plainCounts({ counts, states, lattice, kind }) {
  const neighbours = { square: [4, 8], hexagonal: [6] }[lattice.name];
  const isPlain = counts && states === 2 && kind === "plane" && !counts.births.includes("0");
  return isPlain && neighbours?.includes(counts.neighbours) ? counts : null;
}

/** A rule that is not a design as sentences, or else Life. @param {Rule} rule @returns {Design} */
export function designLike(rule) {
  const { births, survivals, neighbours } = plainCounts(rule) ?? LIFE;
  const neighbourhoods = /** @type {Design["neighbourhood"][]} */ (Object.keys(NEIGHBOURS));

  /** @param {number} was @param {number} becomes @param {(digit: string) => boolean} happens */
  function clauses(was, becomes, happens) {
    const marks = Array.from({ length: neighbours + 1 }, (_, count) => +happens(String(count)));
    return [...marks.join("").matchAll(/1+/g)].map(({ index, 0: run }) => {
      const last = index + run.length - 1;
      const [least, most] = [index || null, last < neighbours ? last : null];
      const conditions = least === null && most === null ? [] : [{ state: 1, least, most }];
      return { was, becomes, conditions, chance: null };
    });
  }

  return {
    ...BLANK,
    neighbourhood: neighbourhoods.find((name) => NEIGHBOURS[name] === neighbours) ?? "moore",
    clauses: [
      ...clauses(EMPTY, 1, (digit) => births.includes(digit)),
      ...clauses(1, EMPTY, (digit) => !survivals.includes(digit)),
    ],
  };
}

/** The shortest rule file that holds a design, under the name `Design`. @param {Design} design */
export function sourceOf(design) {
  return `@RULE Design\n@DESIGN\n${inFile(design)}\n`;
}

/** Whether a rule file calls its states what a design does. @param {string} source @param {Design} design */
export function hasNamesOf(source, { states }) {
  return states.every(({ name }) => source.includes(inFile(name)));
}

/** @param {Design | string} value */
function inFile(value) {
  // In a rule file "#" starts a comment, and some other characters end a line.
  return JSON.stringify(value).replace(
    /[#\u007f-\uffff]/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** @param {Design} design */
export function hasChance({ clauses }) {
  return clauses.some(({ chance }) => chance !== null);
}

/** The index of a clause that would fill the endless plane, or -1. @param {Design} design */
export function floodingClause(design) {
  /** @param {Condition} condition */
  function holdsInEmptySpace({ state, least, most }) {
    const count = state === EMPTY ? NEIGHBOURS[design.neighbourhood] : 0;
    return count >= (least ?? 0) && count <= (most ?? count);
  }

  const first = design.clauses.findIndex(
    ({ was, conditions }) => !was && conditions.every(holdsInEmptySpace),
  );
  return !hasChance(design) && design.clauses[first]?.becomes ? first : -1;
}

/** @param {Design} design @returns {Design} */
export function withNewState(design) {
  const { states } = design;
  const free = FRESH_STATES.filter(({ name }) => states.every((state) => state.name !== name));
  const unused = free.find(({ colour }) => states.every((state) => state.colour !== colour));
  return { ...design, states: [...states, unused ?? free[0]] };
}

/** The design without a state, and without the clauses that name it. @param {Design} design @param {number} gone */
export function withoutState(design, gone) {
  /** @template {number | null} State @param {State} state */
  const renumbered = (state) => /** @type {State} */ (state && state > gone ? state - 1 : state);
  /** @param {Clause} clause */
  const namesIt = ({ was, becomes, conditions }) =>
    [was, becomes, ...conditions.map(({ state }) => state)].includes(gone);
  return {
    ...design,
    states: design.states.toSpliced(gone - 1, 1),
    clauses: design.clauses
      .filter((clause) => !namesIt(clause))
      .map((clause) => ({
        ...clause,
        was: renumbered(clause.was),
        becomes: renumbered(clause.becomes),
        conditions: clause.conditions.map((each) => ({ ...each, state: renumbered(each.state) })),
      })),
  };
}

/**
 * Adds a clause that does nothing until it is changed, so that the board is not spoilt meanwhile.
 * @param {Design} design
 */
export function withNewClause(design) {
  const state = design.states.length;
  const conditions = [{ state, least: 1, most: null }];
  return {
    ...design,
    clauses: [...design.clauses, { was: state, becomes: state, conditions, chance: null }],
  };
}
