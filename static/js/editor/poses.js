// Turned cells are known by the box that they were in at first, and by how that now lies. On lattices
// other than the square one, a turned box is no longer a box.

import { middleOf, quarterTurned, sizeOf } from "../core/box.js";
import { Problem } from "../core/protocol.js";
import { tr } from "../core/sentences.js";
import { modulo } from "../view/shapes.js";

/**
 * @import { Pose } from "../core/protocol.js"
 * @import { Shapes } from "../view/shapes.js"
 * @import { Box, Turn } from "../core/box.js"
 */

const LONGEST_SIDE = 2n ** 32n;

/** @type {Pose} */
export const UPRIGHT = [0, false];

/** @param {Shapes} shapes @param {Pose} pose @param {Turn} turn @returns {Pose} */
export function poseAfter({ turns }, [steps, mirrored], turn) {
  const after = {
    none: steps,
    clockwise: steps + 1,
    anticlockwise: steps - 1,
    "flip-x": -steps,
    "flip-y": turns / 2 - steps,
  }[turn];
  return [modulo(after, turns), mirrored !== turn.startsWith("flip")];
}

/**
 * The smallest box around where a box's cells are in a pose, as in engine/turning.py.
 * tests/vectors/poses.json holds the two to the same answers.
 * @param {Shapes} shapes
 * @param {Box} box
 * @param {Pose} pose
 * @returns {Box}
 */
export function hullOf(shapes, box, [steps, mirrored]) {
  if (shapes.isSquare) return steps % 2 ? quarterTurned(box) : box;
  if (!steps && !mirrored) return box;
  if (Object.values(sizeOf(box)).some((side) => side > LONGEST_SIDE)) {
    throw new Problem(tr("On this lattice, what is turned can be at most 2^32 cells across."));
  }
  const middle = middleOf(box);
  const base = { x: middle.x - BigInt(shapes.siteOf(middle)), y: middle.y };
  const angle = (2 * Math.PI * steps) / shapes.turns;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const { pivot, sites } = shapes;
  /** Enough cells from each end to have every site. @param {bigint} from @param {bigint} to */
  const ends = (from, to) =>
    Array.from({ length: sites }, (_, inwards) => [
      Math.min(Number(from) + inwards, Number(to)),
      Math.max(Number(to) - inwards, Number(from)),
    ]).flat();
  const cells = ends(box.top - base.y, box.bottom - base.y).flatMap((y) =>
    ends(box.left - base.x, box.right - base.x).map((x) => {
      const centre = shapes.centreOf({ x, y });
      const [dx, dy] = [(centre.x - pivot.x) * (mirrored ? -1 : 1), centre.y - pivot.y];
      return shapes.cellAt({ x: pivot.x + dx * cos - dy * sin, y: pivot.y + dx * sin + dy * cos });
    }),
  );
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  return {
    left: base.x + BigInt(Math.min(...xs)),
    top: base.y + BigInt(Math.min(...ys)),
    right: base.x + BigInt(Math.max(...xs)),
    bottom: base.y + BigInt(Math.max(...ys)),
  };
}
