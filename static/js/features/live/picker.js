import { Problem } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { together } from "../../core/store.js";
import { dialogNamed } from "../../ui/dialog.js";
import { element, find, listen, part } from "../../ui/dom.js";
import { entry } from "../../ui/entry.js";
import { Outcome } from "../../ui/outcome.js";

/**
 * @import { LiveRoom } from "../../client/room.js"
 * @import { ChallengeCard } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 */

/** The host's ways to send a challenge: one of Petri's own, a link, or one made in the share dialog. */
export class ChallengePicker {
  #api;
  #room;
  #sent;
  #dialog;
  #share;
  #outcome;

  /**
   * @param {Parts<"root" | "api">} parts
   * @param {LiveRoom} room
   * @param {() => void} sent
   */
  constructor({ root, api }, room, sent) {
    const dialog = dialogNamed(root, "send-challenge");
    const share = find(root, 'dialog[data-part="share"]', HTMLDialogElement);
    const sendMade = part(share, "send-made");
    const typed = find(dialog, "input", HTMLInputElement);
    this.#api = api;
    this.#room = room;
    this.#sent = sent;
    this.#dialog = dialog;
    this.#share = share;
    this.#outcome = new Outcome(dialog);
    this.cleanUp = together(
      listen(part(dialog, "challenge-form"), "submit", (event) => {
        event.preventDefault();
        this.#outcome.attempt(() => this.#send(typed.value, dialog));
      }),
      room.store.watch(["isHost"], ({ isHost }) => {
        sendMade.hidden = !isHost;
      }),
      () => {
        sendMade.hidden = true;
      },
    );
  }

  open() {
    this.#dialog.showModal();
    return this.#outcome.attempt(async () => {
      const levels = await this.#api.challenges();
      const sections = levels.flatMap(({ title, challenges }) => [
        element("h3", {}, title),
        element("ul", { class: "entries" }, ...challenges.map((card) => this.#row(card))),
      ]);
      part(this.#dialog, "own-challenges").replaceChildren(...sections);
    });
  }

  /** Sends the one whose link is in the share dialog. */
  sendMade() {
    const { value } = find(this.#share, '[data-part="challenge-link"]', HTMLInputElement);
    return this.#send(value, this.#share);
  }

  /** @param {ChallengeCard} card */
  #row({ id, title, ask }) {
    const link = `?${new URLSearchParams({ challenge: id })}`;
    return entry({ name: title, line: ask }, () =>
      this.#outcome.attempt(() => this.#send(link, this.#dialog)),
    );
  }

  /** @param {string} link @param {HTMLDialogElement} dialog the one that it was chosen in */
  async #send(link, dialog) {
    const site = this.#api.url("");
    const query = URL.canParse(link.trim(), site)
      ? this.#api.linkQuery(new URL(link.trim(), site))
      : "";
    if (!query || !(await this.#api.link(query)).challenge)
      throw new Problem(
        tr("That is not the link of a question or a challenge. Make one under Share."),
      );
    await this.#room.setChallenge(query);
    dialog.close();
    this.#sent();
  }
}
