import { can } from "../../core/capabilities.js";
import { formatInteger } from "../../core/format.js";
import { tr, trPlural } from "../../core/sentences.js";
import { part, setText } from "../../ui/dom.js";
import { mountControls, readDifference } from "./controls.js";
import { TwinStage } from "./twin.js";

/**
 * @import { Comparison, Frame, Rule } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Contribution } from "../feature.js"
 */

const PANE = "compare";

/**
 * Opens the second board with the most telling difference, or closes it.
 * @param {Parts<"board" | "stage">} parts
 */
function toggleCompare({ board, stage }) {
  const { about, comparison, frame } = board.store.state;
  if (comparison || !about || !frame) return board.compare(null);
  const { x, y } = stage.cellAt(stage.camera.centre);
  const order = about.rule.order ? "order:together" : "order:sweep";
  const difference = about.rule.takes_order ? order : `cell:${x},${y}`;
  board.compare({ difference, split: frame.start });
  if (about.rule.takes_order) stage.fit();
}

/**
 * The second board, the words on both, and the count of the cells that differ.
 * @param {Parts<"root" | "board" | "stage" | "notices" | "layout" | "editing" | "hand" | "tools">} parts
 * @returns {Contribution}
 */
export function compareFeature(parts) {
  const { root, board, layout, stage } = parts;
  const pane = part(root, "compare");
  const [firstLabel, secondLabel] = [part(root, "first-label"), part(pane, "second-label")];
  const count = part(pane, "count");
  const twin = new TwinStage(pane, parts);
  stage.freeArea.shareWith(twin.canvas);
  mountControls(pane, parts, twin);

  function describe() {
    const { about, comparison, frame } = board.store.state;
    if (!comparison || !about) return;
    const { kind, value } = readDifference(comparison.difference);
    const labels =
      kind === "cell"
        ? [tr("As drawn"), tr("Cell {place} changed", { place: value.replace(",", ", ") })]
        : [about.rule, twin.rule].map((rule) => (rule ? labelOf(rule, kind) : ""));
    const problem = frame?.compare?.problem;
    setText(firstLabel, labels[0]);
    setText(secondLabel, problem ? "" : labels[1]);
    setText(count, frame ? summaryOf(frame, comparison) : "");
    count.dataset.value = frame?.compare?.count ?? "";
    pane.classList.toggle("stuck", Boolean(problem));
    pane.classList.toggle("behind", !frame?.planes.twin);
  }

  board.store.watch(["comparison"], ({ comparison }) => {
    if (pane.hidden === !comparison) return;
    pane.hidden = firstLabel.hidden = !comparison;
    if (comparison) layout.set({ pane: PANE });
    else if (layout.state.pane === PANE) layout.set({ pane: null });
    stage.resize();
  });
  board.store.watch(["comparison", "about", "frame"], describe);
  layout.watch(["pane"], (state) => state.pane && state.pane !== PANE && board.compare(null));
  // Only for news from the server: after an undo, the store has the rule of the board just left.
  board.heard.listen((event) => {
    if (event.type === "about" && !can(event.rule, "compare")) board.compare(null);
  });
  part(pane, "close").addEventListener("click", () => {
    board.compare(null);
    stage.canvas.focus();
  });
  return {
    actions: [
      {
        id: "compare",
        group: "view",
        label: tr("Compare"),
        keys: ["2"],
        needs: "compare",
        run: () => toggleCompare({ board, stage }),
        pressed: () => board.store.state.comparison !== null,
      },
    ],
  };
}

/** @param {Rule} rule @param {string} kind of difference */
function labelOf(rule, kind) {
  if (kind === "rule")
    return rule.name
      ? tr("{name}, {notation}", { name: rule.name, notation: rule.notation })
      : rule.notation;
  if (!rule.order) return tr("All at once");
  return rule.order_name === "sweep" ? tr("In place, row by row") : tr("In place, in random order");
}

/** @param {Frame} frame @param {Comparison} comparison */
function summaryOf({ compare, generation }, { split = "0" }) {
  if (!compare) return "";
  if (compare.problem) return compare.problem;
  if (!compare.count)
    return tr("Catching up, at generation {generation}", {
      generation: formatInteger(compare.generation),
    });
  if (BigInt(generation) < BigInt(split)) {
    return tr("Alike until generation {generation}", { generation: formatInteger(split) });
  }
  if (compare.count === "0") return tr("No cells differ");
  const count = formatInteger(compare.count);
  return trPlural("{count} cell differs", "{count} cells differ", BigInt(compare.count), { count });
}
