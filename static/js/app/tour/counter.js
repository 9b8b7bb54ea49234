import { boxOf, sizeOf } from "../../core/box.js";
import { formatNumber, halfWidth } from "../../core/format.js";
import { Problem } from "../../core/protocol.js";
import { tr, trParts, trPlural } from "../../core/sentences.js";
import { element, find, part } from "../../ui/dom.js";

/**
 * @import { Api } from "../../client/api.js"
 * @import { Figure } from "./figure.js"
 */

const MOST_BARS = 9;
/**
 * The board shows so many cells beyond the matrix, or a quarter of a cell a tick if that is more.
 */
const LEAST_MARGIN = 3;
const MOST_MARGIN = 60;

/**
 * The form that counts a matrix's cells tick by tick, and puts the matrix on a board.
 * @param {HTMLFormElement} form
 * @param {Api} api
 * @param {Figure} figure
 */
export function mountCounter(form, api, figure) {
  const matrix = find(form, "textarea", HTMLTextAreaElement);
  const ticks = find(form, "input", HTMLInputElement);
  let asked = 0;

  async function count() {
    const mine = ++asked;
    const answer = await api
      .count(halfWidth(matrix.value), halfWidth(ticks.value))
      .catch((error) => {
        if (!(error instanceof Problem)) throw error;
        return { problem: error.message };
      });
    if (mine !== asked) return;
    part(form, "problem").textContent = answer.problem;
    part(form, "answer").hidden = answer.problem !== null;
    if (answer.problem === null) show(answer.populations, answer.text);
  }

  /** @param {number[]} populations @param {string} text */
  function show(populations, text) {
    const last = populations.length - 1;
    ticks.value = String(last);
    part(form, "total").replaceChildren(
      ...trParts("{count} alive after {ticks}", {
        count: element("strong", {}, formatNumber(populations[last])),
        ticks: trPlural("{n:,} tick", "{n:,} ticks", last),
      }),
    );
    part(form, "sequence").textContent = populations.join(", ");

    /** @param {number} tick */
    const showTick = (tick) =>
      figure.show(async () => {
        const [pattern] = await api.read(text, "");
        const margin = Math.max(LEAST_MARGIN, Math.min(last / 4, MOST_MARGIN));
        const sides = pattern.bounds ? Object.values(sizeOf(boxOf(pattern.bounds))) : [1, 1];
        const span = sides.map((side) => Number(side) + 2 * margin);
        return { pattern, span, generation: String(tick), speed: last > 30 ? 30 : 2 };
      });
    part(form, "bars").replaceChildren(...bars(populations, showTick));
    showTick(0);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    count();
  });
  count();
}

/**
 * A button for each tick, or for evenly spread ones if there are many.
 * @param {number[]} populations
 * @param {(tick: number) => void} pick
 */
function bars(populations, pick) {
  const length = Math.min(populations.length, MOST_BARS);
  const gap = (populations.length - 1) / (length - 1 || 1);
  const ticks = Array.from({ length }, (_, at) => Math.round(at * gap));
  const highest = Math.max(1, ...ticks.map((tick) => populations[tick]));
  return ticks.map((tick) => {
    const bar = element(
      "button",
      {
        type: "button",
        "aria-label": tr("{count} at tick {tick}", { count: populations[tick], tick }),
      },
      element("b", {}, String(populations[tick])),
      element("i"),
      element("small", {}, String(tick)),
    );
    bar.style.setProperty("--share", String(populations[tick] / highest));
    bar.addEventListener("click", () => pick(tick));
    return bar;
  });
}
