import { tr } from "../../core/sentences.js";
import { CLOSEST_FIT } from "../../view/camera.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Contribution } from "../feature.js"
 */

/** CSS pixels a cell, so that a small pattern can be seen from the back of the room. */
const CLOSEST_FIT_WHEN_PRESENTING = 40;

/**
 * The view for a projector: the whole screen, large type, and only the transport.
 * @param {Parts<"root" | "stage" | "layout">} parts
 * @returns {Contribution}
 */
export function presentFeature({ root, stage, layout }) {
  /** @param {boolean} presenting */
  const present = (presenting) => layout.set({ presenting });

  layout.watch(["presenting"], ({ presenting }) => {
    stage.camera.closestFit = presenting ? CLOSEST_FIT_WHEN_PRESENTING : CLOSEST_FIT;
    root.classList.toggle("presenting", presenting);
    // An iPhone has no full screen, and a frame may be refused it. The view works without.
    if (presenting) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  });
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
  root.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && layout.state.presenting) present(false);
  });
  return {
    actions: [
      {
        id: "present",
        group: "view",
        label: tr("Present"),
        keys: ["Shift+f"],
        run: () => present(!layout.state.presenting),
        face: () =>
          layout.state.presenting
            ? { label: tr("Stop presenting"), icon: "close" }
            : { label: tr("Present"), icon: "present" },
      },
    ],
  };
}
