import assert from "node:assert/strict";
import { test } from "node:test";
import { warningFor } from "../../../static/js/editor/bar.js";

test("a ghost is warned of only if the board would run it differently", () => {
  const cases = [
    // The ghost's rule, the board's notation, grid and order, and whether it is warned of.
    ["B3/S23", "B3/S23", ":T30,30", "", false],
    ["B3/S23", "LifeHistory", "", "", false],
    ["B3/S23", "LifeSuper", "", "", false],
    ["B36/S23", "LifeSuper", "", "", true],
    ["B3/S23", "B3/S23", ":T30,30", "@sweep", true],
    ["B3/S23:T30,30", "B3/S23", "", "", true],
    ["B36/S23", "B3/S23", ":T30,30", "", true],
  ];
  for (const [theirs, notation, grid, order, warns] of cases) {
    const base = notation.startsWith("Life") ? "B3/S23" : null;
    const rule = { text: notation + grid + order, notation, order, base };
    assert.equal(warningFor({ rule: theirs, states: 2 }, rule) !== "", warns, rule.text);
  }
});
