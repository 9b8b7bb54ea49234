import { tr } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";

/** @import { Parts } from "../../editor/context.js" */

const HALVES = /** @type {const} */ ([
  {
    half: "births",
    legend: tr("Born with this many neighbours"),
    labelOf: (/** @type {number} */ count) => tr("Born with {count}", { count }),
  },
  {
    half: "survivals",
    legend: tr("Survives with this many neighbours"),
    labelOf: (/** @type {number} */ count) => tr("Survives with {count}", { count }),
  },
]);
/** How a notation writes each count. */
const DIGITS = [..."0123456789xyz"];
const MOST_IN_A_ROW = 9;

/**
 * A toggle for each birth and survival count, for rules that are made of those.
 * @param {Parts<"board" | "notices" | "rules">} parts
 */
export function countToggles({ board, notices, rules }) {
  const rows = HALVES.map(({ half, legend, labelOf }) => {
    const boxes = DIGITS.map((digit, count) =>
      element("input", {
        type: "checkbox",
        value: digit,
        "aria-label": labelOf(count),
      }),
    );
    const toggles = boxes.map((box, count) => element("label", {}, box, String(count)));
    const group = element(
      "fieldset",
      {},
      element("legend", {}, legend),
      element("div", { class: "toggles" }, ...toggles),
    );
    return { half, boxes, toggles, group };
  });
  const form = element("form", { class: "options" }, ...rows.map(({ group }) => group));

  function show() {
    // Toggles that the server has yet to answer must not spring back.
    if (board.pendingChanges.some(({ kind }) => kind === "rule")) return;
    const counts = board.store.state.about?.rule.counts;
    form.hidden = !counts;
    if (!counts) return;
    form.classList.toggle("two-rows", counts.neighbours >= MOST_IN_A_ROW);
    for (const { half, boxes, toggles } of rows) {
      boxes.forEach((box, count) => {
        box.checked = counts[half].includes(box.value);
        toggles[count].hidden = count > counts.neighbours;
      });
    }
  }

  form.addEventListener("change", async () => {
    let notation = board.store.state.about?.rule.counts?.template ?? "";
    for (const { half, boxes } of rows) {
      const digits = boxes.filter(({ checked }) => checked).map(({ value }) => value);
      notation = notation.replace(`{${half}}`, digits.join(""));
    }
    if (!(await notices.attempt(() => rules.changeNotation(notation)))) show();
  });
  board.store.watch(["about"], show);
  return form;
}
