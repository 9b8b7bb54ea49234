import { part } from "../../ui/dom.js";

/** @import { Parts } from "../../editor/context.js" */

/** In CSS pixels: a shorter drag of a sheet's handle does nothing. */
const LEAST_SWIPE = 32;

/**
 * Shows one sheet at a time. A button opens the one that its `data-opens` names. Any button in a
 * sheet closes it, unless it is marked `data-stays`.
 * @param {Parts<"root" | "board" | "layout">} parts
 */
export function mountSheets({ root, board, layout }) {
  const close = () => layout.state.sheet && layout.set({ sheet: null });
  const closeAll = () => layout.state.phone && layout.set({ sheet: null, panelOpen: false });

  for (const sheet of root.querySelectorAll("section[data-sheet]")) {
    mountSheet({ root, layout }, /** @type {HTMLElement} */ (sheet));
  }
  layout.watch(["sheet"], ({ sheet }) => {
    for (const behind of root.querySelectorAll(".header, .footer")) {
      behind.toggleAttribute("inert", sheet !== null);
    }
    if (sheet) layout.set({ panelOpen: false });
  });
  layout.watch(["panelOpen"], ({ panelOpen }) => panelOpen && close());
  part(root, "scrim").addEventListener("click", closeAll);
  root.addEventListener("keydown", ({ key, target }) => {
    const isInDialog = target instanceof Element && target.closest("dialog");
    if (key === "Escape" && !isInDialog) closeAll();
  });
  // Picking something to watch.
  board.replaced.listen(() => layout.state.panelOpen && closeAll());
  // An edit of the cells was made before the sheet opened, however late its answer comes.
  board.applied.listen(({ change, switched }) => (switched || change.kind === "rule") && close());

  const panel = part(root, "panel");
  onSwipe(part(panel, "handle"), (way) => {
    if (way === "up") panel.dataset.tall = "true";
    else closeAll();
  });
}

/** @param {Parts<"root" | "layout">} parts @param {HTMLElement} sheet */
function mountSheet({ root, layout }, sheet) {
  const name = String(sheet.dataset.sheet);
  const opener = root.querySelector(`[data-opens="${name}"]`);
  const close = () => layout.state.sheet === name && layout.set({ sheet: null });
  opener?.addEventListener("click", () => layout.set({ sheet: name }));
  sheet.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (button && !button.hasAttribute("data-stays")) close();
  });
  onSwipe(part(sheet, "handle"), (way) => way === "down" && close());
  layout.watch(["sheet"], (state) => {
    const hadFocus = sheet.contains(document.activeElement);
    sheet.hidden = state.sheet !== name;
    if (!sheet.hidden) sheet.focus({ preventScroll: true });
    // By then the opener is no longer inert.
    else if (hadFocus && opener instanceof HTMLElement) queueMicrotask(() => opener.focus());
  });
}

/** @param {HTMLElement} handle @param {(way: "up" | "down") => unknown} swiped */
function onSwipe(handle, swiped) {
  let from = 0;
  handle.addEventListener("pointerdown", ({ target, pointerId, clientY }) => {
    from = clientY;
    if (target instanceof Element && !target.closest("button")) handle.setPointerCapture(pointerId);
  });
  handle.addEventListener("pointerup", ({ clientY }) => {
    if (Math.abs(clientY - from) >= LEAST_SWIPE) swiped(clientY < from ? "up" : "down");
  });
}
