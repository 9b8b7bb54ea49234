import { describeSpeed } from "../../client/speed.js";
import { formatInteger, formatNumber } from "../../core/format.js";
import { tr, trPlural } from "../../core/sentences.js";
import { DRAW } from "../../editor/state.js";
import { find, part, setText } from "../../ui/dom.js";
import { ignoreSecondPress } from "../../ui/double-click.js";
import { WATCH } from "../../ui/layout.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Action } from "../../ui/actions.js"
 */

const DRAWING = { footer: DRAW, label: tr("Draw") };
const DOUBLE_TAP_MS = 350;
/** In CSS pixels. */
const DOUBLE_TAP_SLACK = 24;
const LETTERS_OF_A_COUNT = 9;

/**
 * Watching, where a finger moves the board, and drawing, where it uses the tool.
 * @param {Parts<"root" | "board" | "stage" | "layout" | "editing" | "hand" | "tools" | "selection" | "ghost">} parts
 * @returns {Action[]}
 */
export function footerActions(parts) {
  const { board, stage, layout, editing, hand, tools, selection, ghost } = parts;
  const mode = () => stage.kindOf(board.store.state.about?.rule ?? null).editMode ?? DRAWING;
  const isListed = (/** @type {string} */ tool) => tools.listed.some(({ id }) => id === tool);
  let resumes = false;

  function edit() {
    if (layout.state.phone && layout.state.footer === WATCH) layout.set({ footer: mode().footer });
  }

  function watch() {
    hand.finish();
    ghost.drop();
    selection.drop();
    if (isListed(editing.state.tool)) editing.set({ tool: DRAW });
    resumes = false;
    layout.set({ footer: WATCH });
  }

  layout.watch(["phone", "footer"], ({ phone, footer }) => {
    editing.set({ watching: phone && footer === WATCH });
  });
  editing.watch(["ghost", "selection", "cursor", "tool"], (state) => {
    const pickedUp = state.tool !== DRAW && isListed(state.tool);
    if (state.ghost || state.selection || state.cursor || pickedUp) edit();
  });
  // Another kind of world may be edited with another footer.
  let { footer: editFooter } = mode();
  board.store.watch(["about"], () => {
    const before = editFooter;
    editFooter = mode().footer;
    if (editFooter !== before && layout.state.footer === before) watch();
  });
  onDoubleTap(stage.canvas, () => editing.state.watching && stage.fit());
  showReadings(parts);

  return [
    {
      id: "start-drawing",
      label: DRAWING.label,
      face: () => ({ label: mode().label, icon: "draw" }),
      run() {
        // Undo or Done takes this button's place.
        ignoreSecondPress();
        // A live room does not stop because one of its people draws.
        resumes = board.wantsToPlay && !board.isShared;
        edit();
        if (resumes) return board.pause();
      },
    },
    { id: "draw-live", label: tr("Draw on it"), run: edit },
    {
      id: "stop-drawing",
      label: tr("Done"),
      run() {
        const plays = resumes;
        watch();
        if (plays) board.play();
      },
    },
  ];
}

/**
 * The speed, the count of cells and the tool, on the footer.
 * @param {Parts<"root" | "board" | "layout" | "editing">} parts
 */
function showReadings({ root, board, layout, editing }) {
  const speedButton = find(root, '[data-opens="speed"]', HTMLElement);
  board.store.watch(["speed"], ({ speed }) => {
    const isMax = speed === "max";
    part(speedButton, "speed-number").textContent = isMax
      ? describeSpeed(speed)
      : formatNumber(speed);
    part(speedButton, "speed-unit").textContent = isMax ? tr("speed") : tr("gen/s");
    speedButton.ariaLabel = tr("Speed: {speed}", { speed: describeSpeed(speed) });
  });

  const [count, unit] = [part(root, "cell-count"), part(root, "cell-unit")];
  function showCount() {
    const population = board.store.state.frame?.population ?? "0";
    if (layout.state.footer !== DRAWING.footer) return;
    setText(count, formatInteger(population, LETTERS_OF_A_COUNT));
    setText(unit, trPlural("cell", "cells", BigInt(population)));
  }
  board.store.watch(["frame"], showCount);
  layout.watch(["footer"], showCount);

  // More stands for the tools that have no button of their own.
  const more = find(root, '[data-opens="tools"]', HTMLElement);
  editing.watch(["tool"], ({ tool }) => {
    const selector = `[data-action="tool-${tool}"]`;
    const isBehindMore =
      root.querySelector(selector) && !more.parentElement?.querySelector(selector);
    more.classList.toggle("in-hand", Boolean(isBehindMore));
    more.querySelector("use")?.setAttribute("href", `#icon-${isBehindMore ? tool : "more"}`);
  });
}

/** Safari sends no `dblclick` for a finger. @param {HTMLElement} surface @param {() => unknown} run */
function onDoubleTap(surface, run) {
  /** @type {PointerEvent | null} */
  let first = null;
  /** @type {PointerEvent | null} */
  let second = null;
  surface.addEventListener("pointerdown", (event) => {
    [first, second] = event.isPrimary ? [second, event] : [null, null];
  });
  surface.addEventListener("pointerup", (up) => {
    const isNear = (/** @type {PointerEvent | null} */ down) =>
      down && Math.hypot(up.x - down.x, up.y - down.y) < DOUBLE_TAP_SLACK;
    if (!first || !second || !isNear(first) || !isNear(second)) return;
    // Once the gesture under way has ended.
    if (second.timeStamp - first.timeStamp < DOUBLE_TAP_MS) setTimeout(run);
  });
}
