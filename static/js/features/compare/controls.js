import { halfWidth } from "../../core/format.js";
import { Problem } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { find, part } from "../../ui/dom.js";
import { ignoreSecondPress } from "../../ui/double-click.js";
import { pointIn } from "../../view/pointer.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { TwinStage } from "./twin.js"
 */

/** The kinds of difference, by the start of their text, and the field that completes each.
 * @type {Record<string, {prefix: string, field?: string, form?: RegExp, advice?: string}>} */
const DIFFERENCES = {
  together: { prefix: "order:together" },
  sweep: { prefix: "order:sweep" },
  random: {
    prefix: "order:random",
    field: tr("Seed of the second board"),
    form: /^\d{1,9}$/,
    advice: tr("A seed is a whole number of up to nine digits."),
  },
  rule: {
    prefix: "rule:",
    field: tr("Rule of the second board"),
    form: /^.{1,1900}$/,
    advice: tr("Type a rule for the second board, such as B36/S23."),
  },
  cell: {
    prefix: "cell:",
    field: tr("Changed cell"),
    form: /^-?\d{1,400} *, *-?\d{1,400}$/,
    advice: tr("A cell is two whole numbers, such as 10,-5."),
  },
};

/** @param {string} text */
export function readDifference(text) {
  const kind =
    Object.keys(DIFFERENCES).find((name) => text.startsWith(DIFFERENCES[name].prefix)) ?? "rule";
  return { kind, value: text.slice(DIFFERENCES[kind].prefix.length).trim() };
}

/**
 * The form that says how the second board differs, and the click that picks a cell.
 * @param {HTMLElement} pane
 * @param {Parts<"board" | "stage" | "notices">} parts
 * @param {TwinStage} twin
 */
export function mountControls(pane, { board, notices, stage }, twin) {
  const form = find(pane, "form", HTMLFormElement);
  const select = find(form, "select", HTMLSelectElement);
  const field = find(form, "input", HTMLInputElement);
  const pick = part(pane, "pick");
  const isPicking = () => pick.getAttribute("aria-pressed") === "true";
  /** @param {boolean} picking */
  const setPicking = (picking) => pick.setAttribute("aria-pressed", String(picking));

  /** @param {string} kind @param {string} value */
  function apply(kind, value) {
    const { prefix, form: wanted, advice } = DIFFERENCES[kind];
    if (wanted && !wanted.test(value)) throw new Problem(advice);
    const { frame } = board.store.state;
    // A cell is changed as it is seen; an order or a rule is tried on the whole run.
    const split = (kind === "cell" ? frame?.generation : frame?.start) ?? "0";
    board.compare({ difference: prefix + value, split });
  }

  /** @param {string} kind */
  function usualValue(kind) {
    const { x, y } = stage.cellAt(stage.camera.centre);
    const rule = board.store.state.about?.rule.notation ?? "";
    const values = { random: "7", rule: rule === "B3/S23" ? "B36/S23" : rule, cell: `${x},${y}` };
    return new Map(Object.entries(values)).get(kind) ?? "";
  }

  board.store.watch(["comparison"], ({ comparison }) => {
    const { kind, value } = readDifference(comparison?.difference ?? "order:sweep");
    select.value = kind;
    field.value = value;
    field.hidden = !DIFFERENCES[kind].field;
    field.setAttribute("aria-label", DIFFERENCES[kind].field ?? "");
    field.title = DIFFERENCES[kind].field ?? "";
    pick.hidden = kind !== "cell";
    setPicking(false);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  select.addEventListener("change", () => {
    apply(select.value, usualValue(select.value));
    setPicking(select.value === "cell");
  });
  field.addEventListener("change", () =>
    notices.attempt(async () => apply(select.value, halfWidth(field.value).trim())),
  );
  pick.addEventListener("click", () => setPicking(!isPicking()));

  for (const canvas of [stage.canvas, twin.canvas]) {
    // Before the tool in hand, which would draw.
    canvas.addEventListener(
      "pointerdown",
      (event) => {
        if (!isPicking() || event.button !== 0) return;
        event.stopImmediatePropagation();
        ignoreSecondPress();
        const { x, y } = stage.cellAt(pointIn(canvas, event));
        apply("cell", `${x},${y}`);
      },
      { capture: true },
    );
  }
}
