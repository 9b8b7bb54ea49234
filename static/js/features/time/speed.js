import { describeSpeed, fallsShort, SPEED_STOPS, stopIndex } from "../../client/speed.js";
import { formatInteger } from "../../core/format.js";
import { tr } from "../../core/sentences.js";
import { find, part, setText } from "../../ui/dom.js";

/** @import { Parts } from "../../editor/context.js" */

/**
 * The speed control along the bottom.
 * @param {Parts<"root" | "board">} parts
 */
export function mountSpeed({ root, board }) {
  const rate = part(root, "rate");
  const slider = find(root, '[data-part="speed"]', HTMLInputElement);

  slider.max = String(SPEED_STOPS.length - 1);
  slider.addEventListener("input", () => board.setSpeed(SPEED_STOPS[slider.valueAsNumber]));
  board.store.watch(["speed"], ({ speed }) => {
    slider.valueAsNumber = stopIndex(speed);
    slider.setAttribute("aria-valuetext", describeSpeed(speed));
    part(root, "speed-text").textContent = describeSpeed(speed);
  });

  board.store.watch(["frame", "offline"], ({ frame, speed, offline }) => {
    if (!frame) return;
    const reached = frame.playing && !offline ? frame.rate : null;
    setText(
      rate,
      reached && fallsShort(reached, speed)
        ? tr("reaching {rate}/s", { rate: formatInteger(reached) })
        : "",
    );
  });
}
