import assert from "node:assert/strict";
import { test } from "node:test";
import { parseInteger } from "../../../static/js/core/format.js";
import { describeSpan } from "../../../static/js/features/ruler/reading.js";
import { Shapes, SQUARES } from "../../../static/js/view/shapes.js";

const cell = (x, y) => ({ x: BigInt(x), y: BigInt(y) });

test("coordinates are read exactly, with any sign", () => {
  const typed = ["250", " -1e9", "−1,024", "+2^70"];
  assert.deepEqual(typed.map(parseInteger), [250n, -(10n ** 9n), -1024n, 2n ** 70n]);
  for (const text of ["", "1.5", "--1", "x"])
    assert.throws(() => parseInteger(text), /not a coord/);
  assert.throws(() => parseInteger("-2^1001"), /at most/);
});

test("the ruler measures straight, far from the origin too", () => {
  const far = 10n ** 30n;
  assert.equal(describeSpan(SQUARES, cell(far, 0), cell(far - 3n, 4)), "Δx −3 · Δy 4 · distance 5");
  assert.match(describeSpan(SQUARES, cell(0, 0), cell(3n * far, 4n * far)), /distance 5\.0000e30$/);
});

test("each of a hexagon's six neighbours is one cell away", () => {
  const corners = [0, 1, 2, 3, 4, 5].map((at) => ((2 * at + 1) * Math.PI) / 6);
  const hexagons = new Shapes({
    axes: [
      [1, 0],
      [-0.5, Math.sqrt(0.75)],
    ],
    outlines: [corners.map((at) => [Math.cos(at), Math.sin(at)].map((x) => x / Math.sqrt(3)))],
    skew: 0,
    turns: 6,
    pivot: [0, 0],
  });
  for (const to of [cell(1, 0), cell(1, 1), cell(0, 1), cell(-1, 0), cell(-1, -1), cell(0, -1)])
    assert.match(describeSpan(hexagons, cell(0, 0), to), /distance 1$/);
});
