import { DRAW } from "../../editor/state.js";
import { part } from "../../ui/dom.js";
import { WATCH } from "../../ui/layout.js";

/** @import { Parts } from "../../editor/context.js" */

const CHALLENGE = "challenge";

/**
 * Gives a phone the challenge's footer while an attempt is drawn, and the timeline once it is checked.
 * @param {Parts<"root" | "board" | "layout" | "editing" | "notices">} parts
 * @param {() => unknown} tryAgain
 */
export function followFooter({ root, board, layout, editing, notices }, tryAgain) {
  const pens = part(root, "pen-slot");
  const home = document.createComment("");
  pens.before(home);

  function follow() {
    const { phone, footer } = layout.state;
    const { quiz } = board.store.state;
    const isDrawing = phone && quiz?.challenge.goal && !quiz.result;
    // Cells that float need the drawing footer, to be dropped with.
    const isBusy = editing.state.ghost || editing.state.selection;
    if (isDrawing && footer !== CHALLENGE && !isBusy) {
      layout.set({ footer: CHALLENGE });
      editing.set({ tool: DRAW });
    } else if (footer === CHALLENGE && (!isDrawing || isBusy)) {
      layout.set({ footer: isDrawing ? DRAW : WATCH });
    } else if (footer === DRAW && quiz?.result && !isBusy) notices.attempt(tryAgain);
  }

  layout.watch(["footer"], ({ footer }) => {
    if (footer === CHALLENGE) part(root, "challenge-pens").append(pens);
    else home.after(pens);
  });
  layout.watch(["phone", "footer"], follow);
  board.store.watch(["quiz"], follow);
  editing.watch(["ghost", "selection"], follow);
}
