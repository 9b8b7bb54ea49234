import { formatInteger } from "../../core/format.js";
import { tr } from "../../core/sentences.js";
import { find, part } from "../../ui/dom.js";
import { LinkField } from "../../ui/link-field.js";
import { Outcome } from "../../ui/outcome.js";
import { QrCode } from "../../ui/qr-code.js";
import { describeReach, embedCode } from "./addresses.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Credits } from "./credits.js"
 */

/** Shows the board's link, and copies it in the forms that other places take. */
export class LinkPane {
  #parts;
  #credits;
  #dialog;
  #field;
  #link;
  #embed;
  #fromStart;
  #outcome;
  #qrCode;
  /** Those of the last link that was asked for, as JSON. */
  #options = "";

  /**
   * @param {HTMLDialogElement} dialog
   * @param {Parts<"api" | "board" | "stage" | "notices">} parts
   * @param {Credits} credits
   */
  constructor(dialog, parts, credits) {
    this.#parts = parts;
    this.#credits = credits;
    this.#dialog = dialog;
    this.#field = find(dialog, "#share-link", HTMLInputElement);
    this.#embed = find(dialog, "#share-embed", HTMLInputElement);
    this.#fromStart = find(dialog, "[value=start]", HTMLInputElement);
    this.#outcome = new Outcome(dialog);
    this.#qrCode = new QrCode(part(dialog, "qr-code"), parts.api);
    const link = new LinkField(
      this.#field,
      { api: parts.api, outcome: this.#outcome },
      (store) => this.#make(store),
      (path) => this.#show(path),
    );
    this.#link = link;

    for (const type of ["input", "change"]) {
      part(dialog, "options").addEventListener(type, () => this.#followOptions());
    }
    link.fillsOnFocus(this.#embed);
    link.copiesBy(part(dialog, "copy-link"));
    link.copiesBy(part(dialog, "copy-embed"), tr("The embed code is on the clipboard."), async () =>
      embedCode(link.site, await link.take()),
    );
    link.copiesBy(part(dialog, "copy-forum"), tr("The pattern is on the clipboard."), () =>
      this.#forumPost(),
    );
    const send = part(dialog, "send");
    send.hidden = !navigator.share;
    send.addEventListener("click", () => this.#outcome.attempt(() => this.#send()));
    parts.board.store.watch(["frame"], () => dialog.open && this.#describeStart());
  }

  /** Makes the link to the board as it is now. */
  async refresh() {
    await this.#link.refresh({ store: true });
    this.#describeStart();
  }

  selectLink() {
    this.#link.select();
  }

  get #excerpt() {
    return { ...this.#credits.excerpt, start: this.#fromStart.checked };
  }

  #describeStart() {
    const start = this.#parts.board.store.state.frame?.start ?? "0";
    part(this.#dialog, "start").textContent = formatInteger(start);
  }

  #followOptions() {
    if (JSON.stringify(this.#excerpt) === this.#options) return;
    this.#outcome.attempt(() => this.#link.refresh({ store: false }));
  }

  /** @param {boolean} store */
  async #make(store) {
    const { board, stage } = this.#parts;
    this.#options = JSON.stringify(this.#excerpt);
    const { path } = await board.ask({
      type: "share",
      ...stage.camera.sharedView,
      ...this.#excerpt,
      speed: board.store.state.speed,
      play: board.wantsToPlay,
      store,
    });
    return path ?? "";
  }

  /** @param {string} path empty while there is no link */
  #show(path) {
    const { site } = this.#link;
    this.#embed.value = path && embedCode(site, path);
    this.#qrCode.show(this.#field.value);
    if (!path) return;
    const onLan = Boolean(this.#field.dataset.lanUrl);
    part(this.#dialog, "reach").textContent = describeReach(site, path, onLan);
  }

  /** Hands the link to the system's share sheet. */
  async #send() {
    const url = this.#link.site + (await this.#link.take());
    await navigator.share({ title: this.#excerpt.name || "Petri", url }).catch(({ name }) => {
      // Closing the sheet is an AbortError.
      if (name !== "AbortError")
        this.#outcome.warn(tr("The browser did not let Petri send it. Use Copy."));
    });
  }

  async #forumPost() {
    const { text } = await this.#parts.board.ask({ type: "write", ...this.#excerpt });
    return `[code]\n${text}[/code]`;
  }
}
