import { formatInteger, parseGeneration } from "../../core/format.js";
import { tr } from "../../core/sentences.js";
import { find, part, setText } from "../../ui/dom.js";

/** @import { Parts } from "../../editor/context.js" */

/** In pixels: a bold digit in the widest of the system fonts, and the gap and padding of both. */
const LETTER_WIDTH = 9.5;
const SPACING = 36;
const FEWEST_LETTERS = 7;

/**
 * The population on screen, and the generation in a field where typing another goes there.
 * @param {Parts<"root" | "board" | "notices">} parts
 */
export function mountCounters({ root, board, notices }) {
  const counters = find(root, ".counters", HTMLElement);
  const population = part(root, "population");
  const field = find(root, '[data-part="generation"]', HTMLInputElement);
  const fit = () => field.style.setProperty("--letters", String(field.value.length));
  /** The room for each number. A longer one goes into scientific form rather than be cut off. */
  let letters = FEWEST_LETTERS;

  /** @param {number} room */
  function showGeneration(room) {
    const { value } = field.dataset;
    field.value = value ? formatInteger(value, room) : "";
    fit();
  }

  function show() {
    const { value } = population.dataset;
    if (value) {
      setText(population, formatInteger(value, letters));
      population.title = formatInteger(value);
    }
    if (document.activeElement !== field) showGeneration(letters);
  }

  function measure() {
    // Nothing when the labels are above the numbers.
    const label = field.getBoundingClientRect().left - counters.getBoundingClientRect().left;
    const room = (counters.clientWidth - SPACING) / 2 - label;
    letters = Math.max(FEWEST_LETTERS, Math.floor(room / LETTER_WIDTH));
    show();
  }

  function go() {
    field.setAttribute("aria-invalid", "true");
    const generation = parseGeneration(field.value);
    field.blur();
    return board.seek(generation);
  }

  field.addEventListener("input", fit);
  field.addEventListener("focus", () => {
    showGeneration(Infinity);
    field.select();
  });
  field.addEventListener("blur", () => {
    field.removeAttribute("aria-invalid");
    showGeneration(letters);
  });
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") notices.attempt(go);
    if (key !== "Escape") return;
    field.blur();
    if (board.store.state.busy?.target) board.pause();
  });
  board.store.watch(["frame"], ({ frame }) => {
    if (!frame) return;
    const [was, had] = [field.dataset.value, population.dataset.value];
    if (was !== frame.generation) field.dataset.value = frame.generation;
    if (had !== frame.population) population.dataset.value = frame.population;
    if (was !== frame.generation || had !== frame.population) show();
  });
  board.store.watch(["offline"], ({ offline }) => {
    counters.classList.toggle("stale", offline);
    counters.title = offline ? tr("As of the last time that the server answered") : "";
  });
  new ResizeObserver(measure).observe(counters);
}
