import { tr } from "../core/sentences.js";
import { element, part } from "./dom.js";
import { listenToTabKeys, selectTab } from "./tabs.js";

/**
 * @import { Requirement } from "../core/capabilities.js"
 * @import { Actions } from "./actions.js"
 * @import { Layout } from "./layout.js"
 *
 * @typedef {"rule-model" | "rule-table" | "rule-space" | "worlds-model" | "worlds-editors"} Slot a
 *   place in a tab that other features and kinds may fill
 * @typedef {Requirement & {slot: Slot, build: () => HTMLElement | HTMLElement[]}} Section
 * @typedef {(slot: Slot) => HTMLElement[]} FillSlot builds the sections that belong in a slot
 * @typedef {object} Tab
 * @property {string} id
 * @property {string} label
 * @property {boolean} [tall] on a phone it is a list to pick from, which may hide the board
 * @property {(fill: FillSlot) => Node} build
 */

/**
 * The side panel, which on a phone is a bottom sheet.
 * @param {{root: HTMLElement, layout: Layout, actions: Actions}} parts
 * @param {Tab[]} declared
 * @param {Section[]} sections
 */
export function mountPanel({ root, layout, actions }, declared, sections) {
  /** @type {FillSlot} */
  const fill = (slot) => sections.filter((section) => section.slot === slot).flatMap(buildSection);
  const panel = part(root, "panel");
  const tabs = declared.map(({ id, label, build }) => ({
    button: element(
      "button",
      { type: "button", role: "tab", id: `tab-${id}`, "aria-controls": `pane-${id}` },
      label,
    ),
    pane: element(
      "div",
      { role: "tabpanel", id: `pane-${id}`, "aria-labelledby": `tab-${id}` },
      build(fill),
    ),
  }));

  /** @param {number} chosen */
  function select(chosen) {
    tabs.forEach(({ button, pane }, index) => {
      selectTab(button, pane, index === chosen);
    });
    const { id, label, tall = false } = declared[chosen];
    Object.assign(panel.dataset, { showing: id, tall });
    part(panel, "panel-title").textContent = label;
  }

  tabs.forEach(({ button, pane }, index) => {
    button.addEventListener("click", () => {
      layout.set({ tab: declared[index].id, panelOpen: true });
    });
    part(root, "tabs").append(button);
    part(panel, "panes").append(pane);
  });
  listenToTabKeys(tabs.map(({ button }) => button));
  layout.watch(["tab", "panelOpen"], ({ tab, panelOpen }) => {
    select(declared.findIndex(({ id }) => id === tab));
    panel.dataset.open = String(panelOpen);
  });
  layout.watch(["tab"], () => part(panel, "panes").scrollTo(0, 0));
  part(panel, "close-panel").addEventListener("click", () => layout.set({ panelOpen: false }));
  actions.add([
    {
      id: "panel",
      group: "board",
      label: tr("Panel"),
      keys: ["p"],
      run: () => layout.set({ panelOpen: !layout.state.panelOpen }),
      pressed: () => layout.state.panelOpen,
    },
  ]);
}

/** @param {Section} section */
function buildSection({ build, needs, kind }) {
  const elements = [build()].flat();
  for (const { dataset } of elements) {
    if (needs) dataset.needs = needs;
    if (kind) dataset.kind = kind;
  }
  return elements;
}
