import { part } from "./dom.js";
import { mountLanguageSwitch } from "./language-switch.js";
import { createLegend } from "./legend.js";
import { withStorage } from "./storage.js";

/**
 * @import { Board } from "../client/board.js"
 * @import { Stage } from "../view/stage.js"
 */

/**
 * The View menu's theme, palettes and legend. Each group of radio buttons is named after the data
 * attribute of the root that it sets.
 * @param {{root: HTMLElement, board: Board, stage: Stage}} parts
 */
export function mountAppearanceMenu(parts) {
  const menu = part(parts.root, "appearance");
  const { documentElement } = document;
  const radios = [...menu.querySelectorAll("input")].filter(({ name }) => name !== "language");

  function showChoices() {
    for (const radio of radios) radio.checked = documentElement.dataset[radio.name] === radio.value;
  }

  for (const radio of radios) {
    radio.addEventListener("change", () => {
      documentElement.dataset[radio.name] = radio.value;
      withStorage((storage) => storage.setItem(`petri.${radio.name}`, radio.value));
    });
  }
  new MutationObserver(showChoices).observe(documentElement, { attributes: true });
  showChoices();
  mountLanguageSwitch(parts.root);
  menu.append(createLegend(parts));
}
