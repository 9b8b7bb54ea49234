import { tr } from "../../core/sentences.js";
import { button, element } from "../../ui/dom.js";
import { lazily } from "../../ui/lazy.js";

/**
 * @import { Workings } from "../feature.js"
 * @import { DiscoverParts } from "./pane.js"
 */

/**
 * The way into Discover, which takes over the Rule tab. Its code is fetched on first use.
 * @param {DiscoverParts} parts
 * @returns {Workings}
 */
export default function discoverFeature(parts) {
  const pane = element("section", {
    class: "discover beside-designer",
    "aria-label": tr("Discover"),
    "data-for-guests": "",
    hidden: "",
  });
  const load = lazily(
    () => import("./pane.js"),
    tr("Discover could not be fetched. Reload to try again."),
    ({ mountPane }) => mountPane(parts, pane, () => opener.focus()),
  );
  const open = () => parts.notices.attempt(async () => (await load()).open());
  const opener = button({ class: "button" }, open, tr("Discover"));
  const invitation = element(
    "div",
    { class: "invitation beside-designer", "data-needs": "objects", "data-for-guests": "" },
    opener,
    element("small", {}, tr("Run thousands of random soups, and see what lives in this rule.")),
  );
  return { sections: { "rule-model": () => [invitation, pane] } };
}
