import { Store } from "../core/store.js";
import { Hand } from "../view/hand.js";
import { editingActions } from "./actions.js";
import { mountAnnouncer } from "./announcer.js";
import { mountEditBar } from "./bar.js";
import { CellClipboard } from "./clipboard.js";
import { Files } from "./files.js";
import { Ghost } from "./ghost.js";
import { KeyboardInput } from "./keyboard.js";
import { mountMoreMenu } from "./more-menu.js";
import { EditorOverlay } from "./overlay.js";
import { mountPen } from "./pen.js";
import { Rules } from "./rules.js";
import { Selection } from "./selection.js";
import { FIRST_STATE, watchFloating } from "./state.js";
import { basicTools } from "./tools/index.js";
import { Toolbox } from "./tools/toolbox.js";

/**
 * @import { Parts } from "./context.js"
 * @import { Editing } from "./state.js"
 */

/**
 * Builds the parts that change a board, each from those before it.
 * @param {Parts<"root" | "api" | "board" | "stage" | "notices" | "actions" | "layout" | "saved">} parts
 */
export function createEditor({ root, api, board, stage, notices, layout, actions, saved }) {
  /** @type {Editing} */
  const editing = new Store(FIRST_STATE);
  const hand = new Hand();
  const rules = new Rules({ api, board, stage, notices });
  const files = new Files(root, { api, board, notices, layout, rules });
  const selection = new Selection({ board, stage, actions, editing, hand });
  const ghost = new Ghost({ api, board, stage, notices, actions, layout, editing });
  const tools = new Toolbox({ board, stage, notices, editing, ghost });
  const clipboard = new CellClipboard(root, {
    board,
    stage,
    notices,
    actions,
    layout,
    files,
    selection,
    ghost,
    saved,
  });
  const keyboard = new KeyboardInput(root, {
    board,
    stage,
    notices,
    editing,
    hand,
    selection,
    ghost,
    tools,
  });

  tools.add(basicTools({ board, stage, notices, editing, selection }));
  actions.add(
    editingActions({ board, stage, editing, hand, selection, ghost, clipboard, keyboard }),
  );
  actions.dependOn(editing);

  const overlay = new EditorOverlay(stage.renderer);
  stage.addOverlay((context) => overlay.paint(context, editing.state));
  editing.watch(["selection", "cursor"], () => stage.redraw());
  watchFloating(editing, () => stage.redraw());
  board.replaced.listen(() => {
    hand.cancel();
    selection.drop();
    ghost.drop();
  });
  mountEditBar({ root, board, stage, editing });
  mountMoreMenu({ root, stage, notices, editing, selection });
  mountPen({ root, board, stage, editing });
  mountAnnouncer({ root, board, stage, editing, tools });
  return { editing, hand, rules, files, selection, ghost, tools };
}
