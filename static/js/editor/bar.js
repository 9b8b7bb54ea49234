import { describeSize } from "../core/box.js";
import { tr } from "../core/sentences.js";
import { part } from "../ui/dom.js";
import { SELECT } from "./state.js";

/** @import { Parts } from "./context.js" */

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

    const here = board.store.state.about?.rule.text ?? "";
    const theirs = ghost?.reading.rule ?? here;
    const words =
      theirs === here ? "" : tr("Made for {theirs}, but this board runs {here}.", { theirs, here });
    if (warning.textContent !== words) warning.textContent = words;
  }

  editing.watch(["ghost", "selection", "tool"], show);
  board.store.watch(["about"], show);
}
