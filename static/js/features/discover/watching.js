// Putting a find or its soup on the board.

import { Problem } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { Store } from "../../core/store.js";
import { soupQuery, watchSoup } from "../../editor/seeded-soup.js";
import { copyText } from "../../ui/clipboard.js";
import { prefersStillness } from "../../ui/motion.js";
import { showLink } from "../../view/show-link.js";

/**
 * @import { DiscoverParts } from "./pane.js"
 * @import { Row } from "./rows.js"
 * @import { Search } from "./search.js"
 */

/** In generations a second. At the usual speed a soup would take a minute to settle. */
const SOUP_SPEED = 60;
const PLAIN_OPENING = { generation: null, x: null, y: null, zoom: null, speed: null };

export class Watching {
  /** The key of the row whose find or soup is on the board. */
  store = new Store({ key: /** @type {string | null} */ (null) });
  #parts;
  /** How many finds are on their way to the board. */
  #opening = 0;
  #withdrawNote = () => {};

  /** @param {DiscoverParts} parts */
  constructor(parts) {
    this.#parts = parts;
    parts.board.replaced.listen(() => {
      this.#withdrawNote();
      if (!this.#opening) this.store.set({ key: null });
    });
  }

  /** Plays a find by itself. @param {Search} search @param {Row} row */
  open(search, row) {
    const { actions, api, layout } = this.#parts;
    const { source } = search.rule;
    return this.#show(row, async () => {
      const [reading] = await api.read(row.text ?? "", "", source ? [source] : []);
      await showLink(this.#parts, reading, { ...PLAIN_OPENING, play: !prefersStillness() });
      if (row.nature === "spaceship" && !actions.get("follow").pressed?.()) actions.run("follow");
      if (layout.state.phone) this.#tell(row.name);
    });
  }

  /** Plays the soup that a row came of. @param {Search} search @param {Row} row */
  trace(search, row) {
    const soup = search.soup(row.soup);
    return this.#show(row, async () => {
      await watchSoup(this.#parts, soup, SOUP_SPEED);
      // A rule file does not fit in a short link. Share stores it.
      this.#tell(row.story, soup.rule.source ? null : () => this.#copyLink(search, row));
    });
  }

  /** Copies a find, or if it has no cells of its own, its soup. @param {Search} search @param {Row} row */
  copy(search, row) {
    const { api, notices } = this.#parts;
    const { source } = search.rule;
    const readSoup = async () => {
      const query = soupQuery(search.soup(row.soup));
      return (await api.read(`?${query}`, "", source ? [source] : []))[0].text;
    };
    return notices.attempt(() =>
      row.text
        ? this.#copy(row.text, tr("Copied as RLE: {name}.", { name: row.name }))
        : this.#copy(readSoup(), tr("Copied its soup as RLE.")),
    );
  }

  /** @param {Search} search @param {Row} row */
  #copyLink(search, row) {
    const { api, root } = this.#parts;
    const site = root.querySelector("[data-lan-url]")?.getAttribute("data-lan-url") || api.url("");
    const link = `${site}?${soupQuery(search.soup(row.soup))}`;
    return this.#copy(link, tr("The soup's link is on the clipboard."));
  }

  /** @param {string | Promise<string>} text @param {string} success */
  async #copy(text, success) {
    if (!(await copyText(text))) throw new Problem(tr("The browser did not allow that copy."));
    this.#parts.notices.noteBriefly(success);
  }

  /** @param {Row} row @param {() => Promise<void>} open */
  async #show({ key }, open) {
    this.#opening += 1;
    this.store.set({ key });
    const worked = await this.#parts.notices.attempt(open);
    this.#opening -= 1;
    if (!worked && !this.#opening) this.store.set({ key: null });
  }

  /** @param {string} message @param {(() => unknown) | null} copyLink */
  #tell(message, copyLink = null) {
    const { layout, notices } = this.#parts;
    // On a phone the list has made way for the board.
    if (layout.state.phone) {
      notices.note(message);
      const goBack = () => layout.set({ tab: "rule", panelOpen: true });
      this.#withdrawNote = notices.addButton(tr("More finds"), goBack);
    } else if (copyLink) {
      this.#withdrawNote = notices.offer(message, tr("Copy its link"), copyLink);
    } else notices.noteBriefly(message);
  }
}
