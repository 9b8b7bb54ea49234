import { formatNumber } from "../../core/format.js";
import { tr, trPlural } from "../../core/sentences.js";
import { button, element, icon } from "../../ui/dom.js";
import { objectPicture } from "../../ui/object-picture.js";
import { sectionsOf } from "./rows.js";

/**
 * @import { Shapes } from "../../view/shapes.js"
 * @import { Row, Section } from "./rows.js"
 * @import { Search } from "./search.js"
 * @import { Watching } from "./watching.js"
 *
 * @typedef {{shapes: Shapes, colours: string[] | null}} Look how the rule's cells are drawn
 */

const FIRST_ROWS = 6;
const MORE_ROWS = 50;
/** Rows keep their places for so long after a pointer has moved over them, to be aimed at. */
const STILL_MS = 1500;

/** One search's finds. A row keeps its element as it moves, so that it keeps the focus too. */
export class FindList {
  node = element("div", { class: "finds" });
  #search;
  #watching;
  #look;
  /** @type {Map<string, HTMLElement>} */
  #items = new Map();
  /** @type {Map<string, ReturnType<typeof sectionParts>>} */
  #sections = new Map();
  #stillUntil = 0;

  /** @param {Search} search @param {Watching} watching @param {Look} look */
  constructor(search, watching, look) {
    this.#search = search;
    this.#watching = watching;
    this.#look = look;
    for (const type of ["pointermove", "pointerdown"]) {
      this.node.addEventListener(type, () => {
        this.#stillUntil = performance.now() + STILL_MS;
      });
    }
  }

  /** Shows the latest counts. */
  update() {
    const sections = sectionsOf(this.#search.tally);
    const isAimedAt = this.#search.store.state.wanted && performance.now() < this.#stillUntil;
    if (!isAimedAt) this.#arrange(sections);
    for (const { key, count } of sections.flatMap(({ rows }) => rows)) {
      const item = this.#items.get(key);
      if (!item) continue;
      item.ariaCurrent = String(key === this.#watching.store.state.key);
      const figure = item.querySelector(".figure");
      if (figure && count !== null) figure.textContent = `× ${formatNumber(count)}`;
    }
  }

  /** @param {Section[]} sections */
  #arrange(sections) {
    const before = this.#items;
    const watched = this.#watching.store.state.key;
    this.#items = new Map();
    for (const section of sections) {
      const parts = this.#sections.get(section.id) ?? this.#addSection(section);
      const shown = section.rows.filter(({ key }, index) => index < parts.most || key === watched);
      const items = shown.map((row) => {
        const item = before.get(row.key) ?? this.#itemOf(row);
        this.#items.set(row.key, item);
        return item;
      });
      placeInOrder(parts.list, items);
      parts.node.hidden = !shown.length;
      const rest = section.rows.length - shown.length;
      parts.more.hidden = !rest;
      parts.more.replaceChildren(
        trPlural("{n:,} more find", "{n:,} more finds", rest),
        icon("chevron"),
      );
    }
  }

  /** @param {Section} section */
  #addSection(section) {
    const parts = sectionParts(section);
    parts.more.addEventListener("click", () => {
      parts.most += MORE_ROWS;
      this.#stillUntil = 0;
      this.update();
    });
    this.#sections.set(section.id, parts);
    this.node.append(parts.node);
    return parts;
  }

  /** @param {Row} row */
  #itemOf(row) {
    const [search, watching] = [this.#search, this.#watching];
    const { shapes, colours } = this.#look;
    const trace = () => watching.trace(search, row);
    const apgcode = row.apgcode?.slice(0, 200) ?? "";
    const summary = button(
      { class: "find", title: row.text ? tr("Open {apgcode}", { apgcode }) : row.story },
      row.text ? () => watching.open(search, row) : trace,
      row.picture.length
        ? objectPicture(row.picture, shapes, colours)
        : element("span", { class: "unpictured" }, icon("random")),
      element("strong", {}, row.name),
      element("small", {}, row.sort),
      element("span", { class: "figure" }),
    );
    return element(
      "li",
      row.apgcode ? { "data-apgcode": row.apgcode } : {},
      summary,
      captioned(tr("Watch its soup"), "play", trace),
      captioned(tr("Copy"), "copy", () => watching.copy(search, row)),
    );
  }
}

/** @param {Section} section */
function sectionParts({ title, hint = "" }) {
  const list = element("ul", { "aria-label": title });
  const more = element("button", { type: "button", class: "more-finds" });
  const head = element("header", {}, element("h3", {}, title), element("small", {}, hint));
  return { node: element("div", {}, head, list, more), list, more, most: FIRST_ROWS };
}

/** A narrow panel shows the icon alone. @param {string} label @param {string} drawing @param {() => unknown} press */
function captioned(label, drawing, press) {
  const attributes = { class: "button", "aria-label": label, title: label };
  return button(attributes, press, icon(drawing), element("span", { class: "verb" }, label));
}

/**
 * Gives a list some items. Any that has the focus stays put, as moving it would take that away.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} items
 */
function placeInOrder(list, items) {
  const isAsItIs = items.every((item, index) => list.children[index] === item);
  if (isAsItIs && items.length === list.children.length) return;
  const at = items.findIndex((item) => item.parentNode === list && item.matches(":focus-within"));
  if (at < 0) return list.replaceChildren(...items);
  for (const child of [...list.children]) if (child !== items[at]) child.remove();
  items[at].before(...items.slice(0, at));
  items[at].after(...items.slice(at + 1));
}
