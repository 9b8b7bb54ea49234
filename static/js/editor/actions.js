import { tr } from "../core/sentences.js";
import { PRIORITY, withCommon } from "../ui/actions.js";
import { ARROWS, SHIFTED_ARROWS } from "../ui/keys.js";
import { nextMode } from "./paste-modes.js";
import { SELECT } from "./state.js";

/**
 * @import { Turn } from "../core/protocol.js"
 * @import { Action } from "../ui/actions.js"
 * @import { CellClipboard } from "./clipboard.js"
 * @import { Parts } from "./context.js"
 * @import { KeyboardInput } from "./keyboard.js"
 */

/** @type {[Turn, string, string][]} */
const TURNS = [
  ["clockwise", tr("Rotate right"), ">"],
  ["anticlockwise", tr("Rotate left"), "<"],
  ["flip-x", tr("Flip left to right"), "x"],
  ["flip-y", tr("Flip top to bottom"), "y"],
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

  const edit = withCommon({ group: "edit" }, [
    {
      id: "undo",
      label: tr("Undo"),
      keys: ["Mod+z"],
      repeats: true,
      enabled: () => board.store.state.canUndo || hand.busy,
      run: () => (hand.busy ? hand.cancel() : travel("undo")),
    },
    {
      id: "redo",
      label: tr("Redo"),
      keys: ["Mod+y", "Mod+Shift+z"],
      repeats: true,
      enabled: () => board.store.state.canRedo,
      run: () => travel("redo"),
    },
    {
      id: "cut",
      label: tr("Cut"),
      keys: ["Mod+x"],
      enabled: hasSelection,
      run: afterDrag(() => clipboard.cut(selection.box)),
    },
    {
      id: "copy",
      label: tr("Copy"),
      keys: ["Mod+c"],
      run: afterDrag(() => clipboard.copy(editing.state.selection)),
    },
    {
      id: "paste",
      label: tr("Paste"),
      keys: ["Mod+v"],
      native: true,
      run: () => clipboard.paste(),
    },
    {
      id: "cancel",
      label: tr("Cancel, or deselect"),
      keys: ["Escape"],
      priority: PRIORITY.ghost,
      urgent: true,
      enabled: () => hand.busy || isJumping() || hasGhost(),
      run: cancel,
    },
    {
      id: "put-away",
      group: undefined,
      label: tr("Deselect, or hide the cell cursor"),
      keys: ["Escape"],
      run: () => (hasSelection() ? selection.drop() : keyboard.hideCursor()),
    },
  ]);

  /** @param {string} key */
  const moveGhost = (key) => keyboard.moveGhost(key);
  const onGhost = withCommon({ group: "ghost", enabled: hasGhost, priority: PRIORITY.ghost }, [
    { id: "stamp", label: tr("Stamp"), keys: ["Enter"], run: () => ghost.stamp() },
    { id: "advance", label: tr("Next phase"), keys: [" "], run: () => ghost.advance() },
    {
      id: "previous-phase",
      label: tr("Previous phase"),
      keys: ["Shift+ ", "b"],
      run: () => ghost.stepBack(),
    },
    { id: "move-ghost", label: tr("Move"), keys: ARROWS, repeats: true, run: moveGhost },
    {
      id: "move-ghost-far",
      label: tr("Move by ten"),
      keys: SHIFTED_ARROWS,
      repeats: true,
      run: moveGhost,
    },
    {
      id: "open-ghost",
      label: tr("Open as new board"),
      keys: ["Shift+Enter"],
      run: () => ghost.openAsBoard(),
    },
    { id: "drop-ghost", label: tr("Discard"), run: () => ghost.drop() },
  ]);

  /** @param {string} key */
  const nudge = (key) => keyboard.nudge(key);
  const onSelection = withCommon(
    { group: "selection", enabled: hasSelection, priority: PRIORITY.selection },
    [
      {
        id: "select-all",
        label: tr("Select all"),
        keys: ["Mod+a"],
        needs: "cells",
        enabled: () => true,
        run: afterDrag(() => {
          editing.set({ tool: SELECT, ghost: null });
          return selection.selectAll();
        }),
      },
      { id: "nudge", label: tr("Nudge"), keys: ARROWS, repeats: true, run: nudge },
      {
        id: "nudge-far",
        label: tr("Nudge by ten"),
        keys: SHIFTED_ARROWS,
        repeats: true,
        enabled: () => hasSelection() && !hasCursor(),
        run: nudge,
      },
      {
        id: "clear-inside",
        label: tr("Clear inside"),
        keys: ["Delete", "Backspace"],
        run: afterDrag(() => selection.clear("inside")),
      },
      {
        id: "clear-outside",
        label: tr("Clear outside"),
        keys: ["Shift+Delete", "Shift+Backspace"],
        run: afterDrag(() => selection.clear("outside")),
      },
      {
        id: "fill",
        label: tr("Fill at random"),
        keys: ["Shift+f"],
        run: afterDrag(() => selection.fill()),
      },
      {
        id: "invert",
        label: tr("Invert"),
        keys: ["Shift+i"],
        run: afterDrag(() => selection.invert()),
      },
      {
        id: "shrink",
        label: tr("Shrink to its cells"),
        keys: ["Shift+s"],
        run: afterDrag(() => selection.shrink()),
      },
      // Where the selection is in one slice of many, its cells cannot be run alone.
      {
        id: "advance-inside",
        label: tr("Advance the selection"),
        keys: ["a", "Mod+ "],
        needs: "bounds",
        run: afterDrag(() => selection.advance()),
      },
      {
        id: "advance-outside",
        label: tr("Advance the rest"),
        keys: ["Shift+a", "Shift+ "],
        needs: "bounds",
        run: afterDrag(() => selection.advanceOutside()),
      },
      { id: "deselect", label: tr("Deselect"), run: () => selection.drop() },
    ],
  );

  /** @type {Partial<Action>} */
  const onEither = {
    group: "selection-or-ghost",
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
      label: tr("Next paste mode"),
      keys: ["Shift+m"],
      run() {
        // Ending a press on a ghost would stamp it.
        if (!hasGhost()) hand.finish();
        return selection.setMode(nextMode(editing.state.pasteMode));
      },
    },
  ]);

  const onCursor = withCommon({ group: "cursor", enabled: hasCursor, priority: PRIORITY.cursor }, [
    {
      id: "cursor",
      label: tr("Show or hide it"),
      keys: ["c"],
      needs: "cells",
      enabled: () => true,
      run: () => (hasCursor() ? keyboard.hideCursor() : keyboard.showCursor()),
    },
    {
      id: "move-cursor",
      label: tr("Move it"),
      keys: ARROWS,
      repeats: true,
      run: (key) => keyboard.moveCursor(key),
    },
    { id: "click", label: tr("Use the tool"), keys: [" "], run: () => keyboard.click() },
    {
      id: "drag",
      label: tr("Drag the tool"),
      keys: SHIFTED_ARROWS,
      repeats: true,
      run: (key) => keyboard.drag(key),
    },
  ]);

  return [...edit, ...onGhost, ...onSelection, ...turning, ...pasteMode, ...onCursor];
}
