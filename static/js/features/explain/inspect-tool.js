import { tr } from "../../core/sentences.js";
import { INSPECT } from "./findings.js";

/**
 * @import { Tool } from "../../editor/tools/toolbox.js"
 * @import { Findings } from "./findings.js"
 */

/**
 * A press keeps the inspector on a cell, and a drag takes it along. A click on that cell frees it.
 * @param {Findings} findings
 * @returns {Tool}
 */
export function inspectTool({ store }) {
  return {
    id: INSPECT,
    label: tr("Inspect"),
    key: "i",
    cursor: "help",
    needs: "inspect",
    passive: true,
    start({ cell }) {
      const before = store.state.pinned;
      store.set({ pinned: before?.x === cell.x && before.y === cell.y ? null : cell });
      return {
        move: (spot) => store.set({ pinned: spot.cell }),
        finish() {},
        cancel: () => store.set({ pinned: before }),
      };
    },
  };
}
