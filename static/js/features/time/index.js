import { faster, slower } from "../../client/speed.js";
import { tr } from "../../core/sentences.js";
import { withCommon } from "../../ui/actions.js";
import { mountCounters } from "./counters.js";
import { resetAction } from "./reset.js";
import { mountScrubber } from "./scrubber.js";
import { mountSpeed } from "./speed.js";

/**
 * @import { Speed } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Contribution } from "../feature.js"
 */

/**
 * The bar along the bottom: playing, stepping, the timeline, the counters and the speed.
 * @param {Parts<"root" | "board" | "notices">} parts
 * @returns {Contribution}
 */
export function timeFeature(parts) {
  const { board } = parts;
  mountScrubber(parts);
  mountCounters(parts);
  mountSpeed(parts);
  /** @param {(speed: Speed) => Speed} change */
  const changeSpeed = (change) => () => board.setSpeed(change(board.store.state.speed));
  const actions = withCommon({ group: "time" }, [
    {
      id: "play",
      label: tr("Play or pause"),
      keys: ["Enter"],
      run: () => (board.wantsToPlay ? board.pause() : board.play()),
      face: () =>
        board.store.state.playing
          ? { label: tr("Pause"), icon: "pause" }
          : { label: tr("Play"), icon: "play" },
    },
    { id: "step", label: tr("Step"), keys: [" "], repeats: true, run: () => board.step() },
    {
      id: "back",
      label: tr("Step back"),
      keys: ["b", "Backspace"],
      repeats: true,
      run: () => board.back(),
    },
    resetAction(parts),
    {
      id: "faster",
      label: tr("Faster"),
      keys: ["+", "="],
      repeats: true,
      run: changeSpeed(faster),
    },
    { id: "slower", label: tr("Slower"), keys: ["-"], repeats: true, run: changeSpeed(slower) },
  ]);
  return { actions };
}
