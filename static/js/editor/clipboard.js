import { areaOf } from "../core/box.js";
import { can } from "../core/capabilities.js";
import { Problem } from "../core/protocol.js";
import { tr } from "../core/sentences.js";
import { copyText, readText } from "../ui/clipboard.js";
import { dialogNamed } from "../ui/dialog.js";
import { find, part, takesText } from "../ui/dom.js";
import { contentOf, loadReading, offerSwap, openReading } from "./files.js";

/**
 * @import { Box } from "../core/box.js"
 * @import { Reading } from "../core/protocol.js"
 * @import { Parts } from "./context.js"
 */

/** Cut, copy and paste of cells, as RLE on the system clipboard. */
export class CellClipboard {
  #parts;
  #dialog;
  #field;
  /** What was last copied from the pattern that is on the board. */
  #copied = "";
  /** A copy that came too long after its click. @type {{of: string, text: string} | null} */
  #refused = null;
  /** A copy that has yet to reach the clipboard. @type {Promise<string> | null} */
  #coming = null;

  /**
   * @param {HTMLElement} root
   * @param {Parts<"board" | "stage" | "notices" | "actions" | "layout" | "selection" | "ghost" |
   *   "files" | "saved">} parts
   */
  constructor(root, parts) {
    this.#parts = parts;
    this.#dialog = dialogNamed(root, "paste");
    this.#field = find(this.#dialog, "textarea", HTMLTextAreaElement);
    parts.board.replaced.listen(() => {
      this.#copied = "";
    });
    parts.board.edited.listen(() => {
      this.#refused = null;
    });
    root.addEventListener("paste", (event) => {
      if (takesText(event.target) || root.querySelector("dialog[open]")) return;
      event.preventDefault();
      const sources = contentOf(event.clipboardData);
      const take = async () => this.#take(this.#coming ? [await this.#coming] : sources);
      parts.actions.queue.add(() => parts.notices.attempt(take));
    });
    part(this.#dialog, "use-pasted").addEventListener("click", () => {
      this.#dialog.close();
      parts.notices.attempt(() => this.#take([this.#field.value]));
    });
  }

  /** Copies a box, or with none the whole board. @param {Box | null} box */
  copy(box) {
    return this.#parts.board.holding(() => this.#copy(box));
  }

  /** @param {Box} box */
  async cut(box) {
    const { board, selection } = this.#parts;
    const { removal } = selection;
    /** @type {Promise<unknown> | undefined} */
    let removed;
    await board.holding(async () => {
      let hasChanged = false;
      const stopListening = board.commanded.listen(() => {
        hasChanged = true;
      });
      await this.#copy(box).finally(stopListening);
      if (hasChanged)
        throw new Problem(tr("The board changed meanwhile, so the cells were only copied."));
      removed = board.edit(removal);
    });
    await removed;
  }

  /** @param {Box | null} box */
  #copy(box) {
    const coming = this.#write(box).finally(() => {
      if (this.#coming === coming) this.#coming = null;
    });
    this.#coming = coming;
    return coming;
  }

  /** Puts cells on the system clipboard, and returns their text. @param {Box | null} box */
  async #write(box) {
    const { board, notices, selection } = this.#parts;
    const carried = selection.isFloating;
    const area = box ? areaOf(box) : undefined;
    const { frame } = board.store.state;
    const of = JSON.stringify([area, frame?.generation, frame?.population, frame?.bounds]);
    const written =
      this.#refused?.of === of
        ? this.#refused.text
        : board.ask({ type: "write", area, carried }).then(({ text }) => text ?? "");
    const isCopied = await copyText(written);
    const text = await written;
    this.#copied = this.#field.value = text;
    this.#refused = isCopied ? null : { of, text };
    if (this.#refused) throw new Problem(tr("The browser did not allow that copy. Try once more."));
    notices.note(box ? tr("Copied the selection as RLE.") : tr("Copied the board as RLE."));
    return text;
  }

  /** For the button. Where the page may not read the clipboard, it offers a field to paste into. */
  async paste() {
    const text = await (this.#coming ?? readText());
    if (text) return this.#take([text]);
    this.#dialog.showModal();
    this.#field.focus();
    this.#field.select();
  }

  /** @param {(File | string)[]} sources */
  async #take(sources) {
    const [source] = sources;
    if (!source) return;
    const { files, ghost } = this.#parts;
    const reading = await files.patternIn(sources);
    if (!reading) return;
    const rule = this.#parts.board.store.state.about?.rule;
    const canFloat = !reading.link && can(reading, "cells") && can(rule, "cells");
    if (!canFloat) return openReading(this.#parts, reading);
    // Someone who copies a part of a pattern and pastes it back wants a second one beside it.
    const isDuplicate = typeof source === "string" && source.replaceAll("\r", "") === this.#copied;
    const joins = ghost.boardHasWork || isDuplicate;
    await (joins ? this.#float(reading) : loadReading(this.#parts, reading));
  }

  /** @param {Reading} reading */
  async #float(reading) {
    await this.#parts.ghost.float(reading);
    offerSwap(this.#parts.notices, reading, (swapped) => this.#float(swapped));
  }
}
