import { DEFAULT_SPEED } from "../client/speed.js";
import { can } from "../core/capabilities.js";

/**
 * @import { Settings } from "../client/settings.js"
 * @import { Bounds, Edit, Place, Rule } from "../core/protocol.js"
 * @import { Parts } from "./context.js"
 */

/**
 * When an edit leads out of a preset's world, leaves its speed, view and second board too. They
 * come back if that edit is undone.
 * @param {Parts<"board" | "stage">} parts
 */
export function watchLeaving({ board, stage }) {
  /** @type {Rule | null} */
  let shown = null;
  /**
   * An edit of the rule, until the new rule is described.
   * @type {{edit: Edit, bounds: Bounds, drawing: unknown} | null}
   */
  let made = null;
  /** What each change of rule took away. @type {WeakMap<Edit, Partial<Settings> & {place: Place}>} */
  const leftBehind = new WeakMap();

  board.applying.listen((change) => {
    const settings =
      change.kind === "undo" && board.drawing && leftBehind.get(board.drawing.lastEdit);
    if (!settings) return;
    board.configure(settings);
    stage.camera.goTo(settings.place);
  });

  board.applied.listen(({ change, done, switched }) => {
    const { drawing } = board;
    if (!drawing) return;
    const edit = drawing.lastEdit;
    const isAgain = change.kind === "redo" && leftBehind.has(edit);
    if (isAgain || change.kind === "rule" || change.kind === "blank")
      made = { edit, bounds: done.bounds, drawing };
    else if (switched || change.kind === "undo") made = null;
  });

  board.store.watch(["about"], ({ about }) => {
    if (!about || about.rule === shown) return;
    const [before, cause] = [shown, made];
    shown = about.rule;
    made = null;
    if (!before || !cause || cause.drawing !== board.drawing) return;
    if (cause.edit.kind === "rule") {
      const { speed, comparison, presetRule } = board.settings;
      if (!presetRule || !isElsewhere(about.rule, before)) return;
      leftBehind.set(cause.edit, { speed, comparison, presetRule, place: stage.camera.place });
    }
    board.configure({ speed: DEFAULT_SPEED, comparison: null, presetRule: null });
    stage.fit({ bounds: cause.bounds, past: 0n });
  });
}

/** Whether a rule has left the other's kind of world, lattice or grid. @param {Rule} rule @param {Rule} before */
function isElsewhere(rule, before) {
  const isOffGrid = can(rule, "grids") && before.grid && !rule.grid;
  return rule.kind !== before.kind || rule.lattice.name !== before.lattice.name || isOffGrid;
}
