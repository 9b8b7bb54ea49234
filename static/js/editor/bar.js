import { describeSize } from "../core/box.js";
import { tr } from "../core/sentences.js";
import { part, setText } from "../ui/dom.js";
import { SELECT } from "./state.js";

/**
 * @import { Reading, Rule } from "../core/protocol.js"
 * @import { Parts } from "./context.js"
 */

/**
 * Says that a pattern's rule is not the board's. The board's edges and the extra states of History
 * or Super are no difference, but an update order is, and so is a grid that the pattern was made for.
 * @param {Pick<Reading, "rule" | "states">} reading
 * @param {Pick<Rule, "text" | "notation" | "order" | "base">} rule
 */
export function warningFor({ rule: theirs, states }, rule) {
  const runsAlike = theirs === rule.notation || (states === 2 && theirs === rule.base);
  if (theirs === rule.text || (runsAlike && !rule.order)) return "";
  return tr("Made for {theirs}, but this board runs {here}.", { theirs, here: rule.text });
}

/**
 * The bar of buttons for a selection or a ghost, which does without a keyboard all that keys do.
 * @param {Parts<"root" | "board" | "stage" | "editing">} parts
 */
export function mountEditBar({ root, board, stage, editing }) {
  const bar = part(root, "edit-bar");
  const title = part(bar, "edit-title");
  const warning = part(bar, "rule-warning");

  function show() {
    const { ghost, selection, tool } = editing.state;
    const hadFocus = bar.contains(document.activeElement);
    bar.hidden = !ghost && !selection && tool !== SELECT;
    bar.dataset.for = ghost ? "ghost" : selection ? "selection" : "nothing";
    if (hadFocus && !document.activeElement?.getClientRects().length) stage.canvas.focus();

    if (ghost) title.textContent = ghost.reading.name || describeSize(ghost.box);
    else title.textContent = selection ? describeSize(selection) : tr("Drag to select");

    const rule = board.store.state.about?.rule;
    const words = ghost && rule ? warningFor(ghost.reading, rule) : "";
    setText(warning, words);
  }

  editing.watch(["ghost", "selection", "tool"], show);
  board.store.watch(["about"], show);
}
