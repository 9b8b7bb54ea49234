// Petri's own challenges as cards, and how far this browser has come with them.

import { formatInteger } from "../core/format.js";
import { Problem } from "../core/protocol.js";
import { paragraph, tr } from "../core/sentences.js";
import { element, icon, svgElement } from "./dom.js";
import { withStorage } from "./storage.js";

/**
 * @import { Api } from "../client/api.js"
 * @import { ChallengeCard, ChallengeLevel, Result } from "../core/protocol.js"
 *
 * @typedef {{solved?: boolean, longest?: number}} Progress `longest` is the best lifespan so far
 */

/** A key for each challenge, so that tabs never overwrite each other. docs/storage.md has it. */
const KEY = "petri.challenge.";

/** @param {string} id @returns {Progress} */
export function progressOf(id) {
  /** @type {Progress} */
  let progress = {};
  withStorage((storage) => {
    const { solved, longest } = JSON.parse(storage.getItem(KEY + id) ?? "{}");
    progress = { solved: solved === true, ...(Number.isSafeInteger(longest) && { longest }) };
  });
  return progress;
}

/** @param {string} id @param {Result} result @param {boolean} isTimed whether lifespan is the goal */
export function recordProgress(id, { solved, lifespan }, isTimed) {
  const before = progressOf(id);
  const longest = isTimed ? Math.max(before.longest ?? 0, lifespan ?? 0) : undefined;
  const progress = { solved: solved || before.solved, longest };
  withStorage((storage) => storage.setItem(KEY + id, JSON.stringify(progress)));
}

/** Fills an element with the cards, each a link. @param {HTMLElement} list @param {Api} api */
export async function showChallenges(list, api) {
  try {
    const levels = await api.challenges();
    const all = levels.flatMap(({ challenges }) => challenges);
    const solved = all.filter(({ id }) => progressOf(id).solved).length;
    const tally = element(
      "label",
      { class: "challenge-tally" },
      element("span", {}, tr("{solved} of {total} solved", { solved, total: all.length })),
      element("progress", { value: String(solved), max: String(all.length) }),
    );
    list.replaceChildren(tally, ...levels.flatMap((level) => section(level, api)));
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    list.replaceChildren(
      element("p", {}, paragraph(tr("The challenges did not load."), problem.message)),
    );
  }
}

/** @param {ChallengeLevel} level @param {Api} api */
function section({ title, challenges }, api) {
  const cards = challenges.map((challenge) => element("li", {}, card(challenge, api)));
  return [element("h3", {}, title), element("ul", { class: "gallery challenges" }, ...cards)];
}

/** @param {ChallengeCard} challenge @param {Api} api */
function card(challenge, api) {
  const { id, title, ask } = challenge;
  const { solved, longest } = progressOf(id);
  return element(
    "a",
    { href: api.pageUrl(`?challenge=${id}`), "data-challenge": id },
    picture(challenge),
    element("strong", {}, title),
    element("small", {}, ask),
    longest
      ? element(
          "small",
          {},
          tr("Your longest: {generations}", { generations: formatInteger(String(longest)) }),
        )
      : "",
    solved ? element("span", { class: "solved-mark" }, icon("check"), tr("Solved")) : "",
  );
}

/** The area as a dashed box, and the start or else how many cells to draw. @param {ChallengeCard} challenge */
function picture({ alive, area: [left, top, right, bottom], cells }) {
  const xs = [left, right, ...alive.map(([x]) => x)];
  const ys = [top, bottom, ...alive.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) + 1 - x, Math.max(...ys) + 1 - y];
  const margin = Math.max(width, height) / 6;
  const viewBox = [x - margin, y - margin, width + 2 * margin, height + 2 * margin].join(" ");
  const squares = alive.map(([x, y]) => `M${x + 0.06} ${y + 0.06}h.88v.88h-.88z`);
  const start = alive.length
    ? svgElement("path", { d: squares.join("") })
    : svgElement(
        "text",
        { x: x + width / 2, y: y + height / 2, "font-size": height / 2.5 },
        `+${cells}`,
      );
  return svgElement(
    "svg",
    { class: "thumbnail", viewBox, "aria-hidden": "true" },
    svgElement("rect", { x: left, y: top, width: right + 1 - left, height: bottom + 1 - top }),
    start,
  );
}
