import { Problem, replacesBoard } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { part } from "../../ui/dom.js";
import { lazily } from "../../ui/lazy.js";

/**
 * @import { Change } from "../../core/protocol.js"
 * @import { Context } from "../../editor/context.js"
 * @import { Contribution } from "../feature.js"
 * @import { Player } from "./player.js"
 */

const FAILURE = tr("The challenge could not be fetched. Reload to try again; nothing is lost.");
const ONLY_DRAWING = tr(
  "In a challenge you can only draw and erase. Leave it to do anything else.",
);

/**
 * Watches for a question or a challenge. All the rest is fetched when one comes.
 * @param {Context} context
 * @returns {Contribution}
 */
export function challengesFeature(context) {
  const { root, board, notices, layout } = context;
  /** @type {Player | null} */
  let player = null;
  const load = lazily(
    () => import("./player.js"),
    FAILURE,
    ({ Player }) => (player = new Player(context)),
  );
  /** @param {(player: Player) => unknown} work */
  const withPlayer = (work) => load().then(work, ({ message }) => notices.error(message));

  board.store.watch(["quiz"], ({ quiz }) => quiz && !player && withPlayer(() => {}));
  // The Library's cards say what famous patterns do, and the rule is what a player needs to know.
  board.store.watch(["answersHidden"], ({ answersHidden }) => {
    if (answersHidden && layout.state.tab === "library") layout.set({ tab: "rule" });
  });
  layout.watch(["sheet"], ({ sheet }) => {
    if (sheet === "challenges") withPlayer((loaded) => loaded.list(part(root, "challenge-list")));
  });

  /** @param {Change} change */
  function constrainEdit(change) {
    const isFree = change.kind === "undo" || change.kind === "redo" || replacesBoard(change);
    if (isFree || !board.store.state.quiz?.challenge.goal) return change;
    if (change.kind !== "stroke") throw new Problem(ONLY_DRAWING);
    // A stroke that comes sooner than the terms is kept, and the judge holds it to them.
    return player?.game?.constrain(change) ?? change;
  }
  return { constrainEdit };
}
