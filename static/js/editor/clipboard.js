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
  /** The latest copy, which ends whether or not it reaches the clipboard. @type {Promise<unknown>} */
  #copying = Promise.resolve();
  /** How many have reached it. */
  #copies = 0;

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
      const take = this.#pasteOf(sources);
      parts.actions.queue.add(() => parts.notices.attempt(take));
    });
    part(this.#dialog, "use-pasted").addEventListener("click", () => {
      this.#dialog.close();
      parts.notices.attempt(this.#pasteOf([this.#field.value]));
    });
  }

  /** Copies a box, or with none the whole board. @param {Box | null} box */
  copy(box) {
    return this.#parts.board.holding(() => this.#copy(box));
  }

  /** @param {Box} box */
  async cut(box) {
    const { actions, board, selection } = this.#parts;
    const { removal } = selection;
    /** @type {Promise<unknown> | undefined} */
    let removed;
    const copyAndRemove = async () => {
      const hasChanged = await board.commanded.isEmittedDuring(this.#copy(box));
      if (hasChanged)
        throw new Problem(tr("The board changed meanwhile, so the cells were only copied."));
      removed = board.edit(removal);
    };
    await actions.queue.hold(() => board.holding(copyAndRemove));
    await removed;
  }

  /** @param {Box | null} box */
  #copy(box) {
    const written = this.#write(box);
    this.#copying = Promise.allSettled([written]);
    return written;
  }

  /** Puts cells on the system clipboard. @param {Box | null} box */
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
    this.#copies += 1;
    notices.note(box ? tr("Copied the selection as RLE.") : tr("Copied the board as RLE."));
  }

  /** For the button. Where the page may not read the clipboard, it offers a field to paste into. */
  async paste() {
    await this.#copying;
    const text = await readText();
    if (text) return this.#pasteOf([text])();
    this.#dialog.showModal();
    this.#field.focus();
    this.#field.select();
  }

  /**
   * Returns what pastes the clipboard's content, or else a copy that was still on its way there.
   * Keys wait for the ghost, as they are meant for it, but not for a new board.
   * @param {(File | string)[]} content
   */
  #pasteOf(content) {
    const { actions, files } = this.#parts;
    const copies = this.#copies;
    return async () => {
      /** @type {Promise<unknown> | undefined} */
      let opened;
      await actions.queue.hold(async () => {
        await this.#copying;
        const sources = copies === this.#copies ? content : [this.#copied];
        const reading = sources[0] && (await files.patternIn(sources));
        if (!reading) return false;
        if (!this.#canFloat(reading)) opened = openReading(this.#parts, reading);
        else if (this.#joinsBoard(sources[0])) await this.#float(reading);
        else opened = loadReading(this.#parts, reading);
      });
      await opened;
    };
  }

  /** @param {Reading} reading */
  #canFloat(reading) {
    const rule = this.#parts.board.store.state.about?.rule;
    return !reading.link && can(reading, "cells") && can(rule, "cells");
  }

  /** @param {File | string} source */
  #joinsBoard(source) {
    // Someone who copies a part of a pattern and pastes it back wants a second one beside it.
    const isDuplicate = typeof source === "string" && source.replaceAll("\r", "") === this.#copied;
    return this.#parts.ghost.boardHasWork || isDuplicate;
  }

  /** @param {Reading} reading */
  async #float(reading) {
    await this.#parts.ghost.float(reading);
    offerSwap(this.#parts.notices, reading, (swapped) => this.#float(swapped));
  }
}
