import assert from "node:assert/strict";
import { test } from "node:test";
import { holdView } from "../../../static/js/view/hold-view.js";
import { zoomOf } from "../../../static/js/view/numbers.js";

test("a bar that ends at the middle of the canvas does not shrink a pattern to a dot", () => {
  const centre = { x: 200, y: 100 };
  const camera = {
    centre,
    width: 400,
    height: 200,
    zoom: zoomOf(16),
    free: { left: 16, top: 99, right: 384, bottom: 184, width: 368, height: 85 },
    edgesOf: () => ({ left: 120, top: 20, right: 280, bottom: 180 }),
    /** @param {ReturnType<typeof zoomOf>} zoom */
    zoomTo(zoom) {
      this.zoom = zoom;
    },
  };
  holdView(/** @type {any} */ (camera), { width: 800, height: 600 }, ["0", "0", "9", "9"], centre);
  assert.ok(camera.zoom.size >= 2 && camera.zoom.size < 16, String(camera.zoom.size));
});
