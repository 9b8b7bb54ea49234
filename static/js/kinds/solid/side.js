import { tr } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";
import { gridOf } from "./grid.js";

/** @import { Parts } from "../../editor/context.js" */

/**
 * The side of a 3D grid, which is all that there is to choose of its boundary.
 * @param {Parts<"board" | "notices" | "rules">} parts
 */
export function sideForm({ board, notices, rules }) {
  const field = element("input", { type: "number", min: "3", max: "100" });
  const form = element(
    "form",
    { class: "solid-side" },
    element("label", { class: "labelled" }, element("span", {}, tr("Side of the grid")), field),
    element(
      "small",
      {},
      tr("From 3 to 100. What leaves by one face comes back by the opposite one."),
    ),
  );

  function show() {
    field.value = String(gridOf(board.store.state.about?.rule)?.side ?? "");
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", async () => {
    const text = `${board.store.state.about?.rule.notation}:T${field.value}`;
    if (!(await notices.attempt(() => rules.change(text)))) show();
  });
  board.store.watch(["about"], show);
  return form;
}
