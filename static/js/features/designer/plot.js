import { formatInteger, larger, shareOf } from "../../core/format.js";
import { tr } from "../../core/sentences.js";
import { element, svgElement } from "../../ui/dom.js";

/**
 * @import { Plot } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 */

const WIDTH = 1000;
const HEIGHT = 100;

/**
 * A line for each state's population, and the figures of the generation on screen.
 * @param {Parts<"board">} parts
 * @param {HTMLElement} pane which must be in sight for the plot to be drawn
 */
export function statePlot({ board }, pane) {
  const lines = svgElement("g", {});
  const cursor = svgElement("path", { class: "cursor" });
  const picture = svgElement(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": tr("Each state's population over time"),
    },
    cursor,
    lines,
  );
  const scale = element("small", {}, tr("Cells in each state"));
  const legend = element("ul", { class: "state-figures" });
  const node = element(
    "figure",
    { "data-testid": "state-plot", "data-answer": "" },
    picture,
    scale,
    legend,
  );
  /** @type {Plot["states"]} */
  let samples = [];

  /** @param {string} generation */
  function x(generation) {
    const [first, last] = [samples[0], samples[samples.length - 1]].map(([at]) => BigInt(at));
    return (WIDTH * shareOf(BigInt(generation) - first, larger(last - first, 1n))).toFixed(1);
  }

  function drawLines() {
    const { about, plot } = board.store.state;
    const states = about?.rule.design?.states ?? [];
    samples = sinceRenumbering(plot?.states ?? []);
    node.hidden = !states.length;
    if (node.hidden || !samples.length || !pane.offsetParent) return;
    const peak = samples.flatMap(([, counts]) => counts.map(BigInt)).reduce(larger, 1n);
    const paths = states.map(({ colour }, state) => {
      const points = samples.map(([generation, counts]) => {
        const y = HEIGHT * (1 - shareOf(BigInt(counts[state] ?? 0), peak));
        return `${x(generation)} ${y.toFixed(1)}`;
      });
      return svgElement("path", { d: `M${points.join("L")}h0`, stroke: `#${colour}` });
    });
    lines.replaceChildren(...paths);
    showFigures();
  }

  function showFigures() {
    const { about, frame } = board.store.state;
    if (node.hidden || !samples.length || !frame || !pane.offsetParent) return;
    const now = BigInt(frame.generation);
    const [generation, counts] = samples.findLast(([at]) => BigInt(at) <= now) ?? samples[0];
    cursor.setAttribute("d", `M${x(generation)} 0V${HEIGHT}`);
    scale.textContent = tr("Cells in each state at generation {generation}", {
      generation: formatInteger(generation),
    });
    const rows = (about?.rule.design?.states ?? []).map(({ name, colour }, state) => {
      const swatch = element("span", { class: "swatch" });
      swatch.style.setProperty("--swatch", `#${colour}`);
      const count = element("span", { class: "figure" }, formatInteger(counts[state] ?? "0"));
      return element("li", {}, swatch, element("span", {}, name), " ", count);
    });
    legend.replaceChildren(...rows);
  }

  board.store.watch(["plot", "about"], drawLines);
  // A playing board's figures change with the plot, a few times a second, and so can be read.
  board.store.watch(["frame"], ({ playing }) => playing || showFigures());
  new ResizeObserver(drawLines).observe(pane);
  return node;
}

/** Removing a state renumbers the rest, so samples from before that are left out. @param {Plot["states"]} samples */
function sinceRenumbering(samples) {
  const start = samples.findLastIndex(
    ([, counts], at) => counts.length < samples[at - 1]?.[1].length,
  );
  return samples.slice(Math.max(start, 0));
}
