import { tr } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";

/**
 * @import { Bounds } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 */

/** Left, middle and right as the bits of a number, in Wolfram's order. */
const CASES = [7, 6, 5, 4, 3, 2, 1, 0];
const USUAL_RING = 200;

/**
 * An elementary rule's eight cases, each a toggle.
 * @param {Parts<"board" | "notices" | "rules">} parts
 */
export function caseToggles({ board, notices, rules }) {
  const boxes = CASES.map((cells) =>
    element("input", {
      type: "checkbox",
      "aria-label": tr("Alive after {cells}", { cells: digitsOf(cells) }),
    }),
  );
  const toggles = CASES.map((cells, at) => {
    const above = [...digitsOf(cells)].map((digit) => element("i", { "data-state": digit }));
    return element("label", {}, boxes[at], ...above, element("b"));
  });
  const sum = element("small", { "data-testid": "rule-number" });
  const legend = element("legend", {}, tr("Three cells decide the one below"));
  const group = element("fieldset", {}, legend, element("div", { class: "eight" }, ...toggles));
  const form = element("form", { class: "options" }, group, sum);

  function chosenNumber() {
    const digits = boxes.map(({ checked }) => Number(checked)).join("");
    const number = Number.parseInt(digits, 2);
    sum.textContent = tr("Rule {number}, which is {digits} in binary.", { number, digits });
    return number;
  }

  function show() {
    if (board.pendingChanges.some(({ kind }) => kind === "rule")) return;
    const table = board.store.state.about?.rule.table;
    form.hidden = table?.length !== CASES.length;
    for (const [at, cells] of CASES.entries()) boxes[at].checked = table?.[cells] === "1";
    chosenNumber();
  }

  async function apply() {
    const number = chosenNumber();
    const { about, frame } = board.store.state;
    if (number % 2 === 0 || about?.rule.grid) return rules.changeNotation(`ECA${number}`);
    const length = ringFor(frame?.bounds ?? null);
    await rules.changeGrid(`ECA${number}:T${length}`);
    notices.noteAlso(
      tr("An odd rule would fill the infinite line, so this is now a ring of {length:,} cells.", {
        length,
      }),
    );
  }

  form.addEventListener("change", async () => (await notices.attempt(apply)) || show());
  board.store.watch(["about"], show);
  return form;
}

/**
 * The boundary of a one-dimensional world: none, or a ring of some length.
 * @param {Parts<"board" | "notices" | "rules">} parts
 */
export function ringForm({ board, notices, rules }) {
  const shape = element(
    "select",
    { "aria-label": tr("Line or ring") },
    element("option", { value: "line" }, tr("None: the infinite line")),
    element("option", { value: "ring" }, tr("Ring: its ends are joined")),
  );
  const length = element("input", { type: "number", min: "1" });
  const label = element("label", { class: "labelled" }, element("span", {}, tr("Length")), length);
  const title = element("h3", {}, tr("Boundary"));
  const form = element("form", { class: "boundary" }, shape, label);

  function show() {
    const rule = board.store.state.about?.rule;
    // A model may have the ring's length among its parameters.
    form.hidden = title.hidden = Boolean(rule?.parameters?.sets_grid);
    shape.value = rule?.grid ? "ring" : "line";
    label.hidden = !rule?.grid;
    length.value = String(rule?.grid?.width ?? "");
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", async () => {
    const { about, frame } = board.store.state;
    const cells = length.value || ringFor(frame?.bounds ?? null);
    const text = `${about?.rule.notation}${shape.value === "ring" ? `:T${cells}` : ""}`;
    if (!(await notices.attempt(() => rules.changeGrid(text)))) show();
  });
  board.store.watch(["about"], show);
  return [title, form];
}

/** A round length for a ring that keeps every cell. @param {Bounds} bounds */
function ringFor(bounds) {
  const reach = bounds ? Math.max(-Number(bounds[0]), Number(bounds[2]) + 1) : 1;
  return Math.min(Math.ceil((2 * reach) / USUAL_RING) * USUAL_RING, 2e9);
}

/** @param {number} cells */
function digitsOf(cells) {
  return cells.toString(2).padStart(3, "0");
}
