import { tr } from "../../core/sentences.js";
import { element, part, setText } from "../../ui/dom.js";

/** @import { Parts } from "../../editor/context.js" */

/**
 * Says over the board that a model has ended, which stands in for a fate.
 * @param {Parts<"root" | "board">} parts
 */
export function mountEnding({ root, board }) {
  const notice = part(root, "ending");
  board.store.watch(["frame"], ({ frame }) => {
    setText(notice, frame?.ending ?? "");
  });
}

/** The same for the Pattern tab. @param {Parts<"board">} parts */
export function endingSection({ board }) {
  const headline = element("h2");
  const story = element("p", { class: "muted" });
  board.store.watch(["frame"], ({ frame }) => {
    setText(headline, frame?.ending ? tr("Finished") : tr("Not finished yet"));
    setText(story, frame?.ending ?? tr("Playing stops by itself when it succeeds or gives up."));
  });
  return element(
    "section",
    { class: "ending", "data-needs": "ending", "data-answer": "" },
    headline,
    story,
  );
}
