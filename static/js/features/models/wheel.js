import { allOf, tr } from "../../core/sentences.js";
import { DRAW } from "../../editor/state.js";
import { element, svgElement } from "../../ui/dom.js";
import { watchStates } from "../../ui/states.js";
import { CAST, isBattle } from "./battle.js";

/** @import { Parts } from "../../editor/context.js" */

/** In CSS pixels. */
const [WIDTH, HEIGHT, RADIUS, DISC] = [220, 196, 76, 25];
const ARROWHEAD = "M0 0L-8 -4V4z";

/**
 * States that act on each other in a circle, as a diagram and a picker.
 * @param {Parts<"board" | "stage" | "editing">} parts
 */
export function stateWheel(parts) {
  const { board, editing } = parts;
  const wheel = element("div", {
    class: "wheel",
    role: "group",
    "aria-label": tr("State to cast"),
  });
  const keys = element("small", { class: "keys" });
  const advice = element("small");
  const figure = element("div", { class: "relations", hidden: "" }, wheel, keys, advice);

  function showChoice() {
    const casts = isBattle(board.store.state.about?.rule);
    const isInHand = editing.state.tool === CAST || !casts;
    for (const [at, button] of wheel.querySelectorAll("button").entries()) {
      button.setAttribute("aria-pressed", String(isInHand && editing.state.pen === at + 1));
    }
    advice.textContent = casts
      ? tr("Pick one, then press the caster's position. It changes, and one step shows the answer.")
      : tr("Pick one to draw with.");
  }

  watchStates(parts, (rule, states) => {
    figure.hidden = !rule.relations.length;
    if (figure.hidden) return;
    const places = states.map((_, at) => placeOf(at / states.length));
    const arrows = rule.relations.flatMap(([, stride], kind) =>
      places.map((from, at) => arrow(from, places[(at + stride) % places.length], kind)),
    );
    const buttons = states.map(({ state, label, swatch }, at) => {
      const acts = rule.relations.map(([verb, stride]) =>
        tr("{verb} {other}", { verb, other: rule.state_names[(at + stride) % states.length] }),
      );
      const button = element(
        "button",
        {
          type: "button",
          title: tr("{state} {relations}", { state: label, relations: allOf(acts) }),
        },
        label,
      );
      button.style.setProperty("--swatch", swatch.style.getPropertyValue("--swatch"));
      Object.assign(button.style, { left: `${places[at].x}px`, top: `${places[at].y}px` });
      button.addEventListener("click", () =>
        editing.set({ pen: state, tool: isBattle(rule) ? CAST : DRAW }),
      );
      return button;
    });
    const diagram = svgElement(
      "svg",
      { width: WIDTH, height: HEIGHT, "aria-hidden": "true" },
      ...arrows,
    );
    wheel.replaceChildren(diagram, ...buttons);
    keys.replaceChildren(
      ...rule.relations.map(([verb], kind) => element("span", { class: `relation-${kind}` }, verb)),
    );
    showChoice();
  });
  editing.watch(["pen", "tool"], showChoice);
  return figure;
}

/** @param {number} turns clockwise from the top */
function placeOf(turns) {
  const angle = 2 * Math.PI * turns;
  return {
    x: WIDTH / 2 + RADIUS * Math.sin(angle),
    y: RADIUS + DISC + 5 - RADIUS * Math.cos(angle),
  };
}

/** @param {{x: number, y: number}} from @param {{x: number, y: number}} to @param {number} kind */
function arrow(from, to, kind) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const tip = Math.hypot(dx, dy) - DISC - 4;
  const transform = `translate(${from.x} ${from.y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  return svgElement(
    "g",
    { class: `relation-${kind}`, transform },
    svgElement("path", { d: `M${DISC + 4} 0H${tip - 6}` }),
    svgElement("path", { class: "head", d: ARROWHEAD, transform: `translate(${tip})` }),
  );
}
