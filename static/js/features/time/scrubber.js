import { formatInteger, larger, shareOf } from "../../core/format.js";
import { tr } from "../../core/sentences.js";
import { find, part } from "../../ui/dom.js";
import { plotPaths } from "./plot.js";

/** @import { Parts } from "../../editor/context.js" */

/** A pointer's place along the track is taken to one part in so many. */
const FINENESS = 1_000_000;

/**
 * Where each key goes.
 * @type {Record<string, (now: bigint, first: bigint, last: bigint) => bigint>}
 */
const KEYS = {
  ArrowLeft: (now) => now - 1n,
  ArrowDown: (now) => now - 1n,
  ArrowRight: (now) => now + 1n,
  ArrowUp: (now) => now + 1n,
  PageDown: (now, first, last) => now - ((last - first) / 10n || 1n),
  PageUp: (now, first, last) => now + ((last - first) / 10n || 1n),
  Home: (_now, first) => first,
  End: (_now, _first, last) => last,
};

/**
 * A slider over the generations reached so far, drawn over their populations.
 * @param {Parts<"root" | "board" | "notices">} parts
 */
export function mountScrubber({ root, board, notices }) {
  const slider = part(root, "scrubber");
  const thumb = part(slider, "thumb");
  const tip = part(slider, "tip");
  /** Where the user is heading, which frames may not show yet. @type {bigint | null} */
  let wanted = null;
  let unanswered = 0;

  const span = () => board.store.state.frame?.span.map(BigInt) ?? [0n, 0n];
  const present = () => wanted ?? BigInt(board.store.state.frame?.generation ?? 0);

  function show() {
    const [first, last] = span();
    const now = present();
    thumb.style.left = `${100 * shareOf(now - first, last - first)}%`;
    slider.setAttribute("aria-valuemin", String(first));
    slider.setAttribute("aria-valuemax", String(last));
    slider.setAttribute("aria-valuenow", String(now));
    slider.setAttribute(
      "aria-valuetext",
      tr("{generation} of {last}", { generation: formatInteger(now), last: formatInteger(last) }),
    );
    slider.classList.toggle("empty", first === last);
  }

  /** @param {bigint} generation */
  async function seek(generation) {
    const [first, last] = span();
    const target = generation > last ? last : larger(first, generation);
    if (target === wanted) return;
    wanted = target;
    show();
    unanswered += 1;
    await notices.attempt(() => board.seek(target));
    unanswered -= 1;
    if (unanswered > 0) return;
    // It may have been cut short or refused. The next frame puts the thumb where the board is.
    wanted = BigInt(board.drawing?.generation ?? 0);
    show();
  }

  /** @param {PointerEvent} event */
  function point({ clientX, pointerId }) {
    const { left, width } = slider.getBoundingClientRect();
    const share = Math.min(1, Math.max(0, (clientX - left) / width));
    const [first, last] = span();
    const parts = BigInt(FINENESS);
    const along = ((last - first) * BigInt(Math.round(share * FINENESS)) + parts / 2n) / parts;
    tip.textContent = formatInteger(first + along);
    tip.style.setProperty("--along", `${100 * share}%`);
    if (slider.hasPointerCapture(pointerId)) seek(first + along);
  }

  slider.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    slider.setPointerCapture(event.pointerId);
    point(event);
  });
  slider.addEventListener("pointermove", point);
  slider.addEventListener("keydown", (event) => {
    const move = KEYS[event.key];
    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [first, last] = span();
    seek(move(present(), first, last));
  });

  board.store.watch(["frame"], () => {
    if (unanswered === 0) wanted = null;
    show();
  });
  board.store.watch(["plot"], ({ plot }) => {
    if (!plot) return;
    for (const [name, path] of Object.entries(plotPaths(plot))) {
      find(slider, `.plot-${name}`, SVGPathElement).setAttribute("d", path);
    }
  });
}
