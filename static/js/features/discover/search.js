// A search is a series of requests, each for the next soups. The server keeps nothing between
// them, so a search ends when the page stops asking, and can go on after the server restarts.

import { MAX_KNOWN_FINDS, Problem } from "../../core/protocol.js";
import { Store } from "../../core/store.js";
import { Tally } from "./tally.js";

/**
 * @import { Api } from "../../client/api.js"
 * @import { RuleText } from "../../editor/seeded-soup.js"
 *
 * @typedef {object} SearchState
 * @property {boolean} wanted whether it should be running
 * @property {number} soups
 * @property {number | null} rate soups a second, once that is known
 * @property {string} problem why it stopped by itself, if it did
 * @property {number | null} minutes an hour that the server searches for an address, if limited
 */

const ROOT_LETTERS = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const ROOT_LENGTH = 12;
/** The rate is taken over so many answers. */
const ANSWERS_TIMED = 6;

export class Search {
  tally = new Tally();
  root = newRoot();
  /** @type {Store<SearchState>} */
  store = new Store(
    /** @type {SearchState} */ ({
      wanted: false,
      soups: 0,
      rate: null,
      problem: "",
      minutes: null,
    }),
  );
  #api;
  /** Of the latest run. */
  #stopper = new AbortController();

  /** @param {Pick<Api, "discover">} api @param {RuleText} rule @param {string} symmetry */
  constructor(api, rule, symmetry) {
    this.#api = api;
    this.rule = rule;
    this.symmetry = symmetry;
  }

  /** @param {number} number */
  soup(number) {
    return { seed: `${this.root}${number}`, symmetry: this.symmetry, rule: this.rule };
  }

  /** Starts, or goes on. It returns when the search has stopped. */
  async run() {
    if (this.store.state.wanted) return;
    this.#stopper = new AbortController();
    const { signal } = this.#stopper;
    this.store.set({ wanted: true, problem: "" });
    try {
      await this.#askUntil(signal);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (!signal.aborted) this.store.set({ wanted: false, problem: problem.message });
    }
  }

  /** It withdraws its request, or the next rule's would have to wait behind that. */
  stop() {
    this.#stopper.abort();
    this.store.set({ wanted: false, rate: null });
  }

  /** @param {AbortSignal} signal */
  async #askUntil(signal) {
    const { tally, store } = this;
    /** @type {{time: number, soups: number}[]} */
    let marks = [];
    while (!signal.aborted) {
      const request = {
        rule: this.rule.text,
        source: this.rule.source,
        symmetry: this.symmetry,
        root: this.root,
        first: tally.soups,
        known: tally.commonest(MAX_KNOWN_FINDS),
      };
      const answer = await this.#api.discover(request, signal);
      // Once stopped, the figures stay as the user saw them.
      if (signal.aborted) return;
      tally.add(answer);
      const now = { time: performance.now(), soups: tally.soups };
      const [then] = marks;
      marks = [...marks, now].slice(-ANSWERS_TIMED);
      const rate = then ? (1000 * (now.soups - then.soups)) / (now.time - then.time) : null;
      store.set({ soups: tally.soups, rate, minutes: answer.minutes_an_hour ?? null });
      if (answer.problem) throw new Problem(answer.problem);
    }
  }
}

/** A root of the kind that Catagolue's have. */
function newRoot() {
  const bytes = crypto.getRandomValues(new Uint8Array(ROOT_LENGTH));
  return `k_${Array.from(bytes, (byte) => ROOT_LETTERS[byte % ROOT_LETTERS.length]).join("")}`;
}
