// The symmetries that a soup can have, by Catagolue's names.

import { can } from "../core/capabilities.js";
import { element } from "./dom.js";

/** @import { Rule } from "../core/protocol.js" */

export const NO_SYMMETRY = "C1";

/** A name's last digit tells apart the places of the centre: on a cell, an edge or a corner. */
const SYMMETRIES = {
  C1: "None",
  "D2_+1": "Mirror (D2_+1)",
  "D2_+2": "Mirror (D2_+2)",
  D2_x: "Diagonal (D2_x)",
  C2_1: "Half turn (C2_1)",
  C2_2: "Half turn (C2_2)",
  C2_4: "Half turn (C2_4)",
  C4_1: "Quarter turn (C4_1)",
  C4_4: "Quarter turn (C4_4)",
  "D4_+1": "Two mirrors (D4_+1)",
  "D4_+2": "Two mirrors (D4_+2)",
  "D4_+4": "Two mirrors (D4_+4)",
  D4_x1: "Two diagonals (D4_x1)",
  D4_x4: "Two diagonals (D4_x4)",
  D8_1: "Four mirrors (D8_1)",
  D8_4: "Four mirrors (D8_4)",
};

export function symmetryOptions() {
  return Object.entries(SYMMETRIES).map(([value, label]) => element("option", { value }, label));
}

/** They are the symmetries of a square, so they mean nothing elsewhere. @param {Rule | undefined} rule */
export function takesSymmetry(rule) {
  return !rule || (can(rule, "area") && !rule.solid && rule.lattice.name === "square");
}
