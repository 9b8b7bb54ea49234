import { tr } from "../../core/sentences.js";
import { mountSoupOptions } from "./options.js";
import { makeSoup } from "./soup.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Contribution } from "../feature.js"
 */

/** In CSS pixels a cell. Further out, single cells cannot be drawn. */
const FARTHEST_FOR_DRAWING = 4;
/** A grid that is in full view is worth more than large cells. */
const FARTHEST_IN_A_GRID = 1;

/**
 * Random, with its options, and Clear.
 * @param {Parts<"root" | "api" | "board" | "stage" | "notices" | "editing">} parts
 * @returns {Contribution}
 */
export function soupFeature(parts) {
  const { editing } = parts;
  mountSoupOptions(parts);
  return {
    actions: [
      {
        id: "random",
        label: tr("Random"),
        needs: "cells",
        run: () => makeSoup(parts, editing.state.soup),
      },
      { id: "clear", label: tr("Clear"), run: () => clear(parts) },
    ],
  };
}

/** Empties the board, and comes close enough to draw on it. @param {Parts<"board" | "stage">} parts */
async function clear({ board, stage }) {
  await board.edit({ kind: "clear" });
  const farthest = board.store.state.about?.rule.grid ? FARTHEST_IN_A_GRID : FARTHEST_FOR_DRAWING;
  if (stage.camera.cellSize < farthest) stage.fit({ bounds: null, grid: null, past: 0n });
}
