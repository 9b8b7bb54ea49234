import { tr, trPlural } from "../../core/sentences.js";
import { BASE_KIND } from "../kind.js";
import { caseToggles, ringForm } from "./forms.js";
import {
  fitLine,
  isCutOff,
  keepPresentOnResize,
  lowerPresent,
  paintPresent,
  zoomAnchor,
} from "./view.js";

/** @import { Kind } from "../kind.js" */

/**
 * A one-dimensional world is row 0. Frames show the generation k before it in row -k.
 * @type {Kind}
 */
export const line = {
  ...BASE_KIND,
  fit: fitLine,
  cellAt: (camera, point) => ({ x: camera.cellAt(point).x, y: 0n }),
  paint(context, input) {
    input.renderer.paint(context, input.strokes, input.pointed, null);
    paintPresent(context, input);
  },
  goTo(camera, place) {
    camera.goTo(place);
    if (!place.y || isCutOff(camera)) lowerPresent(camera);
  },
  align: lowerPresent,
  zoomAnchor,
  allowsTurn: (turn) => turn === "flip-x",
  describeSoup: (side) => (side ? trPlural("{n} cell", "{n} cells", side) : tr("Fill the screen")),
  activate: ({ stage }) => keepPresentOnResize(stage.camera),
  activateEmbed: ({ stage }) => keepPresentOnResize(stage.camera),
  ruleChanged({ stage }, { from, to, byUndo }) {
    if (!byUndo && from.kind !== to.kind && to.kind === "line") lowerPresent(stage.camera);
  },
  sections: (context) => [
    { slot: "rule-table", build: () => caseToggles(context) },
    { slot: "rule-space", build: () => ringForm(context) },
  ],
};
