import { tr } from "../core/sentences.js";
import { element, find, part } from "../ui/dom.js";
import { nameState, watchStates } from "../ui/states.js";

/** @import { Parts } from "./context.js" */

const GAP = 12;

/**
 * The picker of the state to draw with, which is there when a rule has several.
 * @param {Parts<"root" | "board" | "stage" | "editing">} parts
 */
export function mountPen(parts) {
  const { root, board, stage, editing } = parts;
  const button = part(root, "pen");
  const menu = part(root, "pen-menu");
  const choiceOf = (state = editing.state.pen) =>
    find(menu, `[value="${state}"]`, HTMLInputElement);

  function showPen() {
    const rule = board.store.state.about?.rule;
    if (!rule || !menu.children.length) return;
    const choice = choiceOf();
    choice.checked = true;
    button.title = tr("State to draw with: {state}", { state: nameState(rule, editing.state.pen) });
    button.setAttribute("aria-label", button.title);
    button.replaceChildren(choice.nextElementSibling?.cloneNode() ?? "");
  }

  watchStates(parts, (rule, states) => {
    const choices = states.map(({ state, label, swatch }) => {
      const radio = element("input", { type: "radio", name: "pen", value: String(state) });
      return element("label", {}, radio, swatch, label);
    });
    menu.replaceChildren(...choices);
    menu.classList.toggle("numbered", !rule.state_names.length);
    button.hidden = rule.states <= 2;
    if (button.hidden) menu.togglePopover(false);
    if (editing.state.pen >= rule.states) editing.set({ pen: 1 });
    showPen();
  });
  editing.watch(["pen"], showPen);

  menu.addEventListener("beforetoggle", () => {
    // The tools are a column, or a row at the top or the foot, and the menu goes where there is room.
    const tools = part(root, "tools").getBoundingClientRect();
    const isColumn = tools.height > tools.width;
    const isAtFoot = !isColumn && tools.top > stage.canvas.getBoundingClientRect().top + 2 * GAP;
    const foot = isAtFoot ? tools.top - GAP : button.getBoundingClientRect().bottom;
    const rises = isColumn || isAtFoot;
    Object.assign(menu.style, {
      left: `${isColumn ? tools.right + GAP : tools.left}px`,
      top: rises ? "" : `${tools.bottom}px`,
      bottom: rises ? `${root.clientHeight - foot}px` : "",
      maxHeight: `${(rises ? foot : root.clientHeight - tools.bottom) - GAP}px`,
    });
  });
  menu.addEventListener("toggle", () => menu.matches(":popover-open") && choiceOf().focus());
  menu.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) editing.set({ pen: Number(target.value) });
  });
  // Arrows make clicks too, which have no count, and must leave the menu open.
  menu.addEventListener("click", ({ target, detail }) => {
    if (!detail || !(target instanceof HTMLInputElement)) return;
    menu.hidePopover();
    stage.canvas.focus();
  });
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    menu.hidePopover();
    button.focus();
  });
}
