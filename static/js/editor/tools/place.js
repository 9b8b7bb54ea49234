import { contains } from "../../core/box.js";
import { ignoreSecondPress } from "../../ui/double-click.js";

/**
 * @import { Gesture, Spot } from "../../view/hand.js"
 * @import { Parts } from "../context.js"
 */

/**
 * What a press does while a ghost floats. A click stamps it. A finger, which cannot hover and hides
 * what is under it, only moves it: a tap fetches it, and a drag anywhere slides it. So does the mouse
 * while the ghost is pinned, unless it clicks the ghost itself.
 * @param {Parts<"notices" | "editing" | "ghost">} parts
 * @param {Spot} start
 * @returns {Gesture}
 */
export function startPlacing({ editing, ghost, notices }, start) {
  if (!start.touch && !editing.state.ghostPinned) {
    ignoreSecondPress();
    ghost.moveTo(start.cell);
    return {
      move: ({ cell }) => ghost.moveTo(cell),
      finish: () => notices.attempt(() => ghost.stamp()),
      cancel() {},
    };
  }

  let last = start.cell;
  /** @param {Spot} spot */
  function move({ cell }) {
    ghost.moveBy(cell.x - last.x, cell.y - last.y);
    last = cell;
  }
  function finish() {
    if (last.x !== start.cell.x || last.y !== start.cell.y) return;
    const box = editing.state.ghost?.box;
    if (start.touch || !box || !contains(box, last)) return ghost.moveTo(last);
    ignoreSecondPress();
    return notices.attempt(() => ghost.stamp());
  }
  return { move, finish, cancel: () => move(start) };
}
