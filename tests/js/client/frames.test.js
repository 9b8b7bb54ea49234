import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { FrameQueue } from "../../../static/js/client/frames.js";
import { decodeFrame } from "../../../static/js/core/protocol.js";

function message(fields, pixels) {
  const [length, header] = [Buffer.alloc(4), Buffer.from(JSON.stringify(fields))];
  length.writeUInt32LE(header.length);
  const body = fields.deflated ? deflateSync(pixels) : pixels;
  return Uint8Array.from([...length, ...header, ...body]).buffer;
}

function frameMessage(seq, deflated = false) {
  const planes = [{ name: "cells", bits: 1 }];
  return message({ seq, width: 8, height: 1, planes, deflated }, Buffer.of(seq));
}

function drawAll(queue) {
  const drawn = [];
  while (!queue.isEmpty) queue.drawNext(({ planes }) => drawn.push(...planes.cells.data));
  return drawn;
}

test("a deflated frame decodes like a plain one", async () => {
  const planes = [
    { name: "cells", bits: 1 },
    { name: "next", bits: 8 },
  ];
  const pixels = Buffer.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
  for (const deflated of [false, true]) {
    const frame = await decodeFrame(message({ width: 3, height: 3, planes, deflated }, pixels));
    assert.deepEqual([...frame.planes.cells.data], [0, 1]);
    assert.deepEqual([...frame.planes.next.data], [2, 3, 4, 5, 6, 7, 8, 9, 10]);
  }
});

test("a plain frame waits for the deflated one before it", async () => {
  const queue = new FrameQueue(() => {});
  const first = queue.add(frameMessage(1, true));
  await queue.add(frameMessage(2));
  assert.deepEqual(drawAll(queue), []);
  await first;
  assert.deepEqual(drawAll(queue), [1, 2]);
});

test("a stale frame is not drawn, but returns its credit", async () => {
  let credits = 0;
  const queue = new FrameQueue(() => credits++);
  for (const seq of [1, 2]) await queue.add(frameMessage(seq));
  queue.dropBefore(2);
  assert.deepEqual([drawAll(queue), credits], [[2], 2]);
});
