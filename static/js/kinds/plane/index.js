import { tr } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";
import { BASE_KIND } from "../kind.js";
import { boundaryForm } from "./boundary.js";
import { orderForm } from "./order.js";

/** @import { Kind } from "../kind.js" */

/** Cells on any flat lattice, with or without edges. @type {Kind} */
export const plane = {
  ...BASE_KIND,
  sections: (context) => [
    { slot: "rule-space", build: () => [element("h3", {}, tr("Boundary")), boundaryForm(context)] },
    { slot: "rule-space", build: () => orderForm(context) },
  ],
};
