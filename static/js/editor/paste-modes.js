import { tr, trContext } from "../core/sentences.js";

/** @import { PasteMode } from "./state.js" */

/**
 * How cells that are put down join those beneath, under the names that Golly has for the ways.
 * @type {{mode: PasteMode, name: string, effect: string}[]}
 */
export const PASTE_MODES = [
  {
    mode: "or",
    name: trContext("paste mode", "Or"),
    effect: tr("Its cells are added to those beneath."),
  },
  {
    mode: "copy",
    name: trContext("paste mode", "Copy"),
    effect: tr("Its whole box replaces what is beneath, gaps included."),
  },
  {
    mode: "xor",
    name: trContext("paste mode", "Xor"),
    effect: tr("Its cells are added, but two alike cancel out."),
  },
  {
    mode: "and",
    name: trContext("paste mode", "And"),
    effect: tr("In its box, only the cells under its own cells stay."),
  },
];

/** @param {PasteMode} mode */
export function nextMode(mode) {
  const at = PASTE_MODES.findIndex((each) => each.mode === mode);
  return PASTE_MODES[(at + 1) % PASTE_MODES.length].mode;
}
