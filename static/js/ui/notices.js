import { Problem } from "../core/protocol.js";
import { paragraph } from "../core/sentences.js";
import { button, part } from "./dom.js";

const BRIEF_MS = 8000;

/** The messages over the board: one error, and one note about what was loaded. */
export class Notices {
  #error;
  #note;
  /** The note's button, if it has one. @type {HTMLElement | null} */
  #offer = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#error = part(root, "error");
    this.#note = part(root, "note");
    part(root, "dismiss-error").addEventListener("click", () => this.error(""));
    part(root, "dismiss-note").addEventListener("click", () => this.note(""));
    for (const line of root.querySelectorAll(".notice > p")) markSilence(line);
  }

  /** @param {string} message empty for none */
  error(message) {
    this.#error.textContent = message;
  }

  /** @param {string} message empty for none */
  note(message) {
    clearTimeout(this.#timer);
    this.#offer?.remove();
    this.#note.textContent = message;
  }

  /** A note that goes away by itself. @param {string} message */
  noteBriefly(message) {
    this.note(message);
    this.#timer = setTimeout(() => this.note(""), BRIEF_MS);
  }

  /**
   * A brief note with a button. Returns what withdraws it, if it is still there.
   * @param {string} message
   * @param {string} label
   * @param {() => unknown} work
   */
  offer(message, label, work) {
    this.noteBriefly(message);
    return this.addButton(label, work);
  }

  /**
   * Gives the note that is showing a button. Returns what withdraws both, if they are still there.
   * @param {string} label
   * @param {() => unknown} work
   */
  addButton(label, work) {
    const accept = () => {
      this.note("");
      this.attempt(work);
    };
    const offer = button({ class: "button" }, accept, label);
    this.#offer = offer;
    this.#note.after(offer);
    return () => offer.isConnected && this.note("");
  }

  /** Adds to the note that is showing. @param {string} message */
  noteAlso(message) {
    this.note(paragraph(this.#note.textContent ?? "", message));
  }

  /**
   * Does something that the user asked for, shows why if it fails, and says whether it worked.
   * @param {() => unknown} work
   */
  async attempt(work) {
    this.error("");
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.error(error.message);
      return false;
    }
  }
}

/** Keeps a class on a notice that has no text. Safari misses changes to `:has(:empty)`. @param {Element} line */
function markSilence(line) {
  const mark = () => line.parentElement?.classList.toggle("silent", !line.textContent);
  new MutationObserver(mark).observe(line, { childList: true });
}
