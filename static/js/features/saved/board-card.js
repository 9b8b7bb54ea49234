import { formatInteger } from "../../core/format.js";
import { tr } from "../../core/sentences.js";
import { element, icon } from "../../ui/dom.js";
import { LOCALE } from "../../ui/locale.js";
import { readTheme, stateColours } from "../../view/render/palette.js";
import { UNTITLED } from "./names.js";
import { outlinesOf } from "./thumbnail.js";

/** @import { Header } from "./records.js" */

const SVG = "http://www.w3.org/2000/svg";
/** A tiny pattern is not blown up to fill its thumbnail. */
const LEAST_CELLS_HIGH = 12;
const WHEN = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "short" });

/**
 * What My boards shows of a record: a button that opens it, over a row of tools.
 * @param {Header} record
 * @param {boolean} isOpen
 * @param {{open: () => void, rename: (name: string) => void, download: () => void,
 *   remove: () => void}} actions
 */
export function boardCard(record, isOpen, { open, rename, download, remove }) {
  const name = record.name || UNTITLED;
  const opener = button(
    {
      class: "board-opener",
      "aria-label": tr("Open {name}", { name }),
      "aria-current": String(isOpen),
    },
    open,
    thumbnail(record.thumbnail),
    element("strong", {}, name),
    element(
      "small",
      {},
      tr("Generation {generation}", { generation: formatInteger(record.generation) }),
    ),
  );
  const row = element("div", { class: "board-row" });

  /** @param {string} title @param {string} label @param {string} picture @param {() => void} act */
  const tool = (title, label, picture, act) =>
    button({ class: "button quiet", "aria-label": label, title }, act, icon(picture));

  function showTools() {
    const when = element("small", {}, isOpen ? tr("Open now") : WHEN.format(record.savedAt));
    row.replaceChildren(
      when,
      tool(tr("Rename"), tr("Rename {name}", { name }), "rename", askName),
      tool(tr("Download"), tr("Download {name}", { name }), "save", download),
      tool(tr("Delete"), tr("Delete {name}", { name }), "clear", confirm),
    );
  }

  function giveUp() {
    showTools();
    opener.focus();
  }

  function askName() {
    const field = element("input", {
      type: "text",
      class: "board-name",
      "aria-label": tr("New name"),
      maxlength: "100",
    });
    const form = element(
      "form",
      { class: "row" },
      field,
      element("button", { class: "button" }, tr("OK")),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (field.value.trim()) rename(field.value.trim());
      else giveUp();
    });
    field.value = record.name ?? "";
    row.replaceChildren(form);
    field.focus();
    field.select();
  }

  function confirm() {
    const keep = button({ class: "button" }, giveUp, tr("Keep"));
    row.replaceChildren(button({ class: "button danger" }, remove, tr("Delete for good")), keep);
    keep.focus();
  }

  row.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || row.querySelector("small")) return;
    // Esc takes back the question, and leaves the dialog open.
    event.preventDefault();
    giveUp();
  });
  showTools();
  return [opener, row];
}

/**
 * @param {Record<string, string>} attributes
 * @param {() => void} act
 * @param {(Node | string)[]} children
 */
function button(attributes, act, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", act);
  return made;
}

/** @param {string[]} rows */
function thumbnail(rows) {
  const { width, height: filled, colours, outlines } = outlinesOf(rows);
  const height = Math.max(filled, LEAST_CELLS_HIGH);
  const fills = stateColours(readTheme(document.documentElement), colours);
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 ${(filled - height) / 2} ${width || 1} ${height}`);
  svg.setAttribute("class", "board-picture");
  svg.setAttribute("aria-hidden", "true");
  outlines.forEach((outline, index) => {
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", outline);
    if (index) path.setAttribute("fill", fills[index]);
  });
  return svg;
}
