import { tr } from "../../core/sentences.js";
import { button, element, svgElement } from "../../ui/dom.js";
import { lazily } from "../../ui/lazy.js";
import { SQUARES, TILE_SIDE, tileParts } from "../../ui/tile.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Workings } from "../feature.js"
 */

/**
 * The ways into the editor of a rule's 512 outcomes, which is fetched on first use.
 * @param {Parts<"root" | "board" | "stage" | "layout" | "notices" | "rules">} parts
 * @returns {Workings}
 */
export default function tableFeature(parts) {
  const { board, notices } = parts;
  const loadEditor = lazily(
    () => import("./editor.js"),
    tr("The table editor could not be fetched. Reload to try again."),
    ({ createTableEditor }) => createTableEditor(parts),
  );
  const open = () => notices.attempt(async () => (await loadEditor()).show());

  function opener() {
    const made = button({ class: "button" }, open, tr("Edit the whole table"));
    board.store.watch(["about"], ({ about }) => {
      made.hidden = about?.rule.table?.length !== 512;
    });
    return made;
  }

  return { sections: { "rule-table": opener, "worlds-editors": () => editorCard(open) } };
}

/** @param {() => unknown} open */
function editorCard(open) {
  const tiles = SQUARES.map((at) => {
    const alive = [at, (at + 1) % 9, (2 * at + 5) % 9];
    const tile = svgElement(
      "svg",
      { viewBox: `0 0 ${TILE_SIDE} ${TILE_SIDE}` },
      ...tileParts(alive),
    );
    return element("span", { class: at % 4 ? "" : "lives" }, tile);
  });
  return button(
    { "aria-label": tr("Table editor"), "aria-describedby": "world-editor" },
    open,
    element("span", { class: "tiles" }, ...tiles),
    element("strong", {}, tr("Table editor")),
    element(
      "small",
      { id: "world-editor" },
      tr("Set any of the 512 outcomes of this board's rule, and watch."),
    ),
  );
}
