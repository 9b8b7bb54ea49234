// The picture of all 512 neighbourhoods. Bit i of a case is square i of the nine, in reading order.

import { tr } from "../../core/sentences.js";
import { element, find, part, svgElement } from "../../ui/dom.js";
import { MIDDLE, SQUARES, tileParts } from "../../ui/tile.js";
import { explain, OUTCOMES, outcomeOf } from "./life.js";

const FIRST_CHOSEN = 0b010000101;

// In the picture's units. A case is 3.6 of them a side.
const PITCH = 4;
const HEAP_COLUMNS = 5;
const HEAP_PITCH = 22.2;
/** The lines on which the heaps of dead and of live middles stand. */
const FLOORS = [59, 125];

/** @param {number} pattern @param {number} square */
const has = (pattern, square) => ((pattern >> square) & 1) === 1;

const CASES = Array.from({ length: 512 }, (_, pattern) => {
  const alive = has(pattern, MIDDLE);
  const neighbours = SQUARES.filter((square) => square !== MIDDLE && has(pattern, square)).length;
  return { pattern, alive, neighbours, outcome: outcomeOf(alive, neighbours) };
});

/** @type {Record<string, (pattern: number) => string>} */
const ORDERS = {
  numbered: (pattern) =>
    `translate(${1.2 + (pattern % 28) * 7.1}px, ${1 + Math.floor(pattern / 28) * 6.9}px) scale(1.7)`,
  sorted(pattern) {
    const { alive, neighbours } = CASES[pattern];
    const rank = CASES.slice(0, pattern).filter(
      (other) => other.alive === alive && other.neighbours === neighbours,
    ).length;
    const isAlone = neighbours === 0 || neighbours === 8;
    const column = isAlone ? (HEAP_COLUMNS - 1) / 2 : rank % HEAP_COLUMNS;
    const x = 1.4 + neighbours * HEAP_PITCH + column * PITCH;
    const y = FLOORS[Number(alive)] - (1 + Math.floor(rank / HEAP_COLUMNS)) * PITCH;
    return `translate(${x}px, ${y}px) scale(1)`;
  },
};

/** @param {HTMLElement} root */
export function mountCases(root) {
  const atlas = find(root, ".atlas", SVGSVGElement);
  const squares = [...find(root, ".nine", HTMLElement).children];
  const orders = [...find(root, ".presets", HTMLElement).querySelectorAll("button")];
  const tiles = CASES.map(tileOf);
  let chosen = FIRST_CHOSEN;

  /** @param {number} pattern */
  function choose(pattern) {
    tiles[chosen].classList.remove("chosen");
    tiles[pattern].classList.add("chosen");
    chosen = pattern;
    for (const at of SQUARES) squares[at].setAttribute("aria-pressed", String(has(pattern, at)));
    const { alive, neighbours } = CASES[pattern];
    part(root, "verdict").textContent = explain(tr("The middle cell"), alive, neighbours);
  }

  /** @param {HTMLElement} button */
  function arrange(button) {
    const { order = "" } = button.dataset;
    atlas.dataset.order = order;
    for (const each of orders) each.setAttribute("aria-pressed", String(each === button));
    for (const { pattern } of CASES) tiles[pattern].style.transform = ORDERS[order](pattern);
  }

  for (const { pattern } of CASES) tiles[pattern].addEventListener("click", () => choose(pattern));
  for (const at of SQUARES) squares[at].addEventListener("click", () => choose(chosen ^ (1 << at)));
  for (const button of orders) button.addEventListener("click", () => arrange(button));
  for (const [outcome, { tally }] of Object.entries(OUTCOMES)) {
    const count = CASES.filter((each) => each.outcome === outcome).length;
    part(root, "tally").append(element("li", { class: outcome }, tally(count)));
  }
  arrange(orders[0]);
  choose(chosen);
  atlas.append(...labels(), ...tiles);
}

/** @param {(typeof CASES)[number]} one */
function tileOf({ pattern, outcome }) {
  return svgElement(
    "g",
    { class: outcome },
    ...tileParts(SQUARES.filter((square) => has(pattern, square))),
  );
}

/** The words around the sorted heaps. */
function labels() {
  return FLOORS.flatMap((floor, alive) => [
    svgElement(
      "text",
      { x: 2, y: floor - 50, class: "heading" },
      alive ? tr("Alive now") : tr("Dead now"),
    ),
    svgElement("text", { x: 2, y: floor - 44 }, tr("by live neighbours")),
    ...SQUARES.map((count) =>
      svgElement(
        "text",
        { x: 11.2 + count * HEAP_PITCH, y: floor + 5, class: "count" },
        String(count),
      ),
    ),
  ]);
}
