// The designer's parts. They are made once and then updated, so that a change keeps the focus.

import { button, element, icon } from "../../ui/dom.js";

/**
 * @template Value
 * @typedef {{value: Value, label: string, colour?: string}} Option
 */

/** @typedef {(fields: Record<string, Node>) => (Node | string)[]} Wording */

/**
 * A word in a sentence that opens the system's own list of choices.
 * @template Value
 * @param {string} name for screen readers
 * @param {(value: Value) => unknown} choose
 */
export function choice(name, choose) {
  const select = element("select", { "aria-label": name });
  const swatch = element("span", { class: "swatch" });
  const word = element("span", { class: "word", "aria-hidden": "true" });
  /** @type {Option<Value>[]} */
  let offered = [];
  select.addEventListener("change", () => choose(offered[select.selectedIndex].value));
  return {
    node: element("span", { class: "choice" }, swatch, word, select),
    /** @param {Option<Value>[]} options @param {Value} chosen */
    show(options, chosen) {
      if (JSON.stringify(options) !== JSON.stringify(offered))
        select.replaceChildren(...options.map(({ label }) => element("option", {}, label)));
      offered = options;
      select.selectedIndex = options.findIndex(({ value }) => value === chosen);
      const { label, colour } = options[select.selectedIndex];
      word.textContent = label;
      swatch.hidden = !colour;
      swatch.style.setProperty("--swatch", colour ?? "");
    },
  };
}

/**
 * A field that reports its text when the user has finished with it.
 * @param {Record<string, string>} attributes
 * @param {(text: string) => unknown} commit
 */
export function field(attributes, commit) {
  const node = element("input", { autocomplete: "off", ...attributes });
  let shown = "";
  node.addEventListener("change", () => {
    const text = node.value.trim().replace(/\s+/g, " ");
    // It stays so if the text is refused.
    node.value = shown;
    if (text && text !== shown) commit(text);
  });
  return {
    node,
    /** @param {string} text */
    show(text) {
      if (text !== shown) node.value = text;
      shown = text;
    },
  };
}

/**
 * Words with controls among them.
 * @param {Record<string, Node>} places by the names that a wording has in braces
 */
export function phrase(places) {
  const node = element("p", { class: "phrase" });
  /** @type {Wording | undefined} */
  let shown;
  return {
    node,
    /** @param {Wording} wording */
    show(wording) {
      if (wording === shown) return;
      shown = wording;
      const focused = node.querySelector(":focus");
      node.replaceChildren(...wording(places));
      if (focused instanceof HTMLElement) focused.focus();
    },
  };
}

/**
 * Keeps a row in a container for each of some items. Returns what shows them.
 * @template Item
 * @param {HTMLElement} container
 * @param {(index: number) => {node: HTMLElement, show: (item: Item) => void}} newRow
 */
export function rowsIn(container, newRow) {
  /** @type {ReturnType<typeof newRow>[]} */
  const rows = [];
  return (/** @type {readonly Item[]} */ items) => {
    for (const { node } of rows.splice(items.length)) node.remove();
    while (rows.length < items.length) {
      rows.push(newRow(rows.length));
      container.append(rows[rows.length - 1].node);
    }
    for (const [index, item] of items.entries()) rows[index].show(item);
  };
}

/** @param {string} label @param {string} picture @param {() => unknown} press */
export function iconButton(label, picture, press) {
  const attributes = { class: "button quiet", "aria-label": label, title: label };
  return button(attributes, press, icon(picture));
}

/** @param {string} label @param {() => unknown} press */
export function addButton(label, press) {
  return button({ class: "button quiet add" }, press, icon("plus"), label);
}
