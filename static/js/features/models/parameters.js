import { Problem } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";

/**
 * @import { Parameter } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 */

/** With more values than this, a number is typed. */
const MOST_SLIDER_STEPS = 200;
/** New seeds are short enough to read out. */
const NEW_SEEDS = 100_000;

/**
 * A control for each of the rule's parameters, if it has any.
 * @param {Parts<"board" | "notices" | "rules">} parts
 */
export function parameterForm({ board, notices, rules }) {
  const form = element("form", { class: "parameters", novalidate: "" });
  /** @type {ReturnType<typeof control>[]} */
  let controls = [];
  let layout = "";

  function show() {
    if (board.pendingChanges.some(({ kind }) => kind === "rule")) return;
    const items = board.store.state.about?.rule.parameters?.items ?? [];
    form.hidden = !items.length;
    // Controls stay while only their values change, so that they keep the focus.
    const wanted = JSON.stringify(items.map((item) => ({ ...item, value: 0 })));
    if (wanted !== layout) {
      layout = wanted;
      controls = items.map(control);
      form.replaceChildren(...controls.map(({ row }) => row));
    }
    for (const [at, { value }] of items.entries()) controls[at].show(value);
  }

  async function apply() {
    const rule = board.store.state.about?.rule;
    if (!rule?.parameters) return;
    const text = controls.reduce(
      (so, { name, read }) => so.replace(`{${name}}`, read()),
      rule.parameters.template,
    );
    notices.error("");
    await (rule.parameters.sets_grid ? rules.changeGrid(text) : rules.change(text));
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", async () => (await notices.attempt(apply)) || show());
  board.store.watch(["about"], show);
  return form;
}

/** @param {Parameter} parameter */
function control({ name, label, least, most, step }) {
  const slides = (most - least) / step <= MOST_SLIDER_STEPS;
  const input = element("input", {
    type: slides ? "range" : "number",
    "aria-label": label,
    min: String(least),
    max: String(most),
    step: String(step),
  });
  const figure = element("span", { class: "figure" });
  const row = element("div", {}, element("span", {}, label), ...(slides ? [figure] : []), input);
  // A typed rule may be finer than the slider's steps, and stays so until the slider is moved.
  let value = "";
  function take() {
    value = figure.textContent = input.value;
  }
  input.addEventListener("input", take);

  if (name === "seed") {
    const button = element("button", { type: "button", class: "button" }, tr("New seed"));
    button.addEventListener("click", () => {
      const leap = 1 + Math.floor(Math.random() * (NEW_SEEDS - 1));
      input.value = String((Number(value) + leap) % NEW_SEEDS);
      take();
      input.dispatchEvent(new Event("change", { bubbles: true }));
    });
    row.append(button);
  }

  return {
    name,
    row,
    /** @param {number} number */
    show(number) {
      value = figure.textContent = input.value = String(number);
    },
    read() {
      if (value && input.validity.valid) return String(Number(value));
      const values = { label, least, most };
      throw new Problem(
        step % 1
          ? tr("{label} must be a number from {least:,} to {most:,}.", values)
          : tr("{label} must be a whole number from {least:,} to {most:,}.", values),
      );
    },
  };
}
