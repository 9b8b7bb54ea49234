import { can } from "../../core/capabilities.js";
import { tr } from "../../core/sentences.js";
import { watchFloating } from "../../editor/state.js";
import { PRIORITY, withCommon } from "../../ui/actions.js";
import { lazily } from "../../ui/lazy.js";

/**
 * @import { Context } from "../../editor/context.js"
 * @import { Contribution } from "../feature.js"
 */

const FAILURE = tr("Foresight could not be fetched. Reload to try again; nothing is lost.");

/**
 * Says what floating cells would do to the board. Its code is fetched when some first float.
 * @param {Context} context
 * @returns {Contribution}
 */
export function foresightFeature(context) {
  const { board, editing, viewOptions } = context;
  /** @type {ReturnType<typeof import("./mount.js").mountForesight> | null} */
  let mounted = null;
  const load = lazily(
    () => import("./mount.js"),
    FAILURE,
    ({ mountForesight }) => {
      mounted = mountForesight(context);
      return mounted;
    },
  );
  const stopWaiting = watchFloating(editing, (floating) => {
    if (!floating) return;
    stopWaiting();
    // Placing goes on without it, and Find a place tells of the failure.
    load().catch(() => {});
  });

  function canForesee() {
    const { about, answersHidden } = board.store.state;
    const floats = Boolean(editing.state.ghost ?? editing.state.lift);
    return floats && can(about?.rule, "objects") && !answersHidden && !viewOptions.state.unforeseen;
  }

  return {
    actions: withCommon({ group: "selection-or-ghost", needs: "objects" }, [
      {
        id: "find-place",
        label: tr("Find a place"),
        keys: ["q"],
        enabled: canForesee,
        run: async () => (await load()).finder.open(),
      },
      {
        id: "pause-there",
        label: tr("Pause where the preview holds"),
        keys: ["Shift+q"],
        enabled: () => canForesee() && board.store.state.playing,
        run: async () => (await load()).pauseThere(),
      },
      {
        id: "close-places",
        group: undefined,
        label: tr("Close the list of places"),
        keys: ["Escape"],
        priority: PRIORITY.list,
        enabled: () => mounted?.finder.isOpen ?? false,
        run: () => mounted?.finder.close(),
      },
    ]),
  };
}
