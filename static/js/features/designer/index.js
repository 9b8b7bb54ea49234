import { tr } from "../../core/sentences.js";
import { button, element } from "../../ui/dom.js";
import { lazily } from "../../ui/lazy.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Workings } from "../feature.js"
 */

/**
 * The way into the designer, which takes over the Rule tab. Its code is fetched on first use.
 * @param {Parts<"api" | "board" | "stage" | "notices" | "actions" | "layout" | "rules">} parts
 * @returns {Workings}
 */
export default function designerFeature(parts) {
  const { board, notices } = parts;
  const pane = element("section", { class: "designer", "aria-label": tr("Designer"), hidden: "" });
  const opener = button({ class: "button" }, () => open(true), tr("Invent a rule"));
  const line = element("small");
  const load = lazily(
    () => import("./designer.js"),
    tr("The designer could not be fetched. Reload to try again."),
    ({ mountDesigner }) => mountDesigner(parts, pane, close),
  );

  /** @param {boolean} takesFocus */
  function open(takesFocus) {
    return notices.attempt(async () => {
      const designer = await load();
      pane.hidden = false;
      if (takesFocus) designer.focus();
    });
  }

  function close() {
    pane.hidden = true;
    opener.focus();
  }

  let wasDesigned = false;
  board.store.watch(["about"], ({ about }) => {
    if (!about) return;
    const isDesigned = Boolean(about.rule.design);
    line.textContent = isDesigned
      ? tr("This rule is made of sentences, which you can change.")
      : tr("Name your own states, and say in sentences how they change.");
    if (isDesigned && !wasDesigned) open(false);
    // Another rule came while the user was elsewhere, and the tab should tell of that one.
    if (!isDesigned && !pane.offsetParent) pane.hidden = true;
    wasDesigned = isDesigned;
  });

  const build = () => [element("div", { class: "invitation" }, opener, line), pane];
  return { sections: { "rule-model": build } };
}
