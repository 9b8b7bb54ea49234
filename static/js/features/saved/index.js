import { tr } from "../../core/sentences.js";
import { part } from "../../ui/dom.js";
import { createBoardsDialog } from "./boards-dialog.js";
import { SavedBoards } from "./saved.js";

/** @import { Parts } from "../../editor/context.js" */

/**
 * Saves the board as it changes, and adds My boards. Returns the saved boards.
 * @param {Parts<"root" | "api" | "board" | "stage" | "notices" | "actions">} parts
 */
export function mountSavedBoards({ root, api, board, stage, notices, actions }) {
  const saved = new SavedBoards({ board, stage, notices });
  const showBoards = createBoardsDialog(root, { api, notices }, saved);
  actions.add([{ id: "boards", group: "board", label: tr("My boards"), run: showBoards }]);
  saved.store.watch(["isSaved"], ({ isSaved }) => {
    part(root, "unsaved").hidden = isSaved;
  });
  return saved;
}
