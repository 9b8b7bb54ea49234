import { newDrawing } from "../client/drawing.js";
import { setOut, showLink } from "../view/show-link.js";

/**
 * @import { Reading } from "../core/protocol.js"
 * @import { Opening } from "../view/show-link.js"
 * @import { Parts } from "./context.js"
 */

/**
 * Opens a link as a new saved board, and leaves the one that was shown as it is.
 * @param {Parts<"board" | "stage" | "saved">} parts
 * @param {Reading} start
 * @param {Opening} link
 */
export async function showLinkApart(parts, start, link) {
  const opened = parts.saved.openNew(newDrawing(start, link.generation ?? undefined), "recent");
  const arrive = setOut(parts, start, link);
  arrive((await opened).bounds);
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
