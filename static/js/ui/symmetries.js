// The symmetries that a soup can have, by Catagolue's names.

import { can } from "../core/capabilities.js";
import { tr, trContext } from "../core/sentences.js";
import { element } from "./dom.js";

/** @import { Rule } from "../core/protocol.js" */

export const NO_SYMMETRY = "C1";

/** A name's last digit tells apart the places of the centre: on a cell, an edge or a corner. */
const SYMMETRIES = {
  "D2_+1": trContext("symmetry", "Mirror"),
  "D2_+2": trContext("symmetry", "Mirror"),
  D2_x: trContext("symmetry", "Diagonal"),
  C2_1: tr("Half turn"),
  C2_2: tr("Half turn"),
  C2_4: tr("Half turn"),
  C4_1: tr("Quarter turn"),
  C4_4: tr("Quarter turn"),
  "D4_+1": tr("Two mirrors"),
  "D4_+2": tr("Two mirrors"),
  "D4_+4": tr("Two mirrors"),
  D4_x1: tr("Two diagonals"),
  D4_x4: tr("Two diagonals"),
  D8_1: tr("Four mirrors"),
  D8_4: tr("Four mirrors"),
};

export function symmetryOptions() {
  return [
    element("option", { value: NO_SYMMETRY }, trContext("symmetry", "None")),
    ...Object.entries(SYMMETRIES).map(([value, words]) =>
      element("option", { value }, `${words} (${value})`),
    ),
  ];
}

/** They are the symmetries of a square, so they mean nothing elsewhere. @param {Rule | undefined} rule */
export function takesSymmetry(rule) {
  return !rule || (can(rule, "area") && !rule.solid && rule.lattice.name === "square");
}
