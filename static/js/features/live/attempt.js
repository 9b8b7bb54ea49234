import { Superseded } from "../../client/commands.js";
import { tr, trContext } from "../../core/sentences.js";
import { Store, together } from "../../core/store.js";
import { showLinkApart } from "../../editor/open-link.js";
import { recall, remember } from "./memory.js";

/**
 * @import { LiveRoom } from "../../client/room.js"
 * @import { Quiz } from "../../client/settings.js"
 * @import { Link, Reading, RoomChallenge } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 */

/** A guest's own copy of the room's challenge: a saved board like any other, which the host sees. */
export class Attempt {
  store = new Store({ isOpen: false });

  #parts;
  #room;
  #showBoard;
  /** The room's challenge, once its link has been read. @type {Link | null} */
  #link = null;
  /** @type {string | undefined} */
  #record;
  /** Counts the choices of where to be, so that a slow one gives way to a later. */
  #moves = 0;

  /**
   * @param {Parts<"api" | "board" | "stage" | "notices" | "saved">} parts
   * @param {LiveRoom} room
   * @param {() => void} showBoard
   */
  constructor(parts, room, showBoard) {
    const { board } = parts;
    this.#parts = parts;
    this.#room = room;
    this.#showBoard = showBoard;
    this.cleanUp = together(
      room.store.watch(["challenge"], ({ challenge }) => this.#onChallenge(challenge)),
      room.store.watch(["onBoard"], () => this.#follow()),
      room.store.watch(["status"], () => this.#report()),
      room.store.watch(["boardVersion"], () => this.#offerBoard()),
      board.store.watch(["quiz"], () => this.#follow()),
      board.store.watch(["offline"], () => this.#report()),
      board.applied.listen(() => this.#report()),
      () => this.#moves++,
    );
  }

  /** Goes to the copy, which is made the first time. */
  async open() {
    const { api, saved } = this.#parts;
    const { challenge } = this.#room.store.state;
    if (!challenge) return;
    const move = ++this.#moves;
    const link = this.#link ?? (await api.link(challenge.query));
    const reopen = this.#record && (await saved.opener(this.#record));
    if (move !== this.#moves) return;
    this.#link = link;
    try {
      if (reopen) await reopen();
      // The guest may have gone on to something else in that record.
      if (move === this.#moves && !this.store.state.isOpen)
        await showLinkApart(this.#parts, /** @type {Reading} */ (link.pattern), link);
    } catch (problem) {
      if (problem instanceof Superseded) return;
      throw problem;
    }
    this.#report();
  }

  /** Goes back to the shared board, from the copy or from any other board. */
  leave() {
    this.#moves += 1;
    this.#note({ isAway: true });
    this.#showBoard();
  }

  /** @param {RoomChallenge | null} challenge */
  #onChallenge(challenge) {
    const { board, notices } = this.#parts;
    const { isHost, onBoard } = this.#room.store.state;
    // A guest who has solved one of Petri's own may have gone on to the next.
    const wasPlaying = !isHost && !onBoard && Boolean(board.store.state.quiz);
    this.#moves += 1;
    this.#link = null;
    this.#follow();
    if (challenge && !isHost) {
      const note = recall("petri.room-attempt");
      const known = note?.room === this.#room.id && note.challenge === challenge.id ? note : null;
      this.#record = known?.record;
      if (!known?.isAway) notices.attempt(() => this.open());
    } else if (wasPlaying) {
      this.#showBoard();
      notices.noteBriefly(tr("The challenge is over. What you drew on your copy is in My boards."));
    }
  }

  /** @param {Quiz | null} quiz */
  #isOf(quiz) {
    const wanted = this.#link?.challenge;
    return Boolean(wanted) && JSON.stringify(quiz?.challenge) === JSON.stringify(wanted);
  }

  /** The guest may open other boards, and those are not for the host to see. */
  #follow() {
    const { quiz } = this.#parts.board.store.state;
    const isOpen = !this.#room.store.state.onBoard && this.#isOf(quiz);
    if (isOpen !== this.store.state.isOpen) this.store.set({ isOpen });
    this.#report();
  }

  #report() {
    const { board, notices } = this.#parts;
    const { status, wall } = this.#room.store.state;
    const { quiz, offline } = board.store.state;
    if (!this.store.state.isOpen) return;
    this.#note({ isAway: false });
    if (status !== "live" || offline) return;
    const check = Boolean(quiz?.result?.solved) && !wall.some(({ solved }) => solved);
    this.#room.report({ check }).catch((problem) => notices.error(problem.message));
  }

  /** @param {{isAway: boolean}} where */
  #note({ isAway }) {
    const { challenge } = this.#room.store.state;
    // The copy moves to another record if it is open in two tabs.
    if (this.store.state.isOpen) this.#record = this.#parts.saved.openId ?? this.#record;
    if (!challenge) return;
    const note = { room: this.#room.id, challenge: challenge.id, record: this.#record, isAway };
    remember("petri.room-attempt", note);
  }

  #offerBoard() {
    if (!this.store.state.isOpen) return;
    this.#parts.notices.offer(
      tr("There is something new on the shared board."),
      trContext("at the shared board", "Look"),
      () => this.leave(),
    );
  }
}
