import { splitComments } from "../../core/comments.js";
import { formatInteger } from "../../core/format.js";
import { paragraph, tr, trPlural } from "../../core/sentences.js";
import { progressOf } from "../../ui/challenge-list.js";
import { element, part, setText } from "../../ui/dom.js";
import { withLinks } from "../../ui/links.js";

/**
 * @import { Quiz } from "../../client/settings.js"
 * @import { Challenge } from "../../core/protocol.js"
 * @import { Notices } from "../../ui/notices.js"
 * @import { Game } from "./game.js"
 */

/** More changes than this are only counted. */
const MOST_PIPS = 8;

/** The question over the board, with its buttons, which on a phone may be in the footer. */
export class Card {
  #root;
  #card;
  /** @type {Record<string, HTMLElement>} */
  #buttons = {};

  /**
   * @param {HTMLElement} root
   * @param {Notices} notices
   * @param {Record<string, () => unknown>} buttons what each does, by its part's name after "quiz-"
   */
  constructor(root, notices, buttons) {
    this.#root = root;
    this.#card = part(root, "quiz");
    for (const [name, press] of Object.entries(buttons)) {
      this.#buttons[name] = part(root, `quiz-${name}`);
      this.#buttons[name].addEventListener("click", () => notices.attempt(press));
    }
  }

  /** @param {Quiz | null} quiz @param {Game | null} game @param {boolean} isPhone */
  show(quiz, game, isPhone) {
    this.#card.hidden = !quiz;
    if (!quiz) return;
    const { challenge, result } = quiz;
    const ownHints = challenge.hint ? [challenge.hint] : [];
    const hints = game?.briefing.hints ?? ownHints;
    const hint = quiz.hints ? hints[(quiz.hints - 1) % hints.length] : "";
    const isOver = challenge.goal ? Boolean(result) : quiz.revealed;
    const task = game?.briefing.task ?? "";
    const terms = game ? [challenge.ask ? task : "", termsOf(challenge)] : [];

    this.#say("kind", kindOf(challenge, game));
    this.#say("ask", challenge.ask || task);
    // A result needs the room, but whoever marks an answer must see what was asked of it.
    this.#say("terms", isPhone && isOver && !game?.isHandedIn ? "" : paragraph(...terms));
    const news = part(this.#root, "quiz-news");
    const before = news.textContent;
    this.#say("hint-text", isOver ? "" : (hint ?? ""));
    this.#showOutcome(quiz);
    // A long question may have pushed it out of sight.
    if (news.textContent !== before) news.scrollIntoView({ block: "nearest" });
    this.#showCount(challenge, game);
    this.#showButtons(quiz, game, hints.length > 0 && !isOver, isPhone);
  }

  /** @param {Quiz} quiz */
  #showOutcome({ challenge, result, revealed }) {
    const { name = "", author = "", comment = "" } = challenge.held_back ?? {};
    const isAnswered = challenge.goal ? result?.solved : revealed;
    const words = [creditOf(name, author), splitComments(comment.split("\n")).prose.trim()].filter(
      Boolean,
    );
    const longest = challenge.id && result && progressOf(challenge.id).longest;
    const record = longest
      ? [tr("Your longest so far: {longest}.", { longest: formatInteger(String(longest)) })]
      : [];
    const verdict = result?.solved ? tr("Solved!") : tr("Not yet.");

    this.#card.dataset.result = result ? (result.solved ? "solved" : "missed") : "";
    this.#say("verdict", result ? verdict : "");
    this.#say("story", paragraph(...(result?.sentences ?? []), ...record));
    part(this.#root, "quiz-words").replaceChildren(
      ...withLinks(isAnswered ? words.join("\n") : ""),
    );
  }

  /** @param {Challenge} challenge @param {Game | null} game */
  #showCount({ cells }, game) {
    const used = game?.attempt.count ?? 0;
    const pips = Array.from({ length: game && cells && cells <= MOST_PIPS ? cells : 0 }, (_, at) =>
      element("span", { class: at < used ? "used" : "" }),
    );
    this.#say("count", game ? describeCount(used, cells) : "");
    part(this.#root, "quiz-pips").replaceChildren(...pips);
  }

  /** @param {Quiz} quiz @param {Game | null} game @param {boolean} hasHint @param {boolean} isPhone */
  #showButtons({ challenge, result, revealed }, game, hasHint, isPhone) {
    const isOwnSolution = result?.solved && !game?.isHandedIn;
    const shown = {
      check: game && !result,
      "try-again": game && result,
      "start-over": game && !result,
      undo: game && !result && isPhone,
      hint: hasHint,
      reveal: !challenge.goal && !revealed,
      "hand-in": game && isOwnSolution,
      next: isOwnSolution && game?.briefing.next,
      all: result && challenge.id && !(isOwnSolution && game?.briefing.next),
    };
    // A plain question leaves a phone its usual footer, so the hint's button is in the card.
    const { hint, reveal, check } = this.#buttons;
    const follower = challenge.goal ? check : reveal;
    if (hint.nextElementSibling !== follower) follower.before(hint);

    const focused = document.activeElement;
    for (const [name, isShown] of Object.entries(shown)) this.#buttons[name].hidden = !isShown;
    for (const name of ["undo", "start-over"])
      this.#buttons[name].ariaDisabled = String(!game?.canUndo);
    this.#buttons["try-again"].classList.toggle("primary", !result?.solved);
    check.ariaBusy = String(Boolean(game?.isChecking));
    // The keyboard's place would be lost with the button that had it.
    if (focused instanceof HTMLElement && focused.hidden && focused.matches(".quiz .button"))
      part(this.#root, "quiz-text").focus({ preventScroll: true });
  }

  /** Writes only what has changed, or a screen reader would say it again. @param {string} name @param {string} text */
  #say(name, text) {
    const line = part(this.#root, `quiz-${name}`);
    setText(line, text);
  }
}

/** @param {string} name @param {string} author */
function creditOf(name, author) {
  if (!author) return name;
  return name ? tr("{name} by {author}", { name, author }) : tr("by {author}", { author });
}

/** @param {Challenge} challenge @param {Game | null} game */
function kindOf({ goal, by }, game) {
  if (game?.isHandedIn) return by ? tr("Handed in by {name}", { name: by }) : tr("Handed in");
  if (game?.briefing.level) return tr("Challenge · {level}", { level: game.briefing.level });
  return goal ? tr("Challenge") : tr("Question");
}

/** @param {Challenge} challenge */
function termsOf({ cells, area }) {
  if (!cells)
    return area ? tr("Change cells inside the dashed box.") : tr("Change any cells you like.");
  if (cells === 1)
    return area ? tr("Change one cell inside the dashed box.") : tr("Change one cell.");
  return area
    ? trPlural(
        "Change up to {n} cell inside the dashed box.",
        "Change up to {n} cells inside the dashed box.",
        cells,
      )
    : trPlural("Change up to {n} cell.", "Change up to {n} cells.", cells);
}

/** @param {number} used @param {number | undefined} most */
function describeCount(used, most) {
  if (!most || used > most) return trPlural("{n} cell changed", "{n} cells changed", used);
  return trPlural("{n} cell left", "{n} cells left", most - used);
}
