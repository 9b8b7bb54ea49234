import { tr } from "../../core/sentences.js";
import { withCommon } from "../../ui/actions.js";
import { mountAppearanceMenu } from "../../ui/appearance-menu.js";
import { DIRECTIONS } from "../../ui/keys.js";
import { listenToWheel } from "../../view/wheel.js";
import { Follower } from "./follow.js";
import { refitOnReturn } from "./refit.js";
import { mountViewBar } from "./view-bar.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Contribution } from "../feature.js"
 */

/** In CSS pixels. */
const PAN_STEP = 64;
const PANS = [
  { id: "pan-left", label: tr("Look left"), key: "ArrowLeft" },
  { id: "pan-right", label: tr("Look right"), key: "ArrowRight" },
  { id: "pan-up", label: tr("Look up"), key: "ArrowUp" },
  { id: "pan-down", label: tr("Look down"), key: "ArrowDown" },
];

/**
 * Looking around the board: zoom, pan, Fit, Follow, and how its cells are coloured.
 * @param {Parts<"root" | "board" | "stage" | "actions" | "viewOptions" | "editing">} parts
 * @returns {Contribution}
 */
export function navigationFeature(parts) {
  const { actions, stage, viewOptions } = parts;
  const follower = new Follower(parts);
  actions.dependOn(follower.toggled);
  listenToWheel(stage);
  refitOnReturn(parts);
  mountViewBar(parts);
  mountAppearanceMenu(parts);
  viewOptions.watch(["trails", "age"], ({ trails, age }) =>
    stage.renderer.picture.setColouring({ trails, age }),
  );
  viewOptions.listen(() => stage.redraw());

  /** @param {string} key */
  function pan(key) {
    const [right, down] = DIRECTIONS[key];
    stage.camera.pan(right * PAN_STEP, down * PAN_STEP);
  }

  /** @param {number} factor */
  const zoom = (factor) => () => stage.zoomBy(factor, stage.pointer);
  return {
    actions: withCommon({ group: "view" }, [
      ...withCommon({ repeats: true, urgent: true }, [
        { id: "zoom-in", label: tr("Zoom in"), keys: ["]"], run: zoom(2) },
        { id: "zoom-out", label: tr("Zoom out"), keys: ["["], run: zoom(0.5) },
      ]),
      { id: "fit", label: tr("Fit"), keys: ["f"], run: () => stage.fit() },
      {
        id: "follow",
        label: tr("Follow"),
        keys: ["w"],
        needs: "bounds",
        run: () => follower.toggle(),
        pressed: () => follower.on,
      },
      ...PANS.map(({ id, label, key }) => ({ id, label, keys: [key], repeats: true, run: pan })),
    ]),
  };
}
