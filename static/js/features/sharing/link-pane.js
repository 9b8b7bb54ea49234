import { formatInteger } from "../../core/format.js";
import { copyText } from "../../ui/clipboard.js";
import { find, part } from "../../ui/dom.js";
import { Outcome } from "../../ui/outcome.js";
import { QrCode } from "../../ui/qr-code.js";
import { describeReach, embedCode } from "./addresses.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Credits } from "./credits.js"
 */

/**
 * Shows the board's link, and copies it in the forms that other places take.
 *
 * The link on show always says what the options say. Each link to a large board is a row in the
 * database, so while the options change there is none, until the user takes it.
 */
export class LinkPane {
  #parts;
  #credits;
  #dialog;
  #link;
  #embed;
  #fromStart;
  #outcome;
  #qrCode;
  /** The last request: its options as JSON, and the link's path unless that is yet to be stored. */
  #request = { options: "", path: Promise.resolve("") };

  /**
   * @param {HTMLDialogElement} dialog
   * @param {Parts<"api" | "board" | "stage" | "notices">} parts
   * @param {Credits} credits
   */
  constructor(dialog, parts, credits) {
    this.#parts = parts;
    this.#credits = credits;
    this.#dialog = dialog;
    this.#link = find(dialog, "#share-link", HTMLInputElement);
    this.#embed = find(dialog, "#share-embed", HTMLInputElement);
    this.#fromStart = find(dialog, "[value=start]", HTMLInputElement);
    this.#outcome = new Outcome(dialog);
    this.#qrCode = new QrCode(part(dialog, "qr-code"), parts.api);

    for (const type of ["input", "change"]) {
      part(dialog, "options").addEventListener(type, () => this.#followOptions());
    }
    for (const field of [this.#link, this.#embed]) {
      field.addEventListener("focus", () => field.value || this.#takeByHand(field));
    }
    this.#copies("copy-link", "The link", async () => this.#site + (await this.#take()));
    this.#copies("copy-embed", "The embed code", async () =>
      embedCode(this.#site, await this.#take()),
    );
    this.#copies("copy-forum", "The pattern", () => this.#forumPost());
    const send = part(dialog, "send");
    send.hidden = !navigator.share;
    send.addEventListener("click", () => this.#outcome.attempt(() => this.#send()));
    parts.board.store.watch(["frame"], () => dialog.open && this.#describeStart());
  }

  /** Makes the link to the board as it is now. */
  async refresh() {
    await this.#ask({ store: true });
    this.#describeStart();
  }

  selectLink() {
    this.#link.focus();
    selectFromStart(this.#link);
  }

  get #excerpt() {
    return { ...this.#credits.excerpt, start: this.#fromStart.checked };
  }

  get #site() {
    return this.#link.dataset.lanUrl || this.#parts.api.url("");
  }

  #describeStart() {
    const start = this.#parts.board.store.state.frame?.start ?? "0";
    part(this.#dialog, "start").textContent = formatInteger(start);
  }

  #followOptions() {
    if (JSON.stringify(this.#excerpt) === this.#request.options) return;
    this.#outcome.attempt(() => this.#ask({ store: false }));
  }

  /** The path of a link that works, stored now if it must be. @returns {Promise<string>} */
  async #take() {
    const request = this.#request;
    const path = await request.path.catch(() => "");
    if (request !== this.#request) return this.#take();
    return path || this.#ask({ store: true });
  }

  /** @param {HTMLInputElement} field */
  #takeByHand(field) {
    this.#outcome.attempt(async () => {
      await this.#take();
      if (document.activeElement === field) selectFromStart(field);
    });
  }

  /** Takes the old link away, and shows the new one when it comes. @param {{store: boolean}} how */
  async #ask({ store }) {
    const { board, stage } = this.#parts;
    const answer = board.ask({
      type: "share",
      ...stage.camera.sharedView,
      ...this.#excerpt,
      speed: board.store.state.speed,
      play: board.wantsToPlay,
      store,
    });
    const request = {
      options: JSON.stringify(this.#excerpt),
      path: answer.then(({ path }) => path ?? ""),
    };
    this.#request = request;
    this.#show("");
    if (store) this.#link.placeholder = "Making the link…";
    let path = "";
    try {
      path = await request.path;
      return path;
    } finally {
      if (request === this.#request) {
        this.#show(path);
        this.#link.placeholder = path ? "" : "Press Copy for the new link";
      }
    }
  }

  /** @param {string} path empty while there is no link */
  #show(path) {
    const site = this.#site;
    this.#link.value = path && site + path;
    this.#embed.value = path && embedCode(site, path);
    this.#qrCode.show(this.#link.value);
    if (!path) return;
    const onLan = Boolean(this.#link.dataset.lanUrl);
    part(this.#dialog, "reach").textContent = describeReach(site, path, onLan);
  }

  /** Hands the link to the system's share sheet. */
  async #send() {
    const url = this.#site + (await this.#take());
    await navigator.share({ title: this.#excerpt.name || "Petri", url }).catch(({ name }) => {
      // Closing the sheet is an AbortError.
      if (name !== "AbortError")
        this.#outcome.warn("The browser did not let Petri send it. Use Copy.");
    });
  }

  async #forumPost() {
    const { text } = await this.#parts.board.ask({ type: "write", ...this.#excerpt });
    return `[code]\n${text}[/code]`;
  }

  /** @param {string} button @param {string} what @param {() => Promise<string>} text */
  #copies(button, what, text) {
    part(this.#dialog, button).addEventListener("click", () =>
      this.#outcome.attempt(async () => {
        this.#outcome.say("Copying…");
        if (await copyText(text())) this.#outcome.say(`${what} is on the clipboard.`);
        else this.#outcome.warn("The browser did not let Petri copy.");
      }),
    );
  }
}

/** @param {HTMLInputElement} field */
function selectFromStart(field) {
  field.setSelectionRange(0, field.value.length, "backward");
  field.scrollLeft = 0;
}
