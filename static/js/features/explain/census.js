import { formatInteger } from "../../core/format.js";
import { tr, trPlural } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";
import { objectPicture } from "../../ui/object-picture.js";
import { rowActions } from "./row-actions.js";

/**
 * @import { CensusRow, Verdict } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Shapes } from "../../view/shapes.js"
 * @import { RowParts } from "./row-actions.js"
 */

const FIRST_ROWS = 8;

/**
 * A verdict's objects with their counts.
 * @param {RowParts & Parts<"viewOptions">} parts
 * @param {Verdict} verdict
 * @param {((apgcode: string) => void) | null} pick null if they are not to be found on the board
 */
export function censusList(parts, { census, settles_at, unlisted }, pick) {
  const { viewOptions } = parts;
  if (!census.length) return [];
  const names = element("input", { type: "checkbox", name: "names" });
  names.checked = viewOptions.state.names;
  names.addEventListener("change", () => viewOptions.set({ names: names.checked }));
  const head = element(
    "div",
    { class: "census-head" },
    element("h3", {}, settles_at === null ? tr("What it is made of") : tr("What it leaves")),
    element("label", {}, names, tr("Label them")),
  );
  const rows = census.map((row) => itemOf(parts, row, pick));
  const rest = unlisted
    ? [
        element(
          "li",
          { class: "muted" },
          trPlural("and {n} rarer object", "and {n} rarer objects", unlisted),
        ),
      ]
    : [];
  return [head, ...listOf(tr("Census"), rows, rest)];
}

/**
 * What a gun or a puffer emits.
 * @param {RowParts} parts
 * @param {Verdict} verdict
 */
export function outputList(parts, { emits }) {
  if (!emits.length) return [];
  const rows = emits.map((row) => itemOf(parts, row, null));
  return [element("h3", {}, tr("What it emits in a period")), ...listOf(tr("Output"), rows, [])];
}

/**
 * The first rows, and a button for any others.
 * @param {string} label
 * @param {HTMLElement[]} rows
 * @param {HTMLElement[]} rest what follows the last of them
 */
function listOf(label, rows, rest) {
  const list = element("ul", { class: "census", "aria-label": label });
  list.append(...rows.slice(0, FIRST_ROWS));
  if (rows.length <= FIRST_ROWS) return [list];

  const more = element("button", { type: "button", class: "button" });
  more.textContent = trPlural("Show {n} kind", "Show all {n} kinds", rows.length);
  more.addEventListener("click", () => {
    list.append(...rows, ...rest);
    more.remove();
    rows[FIRST_ROWS].querySelector("button")?.focus();
  });
  return [list, more];
}

/**
 * @param {RowParts} parts
 * @param {CensusRow} row
 * @param {((apgcode: string) => void) | null} pick
 */
function itemOf(parts, row, pick) {
  const summary = rowOf(row, pick, parts.stage.camera.shapes);
  return element("li", {}, summary, ...rowActions(parts, row));
}

/**
 * @param {CensusRow} row
 * @param {((apgcode: string) => void) | null} pick
 * @param {Shapes} shapes
 */
function rowOf({ apgcode, name, sort, count, picture, cells, is_named }, pick, shapes) {
  const title = apgcode.slice(0, 200);
  const code = element(
    "span",
    { class: "code" },
    `${trPlural("{n} cell", "{n} cells", cells)} · ${title}`,
  );
  const content = [
    objectPicture(picture, shapes),
    element(
      "strong",
      {},
      name.replace(/^[a-z](?!\d)/, (first) => first.toUpperCase()),
    ),
    element("small", {}, sort, is_named ? "" : code),
    element("span", { class: "figure" }, `× ${formatInteger(String(count))}`),
  ];
  if (!pick) return element("div", { title }, ...content);
  const attributes = { type: "button", title, "data-apgcode": apgcode, "aria-pressed": "false" };
  const row = element("button", attributes, ...content);
  row.addEventListener("click", () => pick(apgcode));
  return row;
}
