import { tr, trContext } from "../core/sentences.js";
import { ICONS } from "../view/render/icons.js";
import { element } from "./dom.js";

/**
 * @import { Board } from "../client/board.js"
 * @import { Rule } from "../core/protocol.js"
 * @import { Stage } from "../view/stage.js"
 *
 * @typedef {{state: number, label: string, swatch: HTMLElement}} ShownState
 */

/** A state in words. @param {Rule} rule @param {number} state */
export function nameState(rule, state) {
  if (state === 0) return trContext("state", "empty");
  const unnamed = rule.states > 2 ? tr("state {state}", { state }) : trContext("state", "alive");
  return rule.state_names[state - 1] ?? unnamed;
}

/**
 * Calls `show` with the rule's live states, now and whenever they or their colours may have changed.
 * @param {{board: Board, stage: Stage}} parts
 * @param {(rule: Rule, states: ShownState[]) => void} show
 */
export function watchStates({ board, stage }, show) {
  function update() {
    const rule = board.store.state.about?.rule;
    if (!rule) return;
    const states = stage.renderer.colours.slice(1).map((colour, index) => {
      const state = index + 1;
      const swatch = element("span", { class: "swatch" });
      swatch.style.setProperty("--swatch", colour);
      const corners = ICONS[rule.icons[index]]?.map(([x, y]) => `${100 * x}% ${100 * y}%`);
      if (corners) swatch.style.clipPath = `polygon(${corners})`;
      const name = rule.state_names[index] ?? (rule.states > 2 ? String(state) : tr("Alive"));
      return { state, label: name[0].toUpperCase() + name.slice(1), swatch };
    });
    show(rule, states);
  }
  stage.recoloured.listen(update);
  update();
}
