import { formatInteger, shareOf } from "../../core/format.js";
import { tr } from "../../core/sentences.js";
import { find, part, setText } from "../../ui/dom.js";
import { describeTimeLeft, TimeLeft } from "./time-left.js";

/**
 * @import { BoardState } from "../../client/board.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Contribution } from "../feature.js"
 */

/**
 * Says what the page is waiting for, if anything.
 * @param {Parts<"root" | "board">} parts
 * @returns {Contribution}
 */
export function statusFeature({ root, board }) {
  const status = part(root, "status");
  const stop = part(root, "stop");
  const progress = find(stop, "progress", HTMLProgressElement);
  /** The target of the work in hand, and where it was first seen. */
  let jump = { from: 0n, to: 0n, timeLeft: new TimeLeft() };
  /** @type {number | null} */
  let secondsLeft = null;
  board.store.watch(["busy"], ({ busy }) => {
    const [now, to] = [BigInt(busy?.generation ?? 0), BigInt(busy?.target ?? 0)];
    if (to !== jump.to || now < jump.from) jump = { from: now, to, timeLeft: new TimeLeft() };
    progress.value = shareOf(now - jump.from, to - jump.from);
    secondsLeft = jump.timeLeft.update(performance.now() / 1000, now, to);
    stop.hidden = !busy?.target;
  });
  board.store.watch(["full", "offline", "busy", "frame"], (state) => {
    setText(status, describeWait(state, secondsLeft));
  });
  return { actions: [{ id: "stop", label: tr("Cancel"), urgent: true, run: () => board.pause() }] };
}

/** @param {BoardState} state @param {number | null} secondsLeft */
function describeWait({ full, offline, busy, frame }, secondsLeft) {
  if (full) return full;
  if (offline) return tr("Offline. You can keep drawing while Petri reconnects.");
  if (!busy) return frame ? "" : tr("Starting…");
  if (!busy.generation) return `${busy.label}…`;
  const values = { task: busy.label, generation: formatInteger(busy.generation) };
  if (!busy.target || secondsLeft === null) return tr("{task}, now at {generation}", values);
  return tr("{task}, now at {generation}, {timeLeft}", {
    ...values,
    timeLeft: describeTimeLeft(secondsLeft),
  });
}
