import { tr } from "../core/sentences.js";
import { copyText } from "./clipboard.js";

/**
 * @import { Api } from "../client/api.js"
 * @import { Outcome } from "./outcome.js"
 */

/**
 * A field with a link that always says what some options say. Each link to a large board is a row
 * in the database, so while the options change there is none, until the user takes it.
 */
export class LinkField {
  #api;
  #field;
  #outcome;
  #make;
  #shown;
  /** The last link's path, which is empty if that is yet to be stored. */
  #path = Promise.resolve("");

  /**
   * @param {HTMLInputElement} field
   * @param {{api: Api, outcome: Outcome}} parts
   * @param {(store: boolean) => Promise<string>} make gives the path for the present options
   * @param {(path: string) => unknown} shown hears each path, which is empty while there is none
   */
  constructor(field, { api, outcome }, make, shown) {
    this.#api = api;
    this.#field = field;
    this.#outcome = outcome;
    this.#make = make;
    this.#shown = shown;
    this.fillsOnFocus(field);
  }

  get site() {
    return this.#field.dataset.lanUrl || this.#api.url("");
  }

  /** Takes the old link away, and shows the new one when it comes. @param {{store: boolean}} how */
  async refresh({ store }) {
    const request = this.#make(store);
    this.#path = request;
    this.#show("");
    if (store) this.#field.placeholder = tr("Making the link…");
    let path = "";
    try {
      path = await request;
      return path;
    } finally {
      if (request === this.#path) {
        this.#show(path);
        this.#field.placeholder = path ? "" : tr("Press Copy for the new link");
      }
    }
  }

  /** The path of a link that works, stored now if it must be. @returns {Promise<string>} */
  async take() {
    const request = this.#path;
    const path = await request.catch(() => "");
    if (request !== this.#path) return this.take();
    return path || this.refresh({ store: true });
  }

  select() {
    this.#field.focus();
    selectFromStart(this.#field);
  }

  /** Has a click in an empty field take the link. @param {HTMLInputElement} field */
  fillsOnFocus(field) {
    const fill = async () => {
      await this.take();
      if (document.activeElement === field) selectFromStart(field);
    };
    field.addEventListener("focus", () => field.value || this.#outcome.attempt(fill));
  }

  /**
   * Has a button copy the link, or some other text.
   * @param {HTMLElement} button
   * @param {string} done what to say afterwards
   * @param {() => Promise<string>} text
   */
  copiesBy(
    button,
    done = tr("The link is on the clipboard."),
    text = async () => this.site + (await this.take()),
  ) {
    button.addEventListener("click", () =>
      this.#outcome.attempt(async () => {
        this.#outcome.say(tr("Copying…"));
        if (await copyText(text())) this.#outcome.say(done);
        else this.#outcome.warn(tr("The browser did not let Petri copy."));
      }),
    );
  }

  /** @param {string} path */
  #show(path) {
    this.#field.value = path && this.site + path;
    this.#shown(path);
  }
}

/** @param {HTMLInputElement} field */
function selectFromStart(field) {
  field.setSelectionRange(0, field.value.length, "backward");
  field.scrollLeft = 0;
}
