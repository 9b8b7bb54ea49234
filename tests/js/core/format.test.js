import assert from "node:assert/strict";
import { test } from "node:test";
import { halfWidth, parseGeneration, parseInteger } from "../../../static/js/core/format.js";
import { readVectors } from "../support/vectors.js";

const vectors = readVectors("counts");

test("counts are exact", () => {
  for (const [text, count] of Object.entries(vectors.counts)) {
    assert.equal(parseGeneration(text), BigInt(count), text);
  }
});

test("other text is refused", () => {
  for (const text of vectors.unreadable)
    assert.throws(() => parseGeneration(text), /is not a generation/, text);
});

test("counts end at the last generation", () => {
  for (const text of vectors.too_large)
    assert.throws(() => parseGeneration(text), /up to 2\^1000/, text);
});

test("what an input method types for digits and signs is understood", () => {
  assert.equal(parseGeneration("２……１０"), 1024n);
  assert.equal(parseGeneration("１。５ｅ３"), 1500n);
  assert.equal(parseInteger("－１，０００"), -1000n);
  assert.equal(halfWidth("Ｂ３、Ｓ２３：Ｔ８，８"), "B3/S23:T8,8");
});
