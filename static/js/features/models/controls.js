import { tr } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";
import { flowPlot } from "./flow.js";
import { parameterForm } from "./parameters.js";
import { stateWheel } from "./wheel.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Workings } from "../feature.js"
 */

/** Each hides itself unless the rule's description has what it shows. */
const CONTROLS = [stateWheel, flowPlot, parameterForm];

/**
 * Controls for the rules that have parameters, a flow or relations.
 * @param {Parts<"api" | "board" | "notices" | "rules" | "editing" | "stage">} parts
 * @returns {Workings}
 */
export default function modelControlsFeature(parts) {
  function section() {
    const controls = CONTROLS.map((build) => build(parts));
    return element("section", { class: "model", "aria-label": tr("This model") }, ...controls);
  }
  return { sections: { "rule-model": section, "worlds-model": section } };
}
