import { tr } from "../core/sentences.js";
import { dialogNamed } from "./dialog.js";
import { element, part } from "./dom.js";
import { keyCap } from "./keys.js";

/** @import { Action, Actions } from "./actions.js" */

/** The heading of each group of actions, with what a newcomer needs first. */
const GROUPS = {
  time: tr("Time"),
  view: tr("View"),
  tools: tr("Tools"),
  board: tr("Board"),
  edit: tr("Edit"),
  ghost: tr("A pasted pattern"),
  selection: tr("Selection"),
  "selection-or-ghost": tr("Selection or pasted pattern"),
  cursor: tr("Cell cursor"),
  solid: tr("Three dimensions"),
  sudoku: tr("Sudoku"),
};

/** @typedef {keyof typeof GROUPS} Group */

/**
 * Lists every action that has a key in the help sheet.
 * @param {HTMLElement} root
 * @param {Actions} actions
 */
export function mountHelp(root, actions) {
  const dialog = dialogNamed(root, "help");
  actions.add([
    { id: "help", group: "board", label: tr("Help"), keys: ["?"], run: () => dialog.showModal() },
  ]);
  for (const [id, heading] of Object.entries(GROUPS)) {
    const rows = actions.all.filter(({ keys, group }) => keys && group === id).flatMap(row);
    const section = element(
      "section",
      {},
      element("h3", {}, heading),
      element("dl", { class: "facts" }, ...rows),
    );
    part(dialog, "keys").append(section);
  }
}

/** @param {Action} action */
function row({ label, keys = [] }) {
  // Four arrows read better as one key.
  const arrows = keys.length === 4 && keys[0].endsWith("ArrowLeft");
  const shown = arrows ? [keys[0].replace("ArrowLeft", "Arrows")] : [...keys];
  if (keys.join("") === "123456789") shown.splice(0, 9, tr("1 to 9"));
  const caps = shown.map((key) => element("kbd", {}, keyCap(key)));
  return [element("dt", {}, label), element("dd", {}, ...caps)];
}
