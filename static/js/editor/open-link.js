import { newDrawing } from "../client/drawing.js";
import { setOut, showLink } from "../view/show-link.js";

/**
 * @import { Reading } from "../core/protocol.js"
 * @import { Opening } from "../view/show-link.js"
 * @import { Parts } from "./context.js"
 */

/**
 * Opens a link as a new saved board, and leaves the one that was shown as it is. A view that
 * cannot be used throws at once, and the promise is for reaching the link's generation.
 * @param {Parts<"board" | "stage" | "saved">} parts
 * @param {Reading} start
 * @param {Opening} link
 * @param {"listed" | "recent" | "tab"} shelf
 */
export function showLinkApart(parts, start, link, shelf = "recent") {
  const opened = parts.saved.openNew(newDrawing(start, link.generation ?? undefined), shelf);
  const arrive = setOut(parts, start, link);
  return opened.then(({ bounds }) => arrive(bounds));
}

/**
 * Shows a link that may have a question, which a live room's shared board cannot hold.
 * @param {Parts<"board" | "stage" | "saved">} parts
 * @param {Reading} start
 * @param {Opening} link
 */
export function showAnyLink(parts, start, link) {
  const show = link.challenge && parts.board.isShared ? showLinkApart : showLink;
  return show(parts, start, link);
}
