import { linkToChallenge } from "../../client/links.js";
import { dialogNamed } from "../../ui/dialog.js";
import { find, part } from "../../ui/dom.js";
import { LinkField } from "../../ui/link-field.js";
import { Outcome } from "../../ui/outcome.js";
import { QrCode } from "../../ui/qr-code.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { CellStates } from "./attempt.js"
 */

/** The dialog with the link that carries a solution. */
export class HandIn {
  #dialog;
  #link;
  /** @type {CellStates} */
  #answer = [];

  /** @param {Parts<"root" | "api" | "board" | "stage">} parts */
  constructor({ root, api, board, stage }) {
    this.#dialog = dialogNamed(root, "hand-in");
    const outcome = new Outcome(this.#dialog);
    const field = find(this.#dialog, "[data-part=hand-in-link]", HTMLInputElement);
    const name = find(this.#dialog, "[name=by]", HTMLInputElement);
    const qrCode = new QrCode(part(this.#dialog, "hand-in-qr-code"), api);
    /** @param {boolean} store */
    const make = (store) =>
      linkToChallenge(
        board,
        stage.camera.place,
        { answer: this.#answer, by: name.value.trim() },
        store,
      );
    this.#link = new LinkField(field, { api, outcome }, make, () => qrCode.show(field.value));
    this.#link.copiesBy(part(this.#dialog, "copy-hand-in"));
    name.addEventListener("input", () =>
      outcome.attempt(() => this.#link.refresh({ store: false })),
    );
    this.#dialog.addEventListener("close", () => outcome.say(""));
  }

  /** @param {CellStates} answer */
  async open(answer) {
    this.#answer = answer;
    await this.#link.refresh({ store: true });
    this.#dialog.showModal();
  }
}
