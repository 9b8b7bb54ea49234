import { tr } from "../core/sentences.js";
import { element, part } from "../ui/dom.js";
import { withStorage } from "../ui/storage.js";
import { PASTE_MODES } from "./paste-modes.js";

/** @import { Parts } from "./context.js" */

const KEY = "petri.paste-mode";
/** In CSS pixels. */
const GAP = 8;

/**
 * The edit bar's menu: the rarer edits, and the paste mode, which the browser remembers.
 * @param {Parts<"root" | "stage" | "notices" | "editing" | "selection">} parts
 */
export function mountMoreMenu({ root, stage, notices, editing, selection }) {
  const menu = part(root, "edit-menu");
  const opener = part(root, "edit-more");

  withStorage((storage) => {
    const remembered = PASTE_MODES.find(({ mode }) => mode === storage.getItem(KEY));
    if (remembered) editing.set({ pasteMode: remembered.mode });
  });

  for (const { mode, name, effect } of PASTE_MODES) {
    const radio = element("input", { type: "radio", name: "paste-mode" });
    radio.addEventListener("change", () => notices.attempt(() => selection.setMode(mode)));
    part(menu, "paste-modes").append(element("label", {}, radio, name));
    editing.watch(["pasteMode"], ({ pasteMode }) => {
      if (pasteMode !== mode) return;
      radio.checked = true;
      part(menu, "about-paste-mode").textContent = effect;
      // Any other mode can remove cells, so it is always in sight.
      part(opener, "unusual-mode").textContent = mode === "or" ? "" : name;
      opener.title =
        mode === "or" ? tr("More edits") : tr("More edits. The paste mode is {name}.", { name });
      opener.setAttribute("aria-label", opener.title);
      withStorage((storage) => storage.setItem(KEY, mode));
    });
  }

  editing.watch(["ghost", "selection"], ({ ghost, selection: box }) => {
    menu.dataset.for = ghost ? "ghost" : "selection";
    if (!ghost && !box) menu.togglePopover(false);
  });
  menu.addEventListener("beforetoggle", () => {
    const { top, right } = opener.getBoundingClientRect();
    Object.assign(menu.style, {
      right: `${Math.max(GAP, root.clientWidth - right)}px`,
      bottom: `${root.clientHeight - top + GAP}px`,
    });
  });
  // Otherwise Enter and the arrows would go to the menu's controls, and not to the cells.
  menu.addEventListener("click", ({ detail }) => detail && stage.canvas.focus());
  // Esc closes the menu, and leaves the cells that it is about.
  root.addEventListener(
    "keydown",
    (event) => event.key === "Escape" && menu.matches(":popover-open") && event.stopPropagation(),
    { capture: true },
  );
}
