// The envelope: every cell that has been alive since the board's start.

import { tr } from "../../core/sentences.js";
import { find } from "../../ui/dom.js";

/**
 * @import { Frame, Trail } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Camera } from "../../view/camera.js"
 */

const TINT = "rgb(70 120 255 / 28%)";

/**
 * Offers the View option under two-state rules only, and says if the envelope is given up.
 * @param {Parts<"root" | "board" | "notices">} parts
 */
export function mountEnvelope({ root, board, notices }) {
  const option = find(root, "#view-envelope", HTMLInputElement);
  board.store.watch(["about"], ({ about }) => {
    option.disabled = about?.rule.states !== 2;
  });
  board.heard.listen((event) => {
    if (event.type === "envelope" && event.status === "failed") {
      notices.note(tr("The envelope has grown too large to show. The board is not affected."));
    }
  });
}

/**
 * @param {CanvasRenderingContext2D} context in CSS pixels
 * @param {Trail} trail
 * @param {Frame} frame
 * @param {Camera} camera
 */
export function paintEnvelope(context, { generation, left, top, scale, runs }, frame, camera) {
  // The board has gone back, and the envelope has yet to follow.
  if (BigInt(generation) > BigInt(frame.generation)) return;
  const { shapes } = camera;
  const site = scale ? 0 : shapes.siteOf({ x: BigInt(left), y: BigInt(top) });
  const corner = camera.pointOf({ x: BigInt(left) - BigInt(site), y: BigInt(top) });
  const size = camera.zoom.size * 2 ** (scale - camera.zoom.level);
  context.save();
  context.transform(size, 0, 0, size, corner.x, corner.y);
  context.beginPath();
  for (let at = 0; at < runs.length; at += 3) {
    const [x, y, length] = runs.slice(at, at + 3);
    if (shapes.isSquare || scale) {
      const origin = shapes.originOf({ x, y });
      context.rect(origin.x, origin.y, length, shapes.rise);
      continue;
    }
    for (let cell = site + x; cell < site + x + length; cell++) {
      const [first, ...others] = shapes.cornersOf({ x: cell, y });
      context.moveTo(first.x, first.y);
      for (const point of others) context.lineTo(point.x, point.y);
    }
  }
  context.fillStyle = TINT;
  context.fill();
  context.restore();
}
