// Life's rule for one cell, in words.

import { tr, trPlural } from "../../core/sentences.js";

/** @typedef {"born" | "survives" | "dies" | "stays-dead"} Outcome */

/**
 * @typedef {object} Words
 * @property {(count: number) => string} tally of the cases with this outcome
 * @property {(values: {cell: string, neighbours: string}) => string} verdict on one case
 */

/** @type {Record<Outcome, Words>} */
export const OUTCOMES = {
  born: {
    tally: (count) => tr("is born in {count}", { count }),
    verdict: (values) => tr("{cell} is dead and {neighbours}, so it is born.", values),
  },
  survives: {
    tally: (count) => tr("survives in {count}", { count }),
    verdict: (values) => tr("{cell} is alive and {neighbours}, so it survives.", values),
  },
  dies: {
    tally: (count) => tr("dies in {count}", { count }),
    verdict: (values) => tr("{cell} is alive and {neighbours}, so it dies.", values),
  },
  "stays-dead": {
    tally: (count) => tr("stays dead in {count}", { count }),
    verdict: (values) => tr("{cell} is dead and {neighbours}, so it stays dead.", values),
  },
};

/** @param {boolean} alive @param {number} neighbours @returns {Outcome} */
export function outcomeOf(alive, neighbours) {
  if (!alive) return neighbours === 3 ? "born" : "stays-dead";
  return neighbours === 2 || neighbours === 3 ? "survives" : "dies";
}

/** @param {string} subject @param {boolean} alive @param {number} neighbours */
export function explain(subject, alive, neighbours) {
  const company = neighbours
    ? trPlural("has {n} live neighbour", "has {n} live neighbours", neighbours)
    : tr("has no live neighbours");
  return OUTCOMES[outcomeOf(alive, neighbours)].verdict({ cell: subject, neighbours: company });
}
