import { sizeOf } from "../../core/box.js";
import { tr } from "../../core/sentences.js";
import { Store, together } from "../../core/store.js";
import { DRAW } from "../../editor/state.js";
import { find, listen, part } from "../../ui/dom.js";
import { WATCH } from "../../ui/layout.js";
import { depthOf } from "./grid.js";
import { fitSlice, showSlice } from "./slices.js";

/**
 * @import { CleanUp } from "../../core/store.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Mark } from "./scene.js"
 */

/**
 * Shows the whole grid in its pane, with code that is fetched on first use.
 * @param {Parts<"root" | "board" | "stage">} parts
 * @param {Store<{mark: Mark | null}>} marked
 * @returns {CleanUp}
 */
export function showWhole({ root, board, stage }, marked) {
  const pane = part(root, "solid-pane");
  pane.hidden = false;
  const drawing = import("./world.js").then(
    ({ drawFrames }) => drawFrames(pane, { board, stage }, marked),
    () => {
      part(pane, "caption").textContent = tr(
        "This view could not be fetched. Reload to try again.",
      );
    },
  );
  return () => {
    pane.hidden = true;
    drawing.then((stop) => stop?.());
  };
}

/**
 * The pane, with the controls that choose a slice.
 * @param {Parts<"root" | "board" | "stage" | "layout" | "editing">} parts
 * @returns {CleanUp}
 */
export function mountSlicer(parts) {
  const { root, layout, editing, stage } = parts;
  const pane = part(root, "solid-pane");
  const slider = find(pane, "[type=range]", HTMLInputElement);
  const edit = part(pane, "edit-slices");
  const cut = part(pane, "cut-away");
  const isEditing = () => !pane.classList.contains("large");
  const isCut = () => cut.getAttribute("aria-pressed") === "true";
  const marked = new Store({ mark: /** @type {Mark | null} */ (null) });

  function markSlice() {
    marked.set({ mark: isEditing() ? { z: slider.valueAsNumber, isCut: isCut() } : null });
  }

  /** @param {boolean} wanted */
  function showBoard(wanted) {
    pane.classList.toggle("large", !wanted);
    edit.setAttribute("aria-pressed", String(wanted));
  }

  /** @param {boolean} wanted */
  function switchTo(wanted) {
    if (wanted === isEditing()) return;
    showBoard(wanted);
    fitSlice(parts);
    markSlice();
  }

  // A phone shows the slice only while drawing. Elsewhere the user's choice stands.
  if (!edit.hasAttribute("aria-pressed")) showBoard(!layout.state.phone);
  return together(
    showWhole(parts, marked),
    listen(edit, "click", () => {
      if (layout.state.phone) layout.set({ footer: isEditing() ? WATCH : DRAW });
      else switchTo(!isEditing());
    }),
    layout.watch(["phone", "footer"], ({ phone, footer }) => phone && switchTo(footer !== WATCH)),
    listen(cut, "click", () => {
      cut.setAttribute("aria-pressed", String(!isCut()));
      markSlice();
    }),
    listen(slider, "input", () => showSlice(parts, slider.valueAsNumber)),
    editing.watch(["region"], ({ region }) => {
      if (!region) return;
      slider.max = String(sizeOf(region).height - 1n);
      slider.valueAsNumber = depthOf(region);
      part(pane, "slice").textContent = `z ${depthOf(region)}`;
      stage.redraw();
      markSlice();
    }),
  );
}
