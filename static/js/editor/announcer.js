import { describeSize } from "../core/box.js";
import { paragraph, tr } from "../core/sentences.js";
import { part, setText } from "../ui/dom.js";
import { nameState } from "../ui/states.js";
import { describeCoordinates } from "./coordinates.js";

/**
 * @import { Box, Cell } from "../core/box.js"
 * @import { Parts } from "./context.js"
 */

/**
 * Tells screen readers about the ghost, the selection, or the cell under the cursor.
 * @param {Parts<"root" | "board" | "stage" | "editing" | "tools">} parts
 */
export function mountAnnouncer(parts) {
  const { root } = parts;
  const region = part(root, "announcer");
  const announce = () => {
    const words = describe(parts);
    setText(region, words);
  };
  parts.editing.watch(["cursor", "selection", "ghost", "tool"], announce);
  // A running board would never stop talking.
  parts.board.store.watch(["frame"], ({ playing }) => playing || announce());
}

/** @param {Parts<"board" | "stage" | "editing" | "tools">} parts */
function describe({ board, stage, editing, tools }) {
  /** @param {Cell} cell */
  const describeCell = (cell) =>
    describeCoordinates({ stage, editing }, cell).join(", ") || tr("a place outside the slice");
  /** @param {Box} box */
  const sizeAndPlace = (box) => ({
    size: describeSize(box),
    place: describeCell({ x: box.left, y: box.top }),
  });
  const { cursor, ghost, selection } = editing.state;
  if (ghost) return tr("Placing {size} at {place}. Enter stamps it.", sizeAndPlace(ghost.box));
  if (selection) return tr("Selected {size} at {place}", sizeAndPlace(selection));
  if (!cursor) return "";
  const place = describeCell(cursor);
  const { about, frame } = board.store.state;
  if (frame?.why?.x === String(cursor.x) && frame.why.y === String(cursor.y)) {
    const { situation, outcome, clause, note } = frame.why;
    const why = tr("{situation}: it {outcome} ({clause}).", { situation, outcome, clause });
    return paragraph(tr("{place}. {why}", { place, why }), note);
  }
  const tool = tools.inHand.label;
  if (!about || frame?.scale !== 0) return tr("{place}. {tool}", { place, tool });
  const state = nameState(about.rule, stage.stateAt(cursor));
  return tr("{place}: {state}. {tool}", { place, state, tool });
}
