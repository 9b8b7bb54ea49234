import { tr } from "../../core/sentences.js";
import { dialogNamed } from "../../ui/dialog.js";
import { find, part } from "../../ui/dom.js";

/**
 * @import { Parts } from "../../editor/context.js"
 *
 * @typedef {object} Parting
 * @property {keyof typeof TITLES} reason
 * @property {string} message the server's sentence
 * @property {boolean} isHost
 * @property {boolean} isKept whether the room's board is now in My boards
 * @property {string | null} before the saved board to offer a way back to
 */

const TITLES = {
  ended: tr("The room has ended"),
  removed: tr("You were removed"),
  missing: tr("There is no such room"),
  closed: tr("The room is closed"),
};

/**
 * Returns a function that says why the page is out of a room, and what became of the boards.
 * @param {Parts<"root" | "notices" | "saved">} parts
 */
export function createPartingDialog({ root, notices, saved }) {
  const dialog = dialogNamed(root, "parting");
  const back = part(dialog, "parting-back");
  const done = part(dialog, "parting-done");
  done.addEventListener("click", () => dialog.close());

  return (/** @type {Parting} */ { reason, message, isHost, isKept, before }) => {
    find(dialog, "h2", HTMLElement).textContent = TITLES[reason];
    part(dialog, "parting-cause").textContent =
      isHost && reason === "ended" ? tr("Its link and its code no longer work.") : message;
    part(dialog, "parting-expiry").hidden = reason !== "missing";
    part(dialog, "parting-kept").hidden = !isKept;
    part(dialog, "parting-untouched").hidden = isKept;
    back.hidden = !before;
    back.onclick = () => {
      dialog.close();
      notices.attempt(() => saved.resume(before));
    };
    dialog.showModal();
    done.focus();
  };
}
