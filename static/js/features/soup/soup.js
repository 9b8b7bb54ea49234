import { can } from "../../core/capabilities.js";
import { MAX_SIDE } from "../../core/protocol.js";
import { randomCells } from "../../editor/random.js";
import { NO_SYMMETRY, takesSymmetry } from "../../ui/symmetries.js";
import { zoomOf } from "../../view/numbers.js";

/**
 * @import { Board } from "../../client/board.js"
 * @import { SoupOptions } from "../../editor/state.js"
 * @import { Stage } from "../../view/stage.js"
 */

/** CSS pixels a cell: any closer and a screenful dies down in seconds. */
const CLOSEST_SOUP_ZOOM = 4;

/** Filling the screen fills all of a grid's side instead, up to this many cells. */
const LONGEST_FILLED_SIDE = 2048;

/**
 * Replaces the board with random cells around the centre of the view, and plays.
 * @param {{board: Board, stage: Stage}} parts
 * @param {SoupOptions} options
 * @param {number} [seed] by default a new one
 */
export async function makeSoup({ board, stage }, { side, density, symmetry }, seed) {
  const rule = board.store.state.about?.rule;
  if (rule && stage.kind.soup) {
    await board.edit(stage.kind.soup(rule, side, randomCells(board, density, seed)));
    return board.play();
  }
  const { camera } = stage;
  const grid = rule?.grid;
  const isSymmetric = symmetry !== NO_SYMMETRY && takesSymmetry(rule);
  const cellSize = Math.max(1, Math.min(camera.cellSize, CLOSEST_SOUP_ZOOM));

  /** @param {bigint} centre @param {number} pixels @param {number} gridSide 0 if it has no end */
  function span(centre, pixels, gridSide) {
    const screenful = Math.min(Math.ceil(pixels / cellSize) + 2, MAX_SIDE);
    const usual = gridSide && gridSide <= LONGEST_FILLED_SIDE ? gridSide : screenful;
    const length = Math.min(side ?? usual, gridSide || Infinity);
    const start = centre - BigInt(length >> 1);
    if (!gridSide) return { start: String(start), length };
    const first = -(gridSide >> 1);
    const inside = Math.max(first, Math.min(Number(start), first + gridSide - length));
    return { start: String(inside), length };
  }

  const across = span(camera.x.whole, camera.extent.across, grid?.width ?? 0);
  const down = span(
    camera.y.whole,
    camera.extent.down,
    can(rule, "area") ? (grid?.height ?? 0) : 1,
  );
  const { bounds } = await board.edit({
    kind: "soup",
    left: across.start,
    top: down.start,
    width: across.length,
    height: down.length,
    ...randomCells(board, density, seed),
    ...(isSymmetric && { symmetry }),
  });
  if (side || grid || isSymmetric) stage.fit({ bounds });
  else {
    stage.release();
    camera.zoomTo(zoomOf(cellSize));
  }
  stage.kind.align(camera);
  board.play();
}
