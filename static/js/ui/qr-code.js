import { Problem } from "../core/protocol.js";
import { find } from "./dom.js";

/** @import { Api } from "../client/api.js" */

/** The clear border that a scanner needs, in the code's own squares. */
const QUIET_ZONE = 4;

/** A link as a QR code. Pressed, it fills the window, for a classroom or for a long link. */
export class QrCode {
  #api;
  #button;
  #text = "";
  #isFetching = false;

  /** @param {HTMLElement} button @param {Api} api */
  constructor(button, api) {
    this.#api = api;
    this.#button = button;
    button.addEventListener("click", () => {
      button.ariaPressed = String(button.ariaPressed !== "true");
    });
  }

  /** @param {string} text empty for no code */
  async show(text) {
    this.#text = text;
    this.#button.classList.add("empty");
    this.#button.ariaPressed = "false";
    // Typing a name changes the link at every key, and one request at a time is enough.
    if (!text || this.#isFetching) return;
    this.#isFetching = true;
    try {
      const { rows } = await this.#api.qrCode(text);
      if (text === this.#text) this.#draw(rows);
    } catch (error) {
      // The link beside it still works.
      if (!(error instanceof Problem)) throw error;
    } finally {
      this.#isFetching = false;
    }
    if (text !== this.#text) this.show(this.#text);
  }

  /** @param {string[]} rows */
  #draw(rows) {
    const bars = rows.flatMap((row, y) =>
      [...row.matchAll(/1+/g)].map(
        ({ 0: run, index }) => `M${index} ${y}h${run.length}v1H${index}z`,
      ),
    );
    const side = rows.length + 2 * QUIET_ZONE;
    const picture = find(this.#button, "svg", SVGSVGElement);
    picture.setAttribute("viewBox", `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`);
    find(picture, "path", SVGPathElement).setAttribute("d", bars.join(""));
    this.#button.classList.remove("empty");
  }
}
