// The editor of a two-state rule's 512 outcomes. It is not modal, so the board can be watched.

import { latinKey } from "../../core/latin-key.js";
import { tr, trParts } from "../../core/sentences.js";
import { button, element, icon, svgElement } from "../../ui/dom.js";
import { SQUARES, TILE_SIDE, tileParts } from "../../ui/tile.js";
import {
  alike,
  bitOf,
  CASES,
  isAlive,
  liveSquares,
  mapOf,
  nameOf,
  neighboursOf,
  SQUARE_NAMES,
  SYMMETRIES,
} from "./cases.js";

/** @import { Parts } from "../../editor/context.js" */

const FIRST_CHOSEN = 0b111000000;
const HALVES = [tr("Dead"), tr("Alive")];
/** By whether the cell is alive now, and then by whether it is alive next. */
const OUTCOMES = [
  [tr("stays dead"), tr("is born")],
  [tr("dies"), tr("survives")],
];
/** The neighbourhoods by their middle cell, and then by their number of live neighbours. */
const HEAPS = HALVES.map((_, alive) =>
  SQUARES.map((count) =>
    CASES.filter((c) => Number(isAlive(c)) === alive && neighboursOf(c).length === count).reverse(),
  ),
);

/** Builds the dialog. @param {Parts<"root" | "board" | "stage" | "layout" | "notices" | "rules">} parts */
export function createTableEditor(parts) {
  const { board, notices, rules } = parts;
  let table = "";
  let chosen = FIRST_CHOSEN;
  /**
   * The tiles on show, each with the neighbourhoods that it stands for.
   * @type {Map<HTMLElement, number[]>}
   */
  const tiles = new Map();

  const symmetry = element(
    "select",
    {},
    ...SYMMETRIES.map(({ label }) => element("option", {}, label)),
  );
  const squares = SQUARES.map((square) =>
    button({ "aria-label": SQUARE_NAMES[square] }, () => choose(chosen ^ bitOf(square))),
  );
  const verdict = element("p", { "aria-live": "polite", "data-testid": "outcome" });
  const heaps = HEAPS.map((half, alive) =>
    half.map((heap, count) =>
      button(
        { "aria-label": tr("{state}, count {count}", { state: HALVES[alive], count }) },
        () => choose(heap[0]),
        `${count}`,
      ),
    ),
  );
  const list = element("div", {
    class: "tiles",
    role: "group",
    "aria-label": tr("Neighbourhoods"),
  });
  const editor = element(
    "div",
    { class: "table-parts" },
    element(
      "div",
      { class: "finder" },
      element(
        "div",
        { class: "nine", role: "group", "aria-label": tr("Draw one to find") },
        ...squares,
      ),
      verdict,
      element("label", { class: "symmetry" }, element("small", {}, tr("Symmetry")), symmetry),
    ),
    element(
      "div",
      { class: "heaps", role: "group", "aria-label": tr("By number of live neighbours") },
      ...heaps.flatMap((half, alive) => [element("small", {}, HALVES[alive]), ...half]),
    ),
    list,
    element(
      "small",
      {},
      tr(
        "Draw a neighbourhood or pick a count to find it. Press a tile to change its outcome: " +
          "a coloured one's middle cell is alive next.",
      ),
    ),
  );
  const lacking = element(
    "div",
    { class: "table-parts" },
    element("p", {}, tr("This table is for rules with two states on the square grid.")),
    button(
      { class: "button" },
      () => notices.attempt(() => rules.change("B3/S23")),
      tr("Go on under Life"),
    ),
  );
  const undo = () => notices.attempt(() => board.undo());
  const play = button({ class: "button quiet" }, () =>
    board.store.state.playing ? board.pause() : board.play(),
  );
  /** @type {HTMLDialogElement} */
  const dialog = element(
    "dialog",
    { class: "dialog table-editor", "aria-labelledby": "table-title" },
    element(
      "div",
      { class: "dialog-head" },
      element("h2", { id: "table-title" }, tr("The whole table")),
      play,
      button({ class: "button quiet", "aria-label": tr("Take back") }, undo, icon("undo")),
      button(
        { class: "button quiet", "aria-label": tr("Close") },
        () => dialog.close(),
        icon("close"),
      ),
    ),
    editor,
    lacking,
  );

  /** @param {number[]} group */
  const shareAlive = (group) => group.filter((cells) => table[cells] === "1").length / group.length;

  /** Shows the heap that a neighbourhood is in. @param {number} cells */
  function choose(cells) {
    chosen = cells;
    tiles.clear();
    const seen = new Set();
    for (const each of HEAPS[Number(isAlive(cells))][neighboursOf(cells).length]) {
      if (seen.has(each)) continue;
      const group = alike(each, SYMMETRIES[symmetry.selectedIndex].moves);
      for (const member of group) seen.add(member);
      tiles.set(tileOf(group.includes(cells) ? cells : each, group), group);
    }
    list.replaceChildren(...tiles.keys());
    paint();
    list.querySelector("[tabindex='0']")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} cells @param {number[]} group */
  function tileOf(cells, group) {
    const [name, others] = [nameOf(cells), group.length - 1];
    const tile = button(
      { "aria-label": others ? tr("{name}, and {others} like it", { name, others }) : name },
      () => toggle(cells, group),
      svgElement(
        "svg",
        { viewBox: `0 0 ${TILE_SIDE} ${TILE_SIDE}` },
        ...tileParts(liveSquares(cells)),
      ),
      others ? element("small", {}, `×${group.length}`) : "",
    );
    tile.addEventListener("focus", () => {
      chosen = cells;
      paint();
    });
    return tile;
  }

  function paint() {
    for (const [tile, group] of tiles) {
      const share = shareAlive(group);
      tile.setAttribute("aria-pressed", share % 1 ? "mixed" : String(share === 1));
      tile.tabIndex = group.includes(chosen) ? 0 : -1;
    }
    for (const [alive, half] of HEAPS.entries()) {
      for (const [count, heap] of half.entries()) {
        heaps[alive][count].style.setProperty("--share", String(shareAlive(heap)));
        heaps[alive][count].setAttribute("aria-pressed", String(heap.includes(chosen)));
      }
    }
    for (const square of SQUARES) {
      squares[square].setAttribute("aria-pressed", String(Boolean(chosen & bitOf(square))));
    }
    const outcomes = OUTCOMES[Number(isAlive(chosen))];
    const outcome = element("strong", {}, outcomes[Number(table[chosen])] ?? "");
    verdict.replaceChildren(
      ...trParts("{situation}: it {outcome}.", { situation: nameOf(chosen), outcome }),
    );
  }

  /** @param {number} cells @param {number[]} group */
  async function toggle(cells, group) {
    const digit = shareAlive(group) === 1 ? "0" : "1";
    table = CASES.map((each) => (group.includes(each) ? digit : table[each])).join("");
    chosen = cells;
    paint();
    if (!(await notices.attempt(() => rules.changeTable(mapOf(table))))) followRule();
  }

  function followRule() {
    // Toggles that the server has yet to answer must not spring back.
    if (board.pendingChanges.some(({ kind }) => kind === "rule")) return;
    table = board.store.state.about?.rule.table ?? "";
    editor.hidden = table.length !== CASES.length;
    lacking.hidden = !editor.hidden;
    paint();
  }

  symmetry.addEventListener("change", () => choose(chosen));
  list.addEventListener("keydown", (event) => moveFocus([...tiles.keys()], event));
  dialog.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, shiftKey } = event;
    if (key === "Escape") dialog.close();
    if (latinKey(event).toLowerCase() !== "z" || !(ctrlKey || metaKey)) return;
    if (shiftKey) notices.attempt(() => board.redo());
    else undo();
  });
  board.store.watch(["about"], followRule);
  board.store.watch(["playing"], ({ playing }) => {
    play.replaceChildren(icon(playing ? "pause" : "play"));
    play.setAttribute("aria-label", playing ? tr("Stop the board") : tr("Run the board"));
  });
  parts.root.append(dialog);
  parts.stage.freeArea.avoid(dialog);
  return {
    show() {
      if (parts.layout.state.phone) parts.layout.set({ panelOpen: false });
      dialog.show();
      choose(chosen);
      // On a phone, bringing the chosen tile into view would cut off what is said of it.
      dialog.querySelector(".table-parts")?.scrollTo(0, 0);
    },
  };
}

/**
 * Arrows go from tile to tile, so that Tab passes them all at once.
 * @param {HTMLElement[]} tiles
 * @param {KeyboardEvent} event
 */
function moveFocus(tiles, event) {
  const columns = tiles.filter(({ offsetTop }) => offsetTop === tiles[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!step) return;
  event.preventDefault();
  tiles[tiles.indexOf(/** @type {HTMLElement} */ (event.target)) + step]?.focus();
}
