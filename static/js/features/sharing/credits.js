import { joinComments, splitComments } from "../../core/comments.js";
import { find } from "../../ui/dom.js";

/** @import { Board } from "../../client/board.js" */

/** The fields for the name, author and comment that links and files carry. */
export class Credits {
  #board;
  #name;

  /** @param {HTMLElement} root @param {Board} board */
  constructor(root, board) {
    this.#board = board;
    this.#name = find(root, "#share-name", HTMLInputElement);
    const author = find(root, "#share-author", HTMLInputElement);
    const comment = find(root, "#share-comment", HTMLTextAreaElement);
    this.#name.addEventListener("change", () => board.rename(this.#name.value));
    author.addEventListener("input", () => board.credit({ author: author.value }));
    comment.addEventListener("input", () => {
      const { scripts } = splitComments(board.store.state.about?.comments ?? []);
      board.credit({ comment: joinComments(comment.value, scripts) });
    });
    board.store.watch(["about"], ({ about }) => {
      this.#name.value = about?.name ?? "";
      author.value = about?.author ?? "";
      comment.value = splitComments(about?.comments ?? []).prose;
    });
  }

  /** The name as it is shown. */
  get name() {
    return this.#name.value.trim().slice(0, this.#name.maxLength);
  }

  /** The fields of an excerpt. Null leaves the pattern's own text, however long that is. */
  get excerpt() {
    const { name, author, comment } = this.#board.settings.credits;
    // One of Petri's own names shows here translated, and must reach others in their language.
    const isOwn = !name && this.name === this.#board.store.state.about?.name;
    return {
      name: isOwn ? null : this.name,
      author: author?.trim() ?? null,
      comment: comment?.trim() ?? null,
    };
  }
}
