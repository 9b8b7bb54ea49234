// Shows which controls a guest may not use. It is the server that enforces it.

import { tr } from "../../core/sentences.js";
import { together } from "../../core/store.js";
import { find } from "../../ui/dom.js";
import { WATCH } from "../../ui/layout.js";

/**
 * @import { LiveRoom } from "../../client/room.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Action } from "../../ui/actions.js"
 */

/** The ids of the actions that move time, or change what the whole board is. */
export const NEEDS_CLOCK = [
  ...["play", "step", "back", "reset", "faster", "slower", "stop"],
  ...["random", "clear", "open", "open-ghost", "compare", "tool-label"],
];
/** Those that change cells. Every tool that does is added to them. */
export const NEEDS_PEN = ["undo", "redo", "cut", "paste", "select-all", "start-drawing"];
/** Other controls that need the clock. room.css has the same list. */
const CLOCK_CONTROLS = "[data-needs-clock], #pane-worlds, .rule-tab > :not([data-for-guests])";

const NO_CLOCK = tr("In a live room, only the host and whoever has the clock can do that.");
const LOCKED = tr("The host has locked drawing.");

/**
 * @param {Parts<"root" | "notices" | "actions" | "layout" | "editing" | "hand" | "tools" | "selection" | "ghost">} parts
 * @param {LiveRoom} room
 */
export function showRights(parts, room) {
  const { root, notices, actions, editing, tools, ghost } = parts;
  const drawingTools = tools.listed.filter(({ passive }) => !passive).map(({ id }) => `tool-${id}`);
  const needsPen = [...NEEDS_PEN, ...drawingTools];
  let denied = { clock: false, pen: false };

  /** @param {Action} action */
  function obstacleTo({ id }) {
    if (denied.clock && NEEDS_CLOCK.includes(id)) return NO_CLOCK;
    return denied.pen && needsPen.includes(id) ? LOCKED : null;
  }

  function markControls() {
    for (const control of root.querySelectorAll(CLOCK_CONTROLS)) {
      control.ariaDisabled = denied.clock ? "true" : null;
    }
  }

  /** @param {typeof denied} rights */
  function deny(rights) {
    if (rights.clock === denied.clock && rights.pen === denied.pen) return;
    denied = rights;
    notices.error("");
    root.toggleAttribute("data-without-clock", denied.clock);
    markControls();
    if (denied.pen) putToolsDown(parts);
    editing.set({ locked: denied.pen });
    actions.restrict(obstacleTo);
  }

  /** @param {Event} event */
  function intercept(event) {
    const isBlocked = event.target instanceof Element && event.target.closest(CLOCK_CONTROLS);
    if (!denied.clock || !isBlocked || isLeaving(event)) return;
    event.preventDefault();
    event.stopPropagation();
    // A press may be the start of a scroll.
    if (event.type !== "pointerdown") notices.error(NO_CLOCK);
  }

  // The Rule tab is built when it is first shown.
  const building = new MutationObserver(markControls);
  building.observe(find(root, "#pane-rule", HTMLElement), { childList: true });
  const listening = new AbortController();
  for (const type of ["pointerdown", "click", "keydown", "beforeinput"]) {
    root.addEventListener(type, intercept, { capture: true, signal: listening.signal });
  }
  return together(
    room.store.watch(["runsClock", "mayDraw", "onBoard"], ({ runsClock, mayDraw, onBoard }) =>
      deny({ clock: onBoard && !runsClock, pen: onBoard && !mayDraw }),
    ),
    editing.watch(["ghost"], (state) => {
      if (!state.ghost || !denied.pen) return;
      ghost.drop();
      notices.error(LOCKED);
    }),
    () => building.disconnect(),
    () => listening.abort(),
    () => deny({ clock: false, pen: false }),
  );
}

/** Whether a key leads out of a control, or is the browser's. @param {Event} event */
function isLeaving(event) {
  if (!(event instanceof KeyboardEvent)) return false;
  return (
    /^(Tab|Escape|Shift|F\d+)$/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey
  );
}

/** @param {Parts<"actions" | "layout" | "hand" | "selection" | "ghost">} parts */
function putToolsDown({ actions, layout, hand, selection, ghost }) {
  hand.cancel();
  ghost.drop();
  selection.drop();
  if (layout.state.phone && layout.state.footer !== WATCH) actions.run("stop-drawing");
}
