import { contains } from "../core/box.js";
import { element, icon, part } from "../ui/dom.js";
import { SELECT } from "./state.js";

/**
 * @import { Parts } from "./context.js"
 * @import { Tool } from "./tools/toolbox.js"
 */

/**
 * An action and a button for each tool, and a pointer that shows what a press would do.
 * @param {Parts<"root" | "stage" | "actions" | "editing" | "hand" | "tools" | "selection" | "ghost">} parts
 */
export function mountToolbar({ root, actions, stage, editing, hand, selection, ghost, tools }) {
  /** @param {Tool} tool */
  function pickUp({ id, passive }) {
    hand.finish();
    ghost.drop();
    if (id !== SELECT && !passive) selection.drop();
    editing.set({ tool: id });
  }

  actions.add(
    tools.listed.map((tool) => ({
      id: `tool-${tool.id}`,
      group: "tools",
      label: tool.label,
      keys: [tool.key ?? ""],
      needs: tool.needs ?? "cells",
      run: () => pickUp(tool),
      pressed: () => editing.state.tool === tool.id,
    })),
  );
  const buttons = tools.listed.map(({ id }) =>
    element(
      "button",
      { type: "button", class: "button quiet", "data-action": `tool-${id}` },
      icon(id),
    ),
  );
  part(root, "tools").prepend(...buttons);

  function showPointer() {
    const { tool, selection, ghost, cursor, locked } = editing.state;
    const cell = stage.pointedCell;
    const moves = tool === SELECT && selection && cell && contains(selection, cell);
    const own =
      locked && !tools.inHand.passive ? "grab" : (stage.kind.cursor ?? tools.inHand.cursor);
    stage.canvas.style.cursor = ghost ? "copy" : moves ? "move" : own;
    stage.canvas.classList.toggle("has-cursor", cursor !== null);
  }
  editing.watch(["tool", "selection", "ghost", "cursor", "locked"], showPointer);
  stage.pointed.listen(showPointer);
}
