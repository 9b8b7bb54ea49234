import { contains } from "../../core/box.js";
import { formatInteger } from "../../core/format.js";
import { tr } from "../../core/sentences.js";
import { Store, together } from "../../core/store.js";
import { withCommon } from "../../ui/actions.js";
import { element } from "../../ui/dom.js";
import { BASE_KIND } from "../kind.js";
import { constrainToSlice, keepEditorInSlice } from "./editing.js";
import { depthOf, gridOf, sliceOf } from "./grid.js";
import { mountSlicer, showWhole } from "./pane.js";
import { sideForm } from "./side.js";
import { chooseSlices, showSlice } from "./slices.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Kind, RuleChange } from "../kind.js"
 * @import { Mark } from "./scene.js"
 */

/**
 * A three-dimensional grid. The board shows and edits one slice, and a pane shows the whole.
 * @type {Kind}
 */
export const solid = {
  ...BASE_KIND,
  coordinatesOf(cell, slice) {
    return slice && contains(slice, cell)
      ? [cell.x, cell.y - slice.top, BigInt(depthOf(slice))]
      : [];
  },
  cellWith([x, y, z], rule) {
    const grid = gridOf(rule);
    if (!grid || z < 0n || z >= grid.side) return null;
    const slice = sliceOf(grid, Number(z));
    const cell = { x, y: y + slice.top };
    return contains(slice, cell) ? cell : null;
  },
  // A turn within one slice of the honeycomb is no symmetry of the whole.
  allowsTurn: (_turn, rule) => gridOf(rule)?.sites === 1,
  describeSoup: (side) => (side ? `${side} × ${side} × ${side}` : tr("Half the grid's side")),
  soup(rule, side, cells) {
    return { kind: "solid-soup", side: side ?? Math.ceil((gridOf(rule)?.side ?? 0) / 2), ...cells };
  },
  activate: (context) =>
    together(chooseSlices(context), mountSlicer(context), keepEditorInSlice(context)),
  activateEmbed: (parts) =>
    showWhole(parts, new Store({ mark: /** @type {Mark | null} */ (null) })),
  constrainEdit: constrainToSlice,
  ruleChanged: reportLoss,
  actions(context) {
    /** @param {number} slices */
    const goUp = (slices) => () => {
      const { region } = context.editing.state;
      if (region) showSlice(context, depthOf(region) + slices);
    };
    return withCommon({ group: "solid", repeats: true }, [
      { id: "slice-down", label: tr("Slice below"), keys: [",", "PageDown"], run: goUp(-1) },
      { id: "slice-up", label: tr("Slice above"), keys: [".", "PageUp"], run: goUp(1) },
    ]);
  },
  sections: (context) => [
    { slot: "rule-space", build: () => [element("h3", {}, tr("Boundary")), sideForm(context)] },
  ],
};

/**
 * Entering or leaving a 3D grid moves cells, and may drop some.
 * @param {Parts<"stage" | "notices">} parts
 * @param {RuleChange} change
 */
function reportLoss({ notices, stage }, { to, lost, byUndo }) {
  if (!to.solid) stage.fit();
  if (byUndo || lost <= 0n) return;
  const count = formatInteger(lost);
  notices.note(
    to.solid
      ? tr("Cells outside the {space} were dropped: {count}. Undo brings them back.", {
          space: to.space,
          count,
        })
      : tr("Cells outside the fullest slice were dropped: {count}. Undo brings them back.", {
          count,
        }),
  );
}
