import assert from "node:assert/strict";
import { test } from "node:test";
import { Attempt, strokesOf } from "../../../static/js/features/challenges/attempt.js";

const stroke = (state, ...points) => ({ kind: "stroke", x: "0", y: "0", state, points });
const fresh = () => new Attempt({ cells: 2, area: ["0", "0", "3", "0"] }, [["0", "0", 1]]);

test("a stroke keeps only what changes cells, inside the area and the count", () => {
  const outside = fresh().allowed(stroke(1, 0, 0, 1, 0, 1, 0, 1, 1), null);
  assert.deepEqual(outside, { stroke: stroke(1, 1, 0), refusal: "outside" });
  const long = fresh().allowed(stroke(1, 0, 0, 1, 0, 2, 0, 3, 0), null);
  assert.deepEqual(long, { stroke: stroke(1, 1, 0, 2, 0), refusal: "spent" });
  const grid = { left: 0n, top: 0n, right: 1n, bottom: 0n };
  assert.deepEqual(fresh().allowed(stroke(1, 2, 0), grid).stroke.points, []);
});

test("putting a cell back gives its change back", () => {
  const attempt = fresh();
  attempt.replay([stroke(0, 0, 0), stroke(1, 1, 0)]);
  assert.equal(attempt.allowed(stroke(1, 2, 0), null).refusal, "spent");
  assert.deepEqual(attempt.allowed(stroke(1, 0, 0, 2, 0), null).stroke.points, [0, 0, 2, 0]);
  attempt.replay([stroke(0, 0, 0), stroke(1, 1, 0), stroke(1, 0, 0)]);
  assert.deepEqual(attempt.changes, [["1", "0", 1]]);
});

test("a cell that an answer erases outside the area goes to the judge", () => {
  const attempt = fresh();
  attempt.replay(strokesOf([["9", "9", 0]]));
  assert.deepEqual(attempt.changes, [["9", "9", 0]]);
  assert.ok(!attempt.equals([]));
});

test("an answer's strokes make just its changes, however far out, and the last word counts", () => {
  const far = String(10n ** 30n);
  const answer = [
    [far, "5", 2],
    [far, "6", 1],
    [far, "5", 1],
    [far, "7", 0],
  ];
  const attempt = new Attempt({}, [[far, "7", 1]]);
  attempt.replay(strokesOf(answer));
  assert.deepEqual(attempt.changes, [answer[2], answer[1], answer[3]]);
  assert.ok(attempt.equals(answer));
  assert.ok(!attempt.equals(answer.slice(0, 2)));
});
