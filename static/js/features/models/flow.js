import { pixelAt } from "../../core/bytes.js";
import { tr, trContext } from "../../core/sentences.js";
import { element, svgElement } from "../../ui/dom.js";

/**
 * @import { FlowCurves, Frame, Grid } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 */

const [WIDTH, HEIGHT] = [294, 158];
const [LEFT, RIGHT, TOP, BOTTOM] = [28, 286, 20, 126];

/**
 * Flow against density under the board's rule, and where the board is on it.
 * @param {Parts<"api" | "board">} parts
 */
export function flowPlot({ api, board }) {
  const curves = svgElement("g", {});
  const level = svgElement("path", { class: "level" });
  const dot = svgElement("circle", { class: "now", r: 5 });
  const plot = svgElement(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": tr("Plot of the flow") },
    curves,
    level,
    dot,
  );
  const exactKey = element("span", { class: "exact" }, trContext("a curve", "exact"));
  const keys = element(
    "small",
    { class: "keys" },
    element("span", {}, trContext("a curve", "measured")),
    exactKey,
  );
  keys.append(element("span", { class: "now" }, tr("this road")));
  const words = element("small", { "data-testid": "flow" });
  const figure = element("div", { class: "flow" }, plot, keys, words);
  /** @type {FlowCurves | null} */
  let known = null;
  let [asked, problem, ceiling] = ["", "", 1];

  /** @param {number} density */
  const xOf = (density) => LEFT + density * (RIGHT - LEFT);
  /** @param {number} flow */
  const yOf = (flow) => BOTTOM - Math.min(flow / ceiling, 1) * (BOTTOM - TOP);

  /** @param {FlowCurves} found */
  function draw({ measured, exact }) {
    const peak = Math.max(...measured.map(([, flow]) => flow));
    ceiling = Math.min(1, Math.ceil(peak * 5 + 0.5) / 5);
    /** @param {string} text @param {number} x @param {number} y */
    const label = (text, x, y, anchor = "middle") =>
      svgElement("text", { x, y, "text-anchor": anchor }, text);
    const line = (exact ?? measured).map(([density, flow]) => `${xOf(density)} ${yOf(flow)}`);
    exactKey.hidden = !exact;
    curves.replaceChildren(
      svgElement("path", { class: "axes", d: `M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}` }),
      ...[0, 0.25, 0.5, 0.75, 1].map((at) => label(String(at), xOf(at), BOTTOM + 14)),
      ...[0, ceiling / 2, ceiling].map((at) => label(at.toFixed(1), LEFT - 6, yOf(at) + 4, "end")),
      label(tr("Flow: cars past a point each generation"), 0, 10, "start"),
      label(tr("Density: cars a cell"), xOf(0.5), HEIGHT - 3),
      svgElement("path", { class: exact ? "exact" : "joined", d: `M${line.join("L")}` }),
      ...measured.map(([density, flow]) =>
        svgElement("circle", { cx: xOf(density), cy: yOf(flow), r: 2 }),
      ),
    );
  }

  /** Asks for the curves only while they can be seen, as they take the server a moment. */
  async function ask() {
    const rule = board.store.state.about?.rule;
    figure.hidden = !rule?.is_road;
    if (!rule?.is_road || rule.text === asked || !figure.offsetParent) return;
    [asked, known, problem] = [rule.text, null, ""];
    mark();
    const answer = await api.flow(rule.text).catch((error) => String(error.message));
    if (asked !== rule.text) return;
    if (typeof answer === "string") [asked, problem] = ["", answer];
    else {
      known = answer;
      draw(answer);
    }
    mark();
  }

  function mark() {
    const { about, frame } = board.store.state;
    if (figure.hidden || !about?.rule.grid || !frame) return;
    figure.classList.toggle("stale", !known);
    const density = Number(frame.population) / about.rule.grid.width;
    const flow = known && flowIn(frame, about.rule.grid, known.has_speeds);
    level.setAttribute("d", `M${xOf(density)} ${TOP}V${BOTTOM}`);
    dot.setAttribute("transform", `translate(${xOf(density)} ${yOf(flow ?? 0)})`);
    dot.style.display = flow === null ? "none" : "";
    words.textContent = known ? describeNow(density, flow) : problem || tr("Measuring…");
  }

  board.store.watch(["about", "offline"], ask);
  board.store.watch(["frame"], mark);
  new ResizeObserver(ask).observe(figure);
  return figure;
}

/**
 * The present row's flow, or null if the frame lacks some of its cells.
 * @param {Frame} frame
 * @param {Grid} ring
 * @param {boolean} hasSpeeds whether a state is a speed plus 1; if not, a car with room moves by 1
 */
function flowIn({ left, top, width, height, scale, planes }, ring, hasSpeeds) {
  const [x, y] = [Number(ring.bounds[0]) - Number(left), -Number(top)];
  if (scale || x < 0 || x + ring.width > width || y < 0 || y >= height) return null;
  /** @param {number} at */
  const cell = (at) => pixelAt(planes.cells, y * width + x + (at % ring.width));
  let moved = 0;
  for (let at = 0; at < ring.width; at++) {
    if (cell(at)) moved += hasSpeeds ? cell(at) - 1 : Number(!cell(at + 1));
  }
  return moved / ring.width;
}

/** @param {number} density @param {number | null} flow */
function describeNow(density, flow) {
  const values = { density: density.toFixed(2), flow: flow?.toFixed(2) ?? "" };
  return flow === null
    ? tr("Now: density {density}. Its flow shows when all of it is in view.", values)
    : tr("Now: density {density}, flow {flow}.", values);
}
