// The cells that a player has changed, and the terms that keep them in bounds.

import { boxOf, contains } from "../../core/box.js";
import { MAX_CHANGES } from "../../core/protocol.js";

/**
 * @import { Box, Cell } from "../../core/box.js"
 * @import { Briefing, Challenge, Edit, Stroke } from "../../core/protocol.js"
 *
 * @typedef {Briefing["givens"]} CellStates each an x, a y and a state
 */

/** A challenge's start, and how some strokes have changed it. */
export class Attempt {
  /** The start's states, by "x,y". */
  #givens;
  /** The states that differ from those. @type {Map<string, number>} */
  #changed = new Map();

  /** @param {Challenge} challenge @param {CellStates} givens */
  constructor({ cells, area }, givens) {
    this.#givens = new Map(givens.map(([x, y, state]) => [`${x},${y}`, state]));
    this.most = cells ?? MAX_CHANGES;
    this.area = area ? boxOf(area) : null;
  }

  get count() {
    return this.#changed.size;
  }

  /** In an order that does not depend on how they were drawn. @returns {CellStates} */
  get changes() {
    return [...this.#changed.keys()].sort().map((key) => {
      const [x, y] = key.split(",");
      return [x, y, this.#changed.get(key) ?? 0];
    });
  }

  /** Whether it makes just these changes. @param {CellStates} changes */
  equals(changes) {
    /** @type {Map<string, number>} */
    const other = new Map();
    for (const [x, y, state] of changes) this.#set(other, `${x},${y}`, state);
    return (
      other.size === this.count &&
      [...other].every(([key, state]) => this.#changed.get(key) === state)
    );
  }

  /** @param {Cell} cell */
  stateAt({ x, y }) {
    const key = `${x},${y}`;
    return this.#changed.get(key) ?? this.#givens.get(key) ?? 0;
  }

  /** Begins again from the start. @param {Edit[]} edits all that have been made to it */
  replay(edits) {
    this.#changed.clear();
    for (const stroke of edits.filter((edit) => edit.kind === "stroke")) {
      for (const { x, y } of cellsOf(stroke)) this.#set(this.#changed, `${x},${y}`, stroke.state);
    }
  }

  /**
   * The part of a stroke that changes cells within the terms, and why any other part was left out.
   * @param {Stroke} stroke
   * @param {Box | null} grid the board's, if it has edges
   * @returns {{stroke: Stroke, refusal: "outside" | "spent" | null}}
   */
  allowed(stroke, grid) {
    const changed = new Map(this.#changed);
    const points = [];
    /** @type {"outside" | "spent" | null} */
    let refusal = null;
    for (const cell of cellsOf(stroke)) {
      const key = `${cell.x},${cell.y}`;
      if ([this.area, grid].some((box) => box && !contains(box, cell))) refusal ??= "outside";
      else if ((changed.get(key) ?? this.#givens.get(key) ?? 0) === stroke.state) continue;
      else if (!changed.has(key) && changed.size >= this.most) refusal = "spent";
      else {
        this.#set(changed, key, stroke.state);
        points.push(cell.dx, cell.dy);
      }
    }
    return { stroke: { ...stroke, points }, refusal };
  }

  /** @param {Map<string, number>} changed @param {string} key @param {number} state */
  #set(changed, key, state) {
    // The start's cells outside the area are not known here, so the judge must see any set there.
    const [x, y] = key.split(",").map(BigInt);
    const isKnown = !this.area || contains(this.area, { x, y });
    if (isKnown && state === (this.#givens.get(key) ?? 0)) changed.delete(key);
    else changed.set(key, state);
  }
}

/** The strokes that make some changes, one for each state. @param {CellStates} changes @returns {Stroke[]} */
export function strokesOf(changes) {
  const last = [
    ...new Map(changes.map((change) => [`${change[0]},${change[1]}`, change])).values(),
  ];
  return [...new Set(last.map(([, , state]) => state))].map((state) => {
    const [x, y] = last[0];
    const points = last
      .filter((change) => change[2] === state)
      .flatMap((change) => [BigInt(change[0]) - BigInt(x), BigInt(change[1]) - BigInt(y)]);
    return { kind: "stroke", x, y, state, points: points.map(Number) };
  });
}

/** Each cell of a stroke, with its offset. @param {Stroke} stroke */
export function* cellsOf({ x, y, points }) {
  const [left, top] = [BigInt(x), BigInt(y)];
  for (let at = 0; at < points.length; at += 2) {
    const [dx, dy] = [points[at], points[at + 1]];
    yield { x: left + BigInt(dx), y: top + BigInt(dy), dx, dy };
  }
}
