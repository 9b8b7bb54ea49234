import { prefersStillness } from "../ui/motion.js";
import { showLink } from "../view/show-link.js";

/**
 * @import { Api } from "../client/api.js"
 * @import { Board } from "../client/board.js"
 * @import { Rule } from "../core/protocol.js"
 * @import { Stage } from "../view/stage.js"
 *
 * @typedef {Pick<Rule, "text" | "source">} RuleText
 * @typedef {{seed: string, symmetry: string, rule: RuleText}} SeededSoup one of Catagolue's
 */

/** The cells to have in view, since a soup soon spreads well beyond its square. */
const ROOM = { w: "96", h: "96" };

/** The query of a soup's link. @param {SeededSoup} soup */
export function soupQuery({ seed, symmetry, rule }) {
  const query = new URLSearchParams({ soup: seed, symmetry, rule: rule.text });
  return String(query).replaceAll("%2F", "/");
}

/**
 * Puts a soup on the board, and plays it.
 * @param {{api: Api, board: Board, stage: Stage}} parts
 * @param {SeededSoup} soup
 * @param {number | null} speed
 */
export async function watchSoup(parts, soup, speed = null) {
  const { source } = soup.rule;
  // Read as a pasted link, it can bring its rule file along.
  const [reading] = await parts.api.read(`?${soupQuery(soup)}`, "", source ? [source] : []);
  if (!reading.link) return;
  await showLink(parts, reading, { ...reading.link, ...ROOM, speed, play: !prefersStillness() });
}
