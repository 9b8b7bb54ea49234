import { PRIORITY, withCommon } from "../ui/actions.js";
import { ARROWS, SHIFTED_ARROWS } from "../ui/keys.js";
import { nextMode } from "./paste-modes.js";
import { SELECT } from "./state.js";

/**
 * @import { Turn } from "../core/protocol.js"
 * @import { CellClipboard } from "./clipboard.js"
 * @import { Parts } from "./context.js"
 * @import { KeyboardInput } from "./keyboard.js"
 */

/** @type {[Turn, string, string][]} */
const TURNS = [
  ["clockwise", "Rotate right", ">"],
  ["anticlockwise", "Rotate left", "<"],
  ["flip-x", "Flip left to right", "x"],
  ["flip-y", "Flip top to bottom", "y"],
];

/**
 * @param {Parts<"board" | "stage" | "editing" | "hand" | "selection" | "ghost"> &
 *   {clipboard: CellClipboard, keyboard: KeyboardInput}} parts
 */
export function editingActions({
  board,
  stage,
  editing,
  hand,
  selection,
  ghost,
  clipboard,
  keyboard,
}) {
  const hasGhost = () => editing.state.ghost !== null;
  const hasSelection = () => editing.state.selection !== null;
  const hasCursor = () => editing.state.cursor !== null;
  const isJumping = () => Boolean(board.store.state.busy?.target);

  /**
   * Ends a drag that is under way first, so that the work finds the selection where it is shown.
   * @param {() => unknown} work
   */
  const afterDrag = (work) => () => {
    hand.finish();
    return work();
  };

  /** @param {"undo" | "redo"} way */
  function travel(way) {
    hand.cancel();
    return selection.travel(way);
  }

  /** Backs out of one thing at a time, the most fleeting first. */
  function cancel() {
    if (hand.busy) hand.cancel();
    else if (isJumping()) board.pause();
    else ghost.drop();
  }

  const edit = withCommon({ group: "Edit" }, [
    {
      id: "undo",
      label: "Undo",
      keys: ["Mod+z"],
      repeats: true,
      enabled: () => board.store.state.canUndo || hand.busy,
      run: () => (hand.busy ? hand.cancel() : travel("undo")),
    },
    {
      id: "redo",
      label: "Redo",
      keys: ["Mod+y", "Mod+Shift+z"],
      repeats: true,
      enabled: () => board.store.state.canRedo,
      run: () => travel("redo"),
    },
    {
      id: "cut",
      label: "Cut",
      keys: ["Mod+x"],
      enabled: hasSelection,
      run: afterDrag(() => clipboard.cut(selection.box)),
    },
    {
      id: "copy",
      label: "Copy",
      keys: ["Mod+c"],
      run: afterDrag(() => clipboard.copy(editing.state.selection)),
    },
    { id: "paste", label: "Paste", keys: ["Mod+v"], native: true, run: () => clipboard.paste() },
    {
      id: "cancel",
      label: "Cancel, or deselect",
      keys: ["Escape"],
      priority: PRIORITY.ghost,
      enabled: () => hand.busy || isJumping() || hasGhost(),
      run: cancel,
    },
    {
      id: "put-away",
      group: undefined,
      label: "Deselect, or hide the cell cursor",
      keys: ["Escape"],
      run: () => (hasSelection() ? selection.drop() : keyboard.hideCursor()),
    },
  ]);

  /** @param {string} key */
  const moveGhost = (key) => keyboard.moveGhost(key);
  const onGhost = withCommon(
    { group: "A pasted pattern", enabled: hasGhost, priority: PRIORITY.ghost },
    [
      { id: "stamp", label: "Stamp", keys: ["Enter"], run: () => ghost.stamp() },
      { id: "advance", label: "Next phase", keys: [" "], run: () => ghost.advance() },
      {
        id: "previous-phase",
        label: "Previous phase",
        keys: ["Shift+ ", "b"],
        run: () => ghost.stepBack(),
      },
      { id: "move-ghost", label: "Move", keys: ARROWS, repeats: true, run: moveGhost },
      {
        id: "move-ghost-far",
        label: "Move by ten",
        keys: SHIFTED_ARROWS,
        repeats: true,
        run: moveGhost,
      },
      {
        id: "open-ghost",
        label: "Open as new board",
        keys: ["Shift+Enter"],
        run: () => ghost.openAsBoard(),
      },
      { id: "drop-ghost", label: "Discard", run: () => ghost.drop() },
    ],
  );

  /** @param {string} key */
  const nudge = (key) => keyboard.nudge(key);
  const onSelection = withCommon(
    { group: "Selection", enabled: hasSelection, priority: PRIORITY.selection },
    [
      {
        id: "select-all",
        label: "Select all",
        keys: ["Mod+a"],
        needs: "cells",
        enabled: () => true,
        run: afterDrag(() => {
          editing.set({ tool: SELECT, ghost: null });
          return selection.selectAll();
        }),
      },
      { id: "nudge", label: "Nudge", keys: ARROWS, repeats: true, run: nudge },
      {
        id: "nudge-far",
        label: "Nudge by ten",
        keys: SHIFTED_ARROWS,
        repeats: true,
        enabled: () => hasSelection() && !hasCursor(),
        run: nudge,
      },
      {
        id: "clear-inside",
        label: "Clear inside",
        keys: ["Delete", "Backspace"],
        run: afterDrag(() => selection.clear("inside")),
      },
      {
        id: "clear-outside",
        label: "Clear outside",
        keys: ["Shift+Delete", "Shift+Backspace"],
        run: afterDrag(() => selection.clear("outside")),
      },
      {
        id: "fill",
        label: "Fill at random",
        keys: ["Shift+f"],
        run: afterDrag(() => selection.fill()),
      },
      {
        id: "invert",
        label: "Invert",
        keys: ["Shift+i"],
        run: afterDrag(() => selection.invert()),
      },
      {
        id: "shrink",
        label: "Shrink to its cells",
        keys: ["Shift+s"],
        run: afterDrag(() => selection.shrink()),
      },
      // Where the selection is in one slice of many, its cells cannot be run alone.
      {
        id: "advance-inside",
        label: "Advance the selection",
        keys: ["a", "Mod+ "],
        needs: "bounds",
        run: afterDrag(() => selection.advance()),
      },
      {
        id: "advance-outside",
        label: "Advance the rest",
        keys: ["Shift+a", "Shift+ "],
        needs: "bounds",
        run: afterDrag(() => selection.advanceOutside()),
      },
      { id: "deselect", label: "Deselect", run: () => selection.drop() },
    ],
  );

  const onEither = {
    group: "Selection or pasted pattern",
    enabled: () => hasGhost() || hasSelection(),
  };
  const turning = withCommon(
    onEither,
    TURNS.map(([turn, label, key]) => ({
      id: turn,
      label,
      keys: [key],
      applies: (rule) => stage.kindOf(rule).allowsTurn(turn, rule),
      run: () => (hasGhost() ? ghost.turn(turn) : afterDrag(() => selection.turn(turn))()),
    })),
  );
  const pasteMode = withCommon(onEither, [
    {
      id: "paste-mode",
      label: "Next paste mode",
      keys: ["Shift+m"],
      run() {
        // Ending a press on a ghost would stamp it.
        if (!hasGhost()) hand.finish();
        return selection.setMode(nextMode(editing.state.pasteMode));
      },
    },
  ]);

  const onCursor = withCommon(
    { group: "Cell cursor", enabled: hasCursor, priority: PRIORITY.cursor },
    [
      {
        id: "cursor",
        label: "Show or hide it",
        keys: ["c"],
        needs: "cells",
        enabled: () => true,
        run: () => (hasCursor() ? keyboard.hideCursor() : keyboard.showCursor()),
      },
      {
        id: "move-cursor",
        label: "Move it",
        keys: ARROWS,
        repeats: true,
        run: (key) => keyboard.moveCursor(key),
      },
      { id: "click", label: "Use the tool", keys: [" "], run: () => keyboard.click() },
      {
        id: "drag",
        label: "Drag the tool",
        keys: SHIFTED_ARROWS,
        repeats: true,
        run: (key) => keyboard.drag(key),
      },
    ],
  );

  return [...edit, ...onGhost, ...onSelection, ...turning, ...pasteMode, ...onCursor];
}
