import { tr } from "../core/sentences.js";
import { element } from "./dom.js";
import { watchStates } from "./states.js";

/**
 * @import { Board } from "../client/board.js"
 * @import { Stage } from "../view/stage.js"
 */

/** A list of what the colours on the board mean. @param {{board: Board, stage: Stage}} parts */
export function createLegend(parts) {
  const legend = element("ul", {
    class: "legend",
    "aria-label": tr("Legend"),
    "data-needs": "cells",
  });
  watchStates(parts, (rule, states) => {
    const { hasStateColours, theme } = parts.stage.renderer;
    const entries = hasStateColours ? states : twoStateEntries(theme.changes);
    legend.classList.toggle("numbered", rule.states > 2 && !rule.state_names.length);
    legend.replaceChildren(...entries.map(({ swatch, label }) => element("li", {}, swatch, label)));
  });
  return legend;
}

/** @param {string[]} changes those that the palette shows */
function twoStateEntries(changes) {
  return Object.entries({ alive: tr("Alive"), born: tr("Just born"), died: tr("Just died") })
    .filter(([name]) => name === "alive" || changes.includes(name))
    .map(([name, label]) => ({ swatch: element("span", { class: `swatch ${name}` }), label }));
}
