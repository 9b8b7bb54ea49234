import { part } from "../../ui/dom.js";
import { prefersStillness } from "../../ui/motion.js";
import { showLink } from "../../view/show-link.js";

/** @import { Parts } from "../../editor/context.js" */

const LIFE = "B3/S23";

/**
 * The Explore sheet. A button opens the tab in its `data-tab`, or plays its `data-pattern`, or a
 * soup if it has `data-soup`.
 * @param {Parts<"root" | "api" | "board" | "stage" | "notices" | "layout" | "actions">} parts
 */
export function mountExplore(parts) {
  const { root, api, board, layout, notices, actions } = parts;

  /** @param {string} query a link's */
  async function watch(query) {
    const link = await api.link(query);
    if (link.pattern) await showLink(parts, link.pattern, { ...link, play: !prefersStillness() });
  }

  /** Like the patterns beside it, the soup is Life's, whatever world the board was in. */
  function watchSoup() {
    if (board.store.state.about?.rule.text === LIFE) actions.run("random");
    else notices.attempt(() => watch("world=life"));
  }

  for (const button of part(root, "explore").querySelectorAll("button")) {
    const { tab, pattern, soup, focuses } = button.dataset;
    button.addEventListener("click", () => {
      if (pattern) notices.attempt(() => watch(`pattern=${pattern}`));
      if (soup !== undefined) watchSoup();
      if (tab) layout.set({ tab, panelOpen: true });
      if (focuses) focusWhenThere(part(root, "panes"), focuses);
    });
  }
}

/** A tab is built only once its code has come. @param {HTMLElement} panes @param {string} selector */
function focusWhenThere(panes, selector) {
  const observer = new MutationObserver(tryToFocus);
  function tryToFocus() {
    const field = panes.querySelector(selector);
    if (!(field instanceof HTMLElement)) return;
    observer.disconnect();
    field.focus();
  }
  observer.observe(panes, { childList: true, subtree: true });
  tryToFocus();
}
