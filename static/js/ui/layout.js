import { meets } from "../core/capabilities.js";
import { Store } from "../core/store.js";

/**
 * @import { Board } from "../client/board.js"
 * @import { Requirement } from "../core/capabilities.js"
 *
 * @typedef {object} LayoutState
 * @property {boolean} phone whether the screen is so small that controls are kept in sheets
 * @property {boolean} presenting
 * @property {string} footer the `data-footer` of the mode that the footer shows
 * @property {string | null} sheet the `data-sheet` of the one that is open, on a phone
 * @property {boolean} panelOpen
 * @property {string} tab the id of the panel's tab that is showing
 * @property {string | null} pane the feature that has the room beside the board, if any
 *
 * @typedef {Store<LayoutState>} Layout
 */

/** The footer's usual mode, the transport. */
export const WATCH = "watch";
/** The style sheets have the same query. */
const PHONE = "(max-width: 759px), (max-width: 999px) and (max-height: 479px)";

/** @returns {Layout} */
export function createLayout() {
  /** What a change between phone and desktop starts afresh. */
  const forScreen = () => ({
    phone: isPhone(),
    footer: WATCH,
    sheet: null,
    panelOpen: !isPhone() && matchMedia("(min-width: 900px)").matches,
  });
  /** @type {LayoutState} */
  const first = { ...forScreen(), presenting: false, tab: "library", pane: null };
  const layout = new Store(first);
  matchMedia(PHONE).addEventListener("change", () => layout.set(forScreen()));
  return layout;
}

export function isPhone() {
  return matchMedia(PHONE).matches;
}

/** Shows the footer's mode that the layout names. @param {HTMLElement} root @param {Layout} layout */
export function mountFooter(root, layout) {
  layout.watch(["footer"], ({ footer }) => {
    for (const mode of root.querySelectorAll("[data-footer]")) {
      mode.toggleAttribute("hidden", mode.getAttribute("data-footer") !== footer);
    }
  });
}

/**
 * Hides each element whose `data-needs` or `data-kind` the world on the board does not meet, and
 * each with `data-answer` while a question is open.
 * @param {HTMLElement} root
 * @param {Board} board
 */
export function hideUnavailable(root, board) {
  board.store.watch(["answersHidden"], ({ answersHidden }) => {
    root.toggleAttribute("data-answers-hidden", answersHidden);
  });
  board.store.watch(["about"], ({ about }) => {
    for (const element of root.querySelectorAll("[data-needs], [data-kind]")) {
      const requirement = /** @type {Requirement} */ (/** @type {HTMLElement} */ (element).dataset);
      element.toggleAttribute("data-unavailable", !meets(about?.rule, requirement));
    }
  });
}
