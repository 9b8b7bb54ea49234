import { Problem } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { dialogNamed } from "../../ui/dialog.js";
import { element, part } from "../../ui/dom.js";
import { Outcome } from "../../ui/outcome.js";
import { Backup } from "./backup.js";
import { boardCard } from "./board-card.js";
import { mountDrawingFiles } from "./file-controls.js";

/**
 * @import { Api } from "../../client/api.js"
 * @import { Notices } from "../../ui/notices.js"
 * @import { Header } from "./records.js"
 * @import { SavedBoards } from "./saved.js"
 */

/**
 * My boards. Returns a function that shows it.
 * @param {HTMLElement} root
 * @param {{api: Api, notices: Notices}} parts
 * @param {SavedBoards} saved
 */
export function createBoardsDialog(root, { api, notices }, saved) {
  const dialog = dialogNamed(root, "boards");
  const list = part(dialog, "board-list");
  const message = part(dialog, "boards-message");
  const outcome = new Outcome(dialog);
  const backup = new Backup(api, saved);
  const chooser = element("input", { type: "file", multiple: "" });
  mountDrawingFiles(root, notices, saved, importFiles);
  saved.copyKept.listen(() => dialog.open && refresh());
  part(dialog, "import").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    importFiles([...(chooser.files ?? [])]);
    // Otherwise choosing the same file again would not be a change.
    chooser.value = "";
  });
  part(dialog, "export-all").addEventListener("click", () =>
    outcome.attempt(async () => outcome.say(await backup.export())),
  );

  /** @param {File[]} files */
  function importFiles(files) {
    if (!dialog.open) dialog.showModal();
    return outcome.attempt(async () => {
      outcome.say(tr("Importing…"));
      outcome.say(await backup.import(files).finally(refresh));
    });
  }

  /** Makes a change, and lists the boards as they are then. @param {() => unknown} [change] */
  async function refresh(change) {
    try {
      await change?.();
      const records = await saved.listed();
      list.replaceChildren(...records.map(card));
      message.textContent = records.length
        ? ""
        : tr("Nothing here yet. Draw on any board, and it is kept here by itself.");
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      message.textContent = error.message;
    }
  }

  /**
   * The focus goes with the old cards, so it is put back.
   * @param {string} id
   * @param {() => unknown} work
   */
  async function change(id, work) {
    await refresh(work);
    const cards = [...list.querySelectorAll("li")];
    const near = cards.find((item) => item.dataset.id === id) ?? cards[0] ?? dialog;
    near.querySelector("button")?.focus();
  }

  /** @param {Header} record */
  function card(record) {
    const { id } = record;
    const parts = boardCard(record, id === saved.openId, {
      open() {
        dialog.close();
        notices.attempt(() => saved.openById(id));
      },
      rename: (name) => change(id, () => saved.rename(id, name)),
      download: () => change(id, () => saved.download(id)),
      remove: () => change(id, () => saved.delete(id)),
    });
    return element("li", { class: "board-card", "data-id": id }, ...parts);
  }

  return async () => {
    await refresh();
    outcome.say("");
    dialog.showModal();
  };
}
