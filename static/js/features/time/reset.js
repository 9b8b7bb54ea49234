import { formatInteger } from "../../core/format.js";
import { tr } from "../../core/sentences.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Action } from "../../ui/actions.js"
 */

/**
 * Reset goes to the last edit. Where that is not the beginning, it says so and offers to go on there.
 * @param {Parts<"board" | "notices">} parts
 * @returns {Action}
 */
export function resetAction({ board, notices }) {
  /** @type {(() => unknown) | null} */
  let withdrawOffer = null;
  board.commanded.listen(() => withdrawOffer?.());

  function hint() {
    const { frame } = board.store.state;
    if (!frame) return tr("Reset");
    const generation = formatInteger(frame.start);
    return frame.start === frame.span[0]
      ? tr("Reset to generation {generation}", { generation })
      : tr("Reset to generation {generation}, the last edit", { generation });
  }

  async function run() {
    const { generation } = await board.reset();
    const first = board.store.state.frame?.span[0] ?? generation;
    if (generation === first) return;
    withdrawOffer = notices.offer(
      tr("Back at the last edit, in generation {generation}.", {
        generation: formatInteger(generation),
      }),
      tr("Go to generation {generation}", { generation: formatInteger(first) }),
      () => board.seek(BigInt(first)),
    );
  }

  return { id: "reset", label: tr("Reset"), keys: ["r"], hint, run };
}
