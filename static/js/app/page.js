import { Api } from "../client/api.js";
import { Board } from "../client/board.js";
import { createEditor } from "../editor/index.js";
import { mountToolbar } from "../editor/toolbar.js";
import { mountSavedBoards } from "../features/saved/index.js";
import { Actions } from "../ui/actions.js";
import { mountButtons } from "../ui/buttons.js";
import { find } from "../ui/dom.js";
import { guardDoubleClicks } from "../ui/double-click.js";
import { mountHelp } from "../ui/help.js";
import { hideInputMethodKeys, listenToKeys } from "../ui/keys.js";
import { createLayout, hideUnavailable, mountFooter } from "../ui/layout.js";
import { Notices } from "../ui/notices.js";
import { mountPanel } from "../ui/panel.js";
import { createViewOptions } from "../ui/view-menu.js";
import { PointerInput } from "../view/pointer.js";
import { Stage } from "../view/stage.js";
import { FEATURES } from "./features.js";
import { startFeatures } from "./first-use.js";
import {
  activateKinds,
  activeKind,
  constrainEdit,
  contributionsOfKinds,
  KINDS,
  reportRuleChanges,
} from "./kinds.js";
import { openFirstBoard } from "./opening.js";

/**
 * @import { Context } from "../editor/context.js"
 * @import { Contribution } from "../features/feature.js"
 */

/**
 * Builds the full page around one board: first the shared parts, then the features and the kinds.
 * @param {HTMLElement} root
 */
export function startPage(root) {
  const api = new Api(root.dataset.root ?? "/");
  /** @type {Board} */
  const board = new Board(api.socketUrl, {
    messageBytes: Number(root.dataset.messageBytes),
    constrainEdit(wanted) {
      let change = constrainEdit(context, wanted);
      for (const added of contributions) change = added.constrainEdit?.(change) ?? change;
      board.checkInSight(change);
      return change;
    },
  });
  const stage = new Stage(find(root, "canvas", HTMLCanvasElement), board, KINDS);
  const notices = new Notices(root);
  const actions = new Actions({ board, notices });
  const layout = createLayout();
  const viewOptions = createViewOptions(root);
  const shell = { root, api, board, stage, notices, actions, layout, viewOptions };
  // This feature is apart from the table, as the first board may be one of its own.
  const saved = mountSavedBoards(shell);
  const editor = createEditor({ ...shell, saved });
  /** @type {Context} */
  const context = Object.freeze({ ...shell, ...editor, saved });

  const contributions = [...startFeatures(context, FEATURES), ...contributionsOfKinds(context)];
  install(context, contributions);
  activateKinds(context, (kind) => kind.activate(context));
  reportRuleChanges(context);
  new PointerInput(stage, (spot) => activeKind(context).startGesture(context, spot), context.hand);
  board.failed.listen((problem) => notices.error(problem.message));
  board.replaced.listen(() => notices.note(""));
  guardDoubleClicks(root);
  hideInputMethodKeys();
  stage.freeArea.avoid(...root.querySelectorAll("[data-covers]"));
  stage.resize();
  openFirstBoard(context, saved);
}

/**
 * Gives what was contributed its tabs, buttons and keys.
 * @param {Context} context
 * @param {Contribution[]} contributions
 */
function install(context, contributions) {
  const { root, actions, board, layout, tools } = context;
  const tabs = contributions.flatMap((added) => added.tabs ?? []);
  const sections = contributions.flatMap((added) => added.sections ?? []);
  tools.add(contributions.flatMap((added) => added.tools ?? []));
  actions.add(contributions.flatMap((added) => added.actions ?? []));
  actions.dependOn(layout);
  mountToolbar(context);
  mountPanel(context, tabs, sections);
  mountHelp(root, actions);
  mountButtons(root, actions);
  listenToKeys(root, actions);
  hideUnavailable(root, board);
  mountFooter(root, layout);
}
