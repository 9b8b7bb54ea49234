import { Credits } from "./credits.js";
import { ExportDialog } from "./export-dialog.js";
import { ShareDialog } from "./share-dialog.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Workings } from "../feature.js"
 */

/**
 * The ways in which a board leaves the page.
 * @param {Parts<"root" | "api" | "board" | "stage" | "notices" | "actions" | "editing">} parts
 * @returns {Workings}
 */
export default function sharingFeature(parts) {
  const { root, board } = parts;
  const credits = new Credits(root, board);
  const shareDialog = new ShareDialog(root, parts, credits);
  const exportDialog = new ExportDialog(root, parts, credits);
  return {
    actions: {
      export: { run: () => exportDialog.open() },
      share: { run: () => shareDialog.open() },
    },
  };
}
