import { latinKey } from "../core/latin-key.js";
import { trContext } from "../core/sentences.js";
import { takesText } from "./dom.js";

/** @import { Actions } from "./actions.js" */

/** @type {Record<string, string>} */
const KEY_CAPS = {
  Mod: /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl",
  " ": trContext("key", "Space"),
  Arrows: trContext("key", "Arrows"),
  Delete: "Del",
  Escape: "Esc",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  "-": "−",
};

/** How far right and down each arrow key leads. @type {Record<string, [number, number]>} */
export const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
export const ARROWS = Object.keys(DIRECTIONS);
export const SHIFTED_ARROWS = ARROWS.map((key) => `Shift+${key}`);

const PRESSABLE = "button, a[href], summary, [type=checkbox], [type=radio]";
const INPUT_METHOD_KEY_CODE = 229;

/** How a key of an action is shown. @param {string} key */
export function keyCap(key) {
  const parts = key.split(/(?<=\w)\+/);
  return parts.map((part) => KEY_CAPS[part] ?? part[0].toUpperCase() + part.slice(1)).join("+");
}

/**
 * Runs actions by their keys.
 * @param {HTMLElement} root
 * @param {Actions} actions
 */
export function listenToKeys(root, actions) {
  root.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || belongsToTarget(event)) return;
    const key = keyOf(event);
    if (key === "Mod+c" && getSelection()?.toString()) return;
    // Esc also closes whatever the browser has open.
    if (actions.press(key, event.repeat) && key !== "Escape") event.preventDefault();
  });

  // A clicked button must not keep the focus, or Space would click it again instead of stepping.
  root.addEventListener(
    "click",
    ({ target, detail }) => {
      if (detail > 0 && target instanceof Element && !target.closest("dialog"))
        target.closest("button")?.blur();
    },
    { capture: true },
  );
}

/** Keeps from every listener the keys that an input method takes, as Enter to accept a word. */
export function hideInputMethodKeys() {
  /** @param {KeyboardEvent} event */
  function hide(event) {
    // Safari ends the composition before its last keydown, which only the key code gives away.
    if (event.isComposing || event.keyCode === INPUT_METHOD_KEY_CODE)
      event.stopImmediatePropagation();
  }
  addEventListener("keydown", hide, { capture: true });
}

/** The key in the form that actions use. @param {KeyboardEvent} event */
function keyOf(event) {
  const { ctrlKey, metaKey, altKey, shiftKey } = event;
  const key = latinKey(event);
  // Many layouts need Shift, Alt or AltGr (which Windows reports as Ctrl+Alt) to type a symbol.
  if (/^[^\p{L}\p{N} ]$/u.test(key)) return metaKey || (ctrlKey && !altKey) ? `Mod+${key}` : key;
  const held = [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shiftKey && "Shift"];
  return [...held.filter(Boolean), key.length === 1 ? key.toLowerCase() : key].join("+");
}

/** @param {KeyboardEvent} event */
function belongsToTarget({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (takesText(target) || target.closest("dialog[open]")) return true;
  if (key === "Enter" || key === " ") return target.matches(PRESSABLE);
  return key.startsWith("Arrow") && target.matches("input, [role=slider]");
}
