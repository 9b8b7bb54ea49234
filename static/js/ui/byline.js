import { tr } from "../core/sentences.js";
import { together } from "../core/store.js";
import { part } from "./dom.js";
import { withLinks } from "./links.js";

/**
 * @import { Board } from "../client/board.js"
 * @import { Reading } from "../core/protocol.js"
 */

/** A phone's header has room for a name of so many letters. */
const LONGEST_NAME_IN_HEADER = 16;

/** Whether a pattern has more to say than the header shows. @param {Reading} reading */
export function needsByline({ name, author, comment }) {
  return Boolean(author || comment || name.length > LONGEST_NAME_IN_HEADER);
}

/**
 * Shows the name, author and comment of the board that has just arrived, until it is dismissed or
 * another board takes its place. After an edit they are marked as the original's. Taking them away
 * would move a phone's board under the finger, and they may say what to draw.
 * @param {HTMLElement} root
 * @param {Board} board
 * @param {Pick<Reading, "name" | "author" | "comment">} words
 */
export function showByline(root, board, { name, author, comment = "" }) {
  const byline = part(root, "byline");
  part(byline, "byline-name").textContent = name;
  part(byline, "byline-author").textContent = author && tr("by {author}", { author });
  part(byline, "byline-comment").replaceChildren(...withLinks(comment));
  byline.hidden = !(name || author || comment);

  function dismiss() {
    byline.hidden = true;
    stopWatching();
  }
  const stopWatching = together(
    board.replaced.listen(dismiss),
    board.store.watch(["touched"], ({ touched }) => {
      part(byline, "byline-edited").hidden = !touched;
    }),
  );
  part(byline, "dismiss-byline").addEventListener("click", dismiss, { once: true });
}
