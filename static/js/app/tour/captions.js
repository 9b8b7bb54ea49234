import { tr } from "../../core/sentences.js";
import { setText } from "../../ui/dom.js";

const DRAWN = tr(
  "This board is now your own. Play it to see what it does, or Undo to take your change back.",
);

/** Keeps a figure's caption and its pressed button true to what is on the board. */
export class Captions {
  /** The preset that the next load comes from. @type {HTMLButtonElement | null} */
  loading = null;

  #caption;
  #presets;
  /** For each step of the undo history its preset, or null for the reader's own edit. */
  #history = /** @type {(HTMLButtonElement | null)[]} */ ([]);

  /** @param {HTMLElement} caption @param {HTMLButtonElement[]} presets */
  constructor(caption, presets) {
    this.#caption = caption;
    this.#presets = presets;
  }

  /** @param {{kind: string}} change one that the board has made */
  follow({ kind }) {
    if (kind === "undo") this.#history.pop();
    else this.#history.push(kind === "load" ? this.loading : null);
    this.choose(this.#history.at(-1) ?? null);
  }

  /** @param {HTMLButtonElement | null} preset */
  choose(preset) {
    for (const each of this.#presets) each.setAttribute("aria-pressed", String(each === preset));
    // A figure whose presets have no captions writes its own, or has none.
    if (!this.#presets[0]?.dataset.caption) return;
    const text = preset?.dataset.caption ?? DRAWN;
    setText(this.#caption, text);
  }
}
