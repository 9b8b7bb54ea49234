import { Problem } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { showAnyLink } from "../../editor/open-link.js";
import { showChallenges } from "../../ui/challenge-list.js";
import { prefersStillness } from "../../ui/motion.js";
import { Card } from "./card.js";
import { followFooter } from "./footer.js";
import { Game } from "./game.js";
import { HandIn } from "./hand-in.js";
import { paintTerms } from "./overlay.js";

/**
 * @import { Quiz } from "../../client/settings.js"
 * @import { Challenge } from "../../core/protocol.js"
 * @import { Context } from "../../editor/context.js"
 */

/** Shows whatever question or challenge the board has, and does what its buttons say. */
export class Player {
  /** The challenge in play, once the server has given its terms. @type {Game | null} */
  game = null;

  #context;
  #card;
  /** The one that is shown, or is on its way. @type {Challenge | undefined} */
  #challenge;

  /** @param {Context} context */
  constructor(context) {
    const { root, board, stage, notices, layout } = context;
    this.#context = context;
    const handIn = new HandIn(context);
    const buttons = {
      check: () => this.game?.check(),
      "try-again": () => this.game?.tryAgain(),
      "start-over": () => this.game?.startOver(),
      undo: () => this.game?.undo(),
      hint: () => this.#nextHint(),
      reveal: () => this.#reveal(),
      leave: () => this.#leave(),
      "hand-in": () => this.game && handIn.open(this.game.attempt.changes),
      next: () => this.#open(this.game?.briefing.next ?? ""),
      all: () => this.#showAll(),
    };
    this.#card = new Card(root, notices, buttons);
    stage.addOverlay((canvas) => this.game && paintTerms(canvas, stage, this.game));
    followFooter(context, () => this.game?.tryAgain());
    layout.watch(["phone"], () => this.#show());
    board.store.watch(["quiz"], () => this.#follow());
    // The terms may have failed to come for want of a connection.
    board.store.watch(["offline"], ({ offline }) => offline || this.game || this.#follow());
  }

  /** Fills a sheet with Petri's own challenges, which open in this page. @param {HTMLElement} list */
  async list(list) {
    const { api, layout, notices } = this.#context;
    await showChallenges(list, api);
    for (const link of list.querySelectorAll("a")) {
      link.addEventListener("click", (event) => {
        event.preventDefault();
        layout.set({ sheet: null });
        notices.attempt(() => this.#open(link.dataset.challenge ?? ""));
      });
    }
  }

  #follow() {
    const { board } = this.#context;
    const challenge = board.store.state.quiz?.challenge;
    if (challenge !== this.#challenge) {
      this.game?.end();
      this.game = null;
      this.#challenge = challenge;
      if (challenge?.goal) this.#begin(challenge);
      // Not in the midst of the board's own change of settings.
      else if (challenge) queueMicrotask(() => this.#name(tr("Question")));
    }
    this.#show();
  }

  /** @param {Challenge} challenge */
  async #begin(challenge) {
    const { api, board, notices } = this.#context;
    try {
      const briefing = await api.briefing({ challenge, start: board.loaded ?? "" });
      if (challenge !== this.#challenge || this.game) return;
      const game = new Game(this.#context, challenge, briefing);
      this.game = game;
      game.changed.listen(() => this.#show());
      game.solved.listen(() => this.#restoreWords());
      const name = challenge.answer && challenge.by;
      const title = briefing.title || tr("Challenge");
      this.#name(name ? tr("Answer by {name}", { name }) : title);
      this.#show();
      await game.showAnswer();
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (challenge !== this.#challenge) return;
      notices.error(problem.message);
      if (!this.game) this.#challenge = undefined;
    }
  }

  #show() {
    const { board, stage, layout } = this.#context;
    this.#card.show(board.store.state.quiz, this.game, layout.state.phone);
    stage.redraw();
  }

  /** Gives the board a title that tells nothing. @param {string} name */
  #name(name) {
    const { board } = this.#context;
    if (board.settings.quiz && !board.settings.credits.name) board.credit({ name });
  }

  /** @param {Partial<Quiz>} changes */
  #update(changes) {
    const { board } = this.#context;
    if (board.settings.quiz) board.configure({ quiz: { ...board.settings.quiz, ...changes } });
  }

  #nextHint() {
    this.#update({ hints: (this.#context.board.settings.quiz?.hints ?? 0) + 1 });
  }

  #reveal() {
    this.#update({ revealed: true });
    this.#restoreWords();
    if (!prefersStillness()) this.#context.board.play();
  }

  #restoreWords() {
    const { board } = this.#context;
    const words = Object.entries(board.settings.quiz?.challenge.held_back ?? {});
    board.credit(Object.fromEntries(words.filter(([, text]) => text)));
  }

  /** The board stays, as an ordinary one. */
  #leave() {
    const { board } = this.#context;
    if (!board.store.state.touched) this.#restoreWords();
    board.configure({ quiz: null });
  }

  /** @param {string} id of one of Petri's own */
  async #open(id) {
    const link = await this.#context.api.link(`challenge=${id}`);
    if (link.pattern) await showAnyLink(this.#context, link.pattern, link);
  }

  #showAll() {
    const { api, layout } = this.#context;
    if (layout.state.phone) layout.set({ sheet: "challenges" });
    else location.assign(api.pageUrl("learn#challenges"));
  }
}
