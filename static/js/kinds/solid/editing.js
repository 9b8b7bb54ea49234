// Keeps the editor's work inside the slice that the board shows.

import { contains, encloses, intersection } from "../../core/box.js";
import { Problem } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { together } from "../../core/store.js";

/**
 * @import { Box } from "../../core/box.js"
 * @import { Change, Stroke } from "../../core/protocol.js"
 * @import { CleanUp } from "../../core/store.js"
 * @import { Parts } from "../../editor/context.js"
 */

/** @param {Parts<"editing" | "hand" | "selection" | "ghost">} parts @returns {CleanUp} */
export function keepEditorInSlice({ editing, ghost, hand, selection }) {
  let top = 0n;
  return together(
    editing.watch(["selection"], ({ selection: box, region }) => {
      if (region && box && !encloses(region, box))
        editing.set({ selection: intersection(region, box) });
    }),
    editing.watch(["region"], ({ region, cursor }) => {
      if (!region) return;
      const down = region.top - top;
      top = region.top;
      hand.cancel();
      selection.drop();
      if (cursor) editing.set({ cursor: { x: cursor.x, y: cursor.y + down } });
      ghost.moveBy(0n, down);
    }),
  );
}

/** @param {Parts<"editing">} parts @param {Change} change @returns {Change} */
export function constrainToSlice({ editing }, change) {
  const slice = editing.state.region;
  return slice && change.kind === "stroke" ? clipped(change, slice) : change;
}

/** @param {Stroke} stroke @param {Box} slice @returns {Stroke} */
function clipped(stroke, slice) {
  const points = [];
  for (let at = 0; at < stroke.points.length; at += 2) {
    const [dx, dy] = [stroke.points[at], stroke.points[at + 1]];
    const cell = { x: BigInt(stroke.x) + BigInt(dx), y: BigInt(stroke.y) + BigInt(dy) };
    if (contains(slice, cell)) points.push(dx, dy);
  }
  if (!points.length) throw new Problem(tr("That is outside the grid. Draw inside the outline."));
  return { ...stroke, points };
}
