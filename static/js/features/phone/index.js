import { part } from "../../ui/dom.js";
import { mountExplore } from "./explore.js";
import { footerActions } from "./footer.js";
import { mountSheets } from "./sheets.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Contribution } from "../feature.js"
 */

/**
 * The page on a phone: the footer's modes, and the sheets that hold what the desktop has in sight.
 * @param {Parts<"root" | "api" | "board" | "stage" | "notices" | "layout" | "actions" | "editing" | "hand" | "tools" | "selection" | "ghost">} parts
 * @returns {Contribution}
 */
export function phoneFeature(parts) {
  moveIntoSlots(parts);
  mountSheets(parts);
  mountExplore(parts);
  return { actions: footerActions(parts) };
}

/**
 * On a phone, an element with `data-on-phone="name"` moves into the one with `data-part="name"`.
 * So each control exists once, and what a feature adds to a desktop bar is in a phone's menu too.
 * @param {Parts<"root" | "layout">} parts
 */
function moveIntoSlots({ root, layout }) {
  for (const element of root.querySelectorAll("[data-on-phone]")) {
    const slot = part(root, String(element.getAttribute("data-on-phone")));
    const home = document.createComment("");
    element.before(home);
    layout.watch(["phone"], ({ phone }) => (phone ? slot.append(element) : home.after(element)));
  }
}
