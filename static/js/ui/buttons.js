import { isEnabled } from "./actions.js";
import { keyCap } from "./keys.js";

/** @import { Action, Actions } from "./actions.js" */

/**
 * Gives each `data-action` button its action's name, tooltip, state and effect.
 * @param {HTMLElement} root
 * @param {Actions} actions
 */
export function mountButtons(root, actions) {
  for (const button of root.querySelectorAll("button")) {
    const id = button.dataset.action;
    if (!id) continue;
    const action = actions.get(id);
    button.addEventListener("click", () => actions.click(id));

    // The board's state changes with every frame, and a button's seldom does.
    let shown = "";
    const refresh = () => {
      const look = lookOf(action, actions);
      if (JSON.stringify(look) === shown) return;
      shown = JSON.stringify(look);
      show(button, look);
    };
    actions.changed.listen(refresh);
    refresh();
  }
}

/** @param {Action} action @param {Actions} actions */
function lookOf(action, actions) {
  const face = action.face?.();
  const obstacle = actions.obstacleTo(action);
  return {
    label: face?.label ?? action.label,
    hint: obstacle ?? action.hint?.(),
    icon: face?.icon,
    key: action.keys?.[0],
    pressed: action.pressed?.(),
    applies: actions.applies(action),
    enabled: isEnabled(action) && !obstacle,
  };
}

/** @param {HTMLButtonElement} button @param {ReturnType<typeof lookOf>} look */
function show(button, { label, hint = label, icon, key, pressed, applies, enabled }) {
  button.hidden = !applies;
  button.setAttribute("aria-label", label);
  button.title = key ? `${hint} (${keyCap(key)})` : hint;
  const caption = button.querySelector(".caption");
  if (caption) caption.textContent = label;
  if (icon) button.querySelector("use")?.setAttribute("href", `#icon-${icon}`);
  if (pressed !== undefined) button.setAttribute("aria-pressed", String(pressed));
  // Unlike `disabled`, this lets a button that has just run out of work keep the focus.
  button.setAttribute("aria-disabled", String(!enabled));
}
