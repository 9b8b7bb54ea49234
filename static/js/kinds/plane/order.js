import { tr } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";

/** @import { Parts } from "../../editor/context.js" */

/**
 * By the names that rules give them.
 * @type {Record<string, {suffix: string, label: string, about: string}>}
 */
const ORDERS = {
  together: {
    suffix: "",
    label: tr("All at once"),
    about: tr("Every cell sees the last generation, so the next needs a second buffer."),
  },
  sweep: {
    suffix: "@sweep",
    label: tr("Row by row"),
    about: tr("In place from the top left: a cell sees the new states before it."),
  },
  random: {
    suffix: "@random7",
    label: tr("Random"),
    about: tr("In place, in a new order each generation, drawn from the seed."),
  },
};

/**
 * The order in which cells are updated, and the way to the Compare view.
 * @param {Parts<"board" | "notices" | "actions" | "rules">} parts
 */
export function orderForm({ actions, board, notices, rules }) {
  const options = Object.values(ORDERS).map(({ suffix, label }) =>
    element("option", { value: suffix }, label),
  );
  const select = element("select", { "aria-label": tr("Update order") }, ...options);
  const about = element("small");
  const compare = element("button", { type: "button", class: "button" });
  const form = element("form", { class: "boundary" }, select, about, compare);
  const section = element("div", { class: "order" }, element("h3", {}, tr("Update order")), form);

  function show() {
    const { about: present, comparison } = board.store.state;
    if (!present || board.pendingChanges.some(({ kind }) => kind === "rule")) return;
    const { order_name, takes_order } = present.rule;
    select.value = ORDERS[order_name].suffix;
    select.disabled = !takes_order;
    about.textContent = takes_order
      ? ORDERS[order_name].about
      : tr(
          "Other orders need a finite grid of up to 512 × 512, and a built-in rule of the nearest neighbours without B0.",
        );
    compare.textContent = comparison ? tr("Stop comparing") : tr("Compare two boards");
  }

  select.addEventListener("change", async () => {
    const { notation = "", grid_text = "", source = null } = board.store.state.about?.rule ?? {};
    const changed = notation + grid_text + select.value;
    if (!(await notices.attempt(() => rules.change(changed, source)))) show();
  });
  compare.addEventListener("click", () => actions.run("compare"));
  board.store.watch(["about", "comparison"], show);
  return section;
}
