import { LANGUAGE, tr } from "../../core/sentences.js";

/** The pace is compared over so many spans of the recent past. */
const SPANS = 3;
const SHORTEST_SPAN_SECONDS = 1;
const LONGEST_SPAN_SECONDS = 10;
/** How far the spans' paces may differ for an estimate to appear, and then for it to stay. */
const STEADY_RATIO = 1.5;
const UNSTEADY_RATIO = 2.5;
const DAY = 24 * 3600;
const YEAR = 365 * DAY;
/** @type {[string, number][]} */
const UNITS = [
  ["year", YEAR],
  ["day", DAY],
  ["hour", 3600],
  ["minute", 60],
];

/** Estimates the rest of one jump. HashLife can leap ahead, so it says nothing unless it is steady. */
export class TimeLeft {
  /** @type {{seconds: number, generation: bigint}[]} */
  #reports = [];
  #began = Number.POSITIVE_INFINITY;
  #isSteady = false;

  /**
   * Takes in a report, and returns the seconds left, or null.
   * @param {number} seconds on any clock
   * @param {bigint} generation
   * @param {bigint} target
   */
  update(seconds, generation, target) {
    this.#began = Math.min(this.#began, seconds);
    const kept = seconds - 2 * SPANS * LONGEST_SPAN_SECONDS;
    this.#reports = this.#reports.filter((report) => report.seconds > kept);
    this.#reports.push({ seconds, generation });
    const paces = this.#paces(seconds);
    const ratio = Math.max(...paces) / Math.min(...paces);
    this.#isSteady =
      paces.length === SPANS && ratio < (this.#isSteady ? UNSTEADY_RATIO : STEADY_RATIO);
    const pace = paces.reduce((sum, each) => sum + each, 0) / SPANS;
    return this.#isSteady ? Number(target - generation) / pace : null;
  }

  /** Generations a second in each span, the latest first. @param {number} now */
  #paces(now) {
    const share = (now - this.#began) / (2 * SPANS);
    const span = Math.min(Math.max(share, SHORTEST_SPAN_SECONDS), LONGEST_SPAN_SECONDS);
    const paces = [];
    let [end] = this.#reports.slice(-1);
    for (const start of [...this.#reports].reverse()) {
      if (paces.length < SPANS && end.seconds - start.seconds >= span) {
        paces.push(Number(end.generation - start.generation) / (end.seconds - start.seconds));
        end = start;
      }
    }
    return paces;
  }
}

/** A rough time left, in words. @param {number} seconds */
export function describeTimeLeft(seconds) {
  if (seconds > 100 * YEAR) return tr("over 100 years left");
  const [unit, size] = UNITS.find(([, size]) => seconds >= 1.5 * size) ?? ["second", 1];
  const count = seconds / size;
  const rounded = count < 20 ? Math.max(1, Math.round(count)) : 5 * Math.round(count / 5);
  const time = rounded.toLocaleString(LANGUAGE, { style: "unit", unit, unitDisplay: "long" });
  return tr("about {time} left", { time });
}
