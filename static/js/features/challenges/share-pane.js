import { linkToChallenge } from "../../client/links.js";
import { areaOf, boxBetween } from "../../core/box.js";
import { MAX_CHANGES, Problem } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { find, part } from "../../ui/dom.js";
import { LinkField } from "../../ui/link-field.js";
import { Outcome } from "../../ui/outcome.js";
import { QrCode } from "../../ui/qr-code.js";

/**
 * @import { Challenge } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Workings } from "../feature.js"
 */

/** The link waits for a pause in typing before it is tried on the untouched board. */
const TYPING_MS = 600;
const ALREADY_SOLVED = tr("The board reaches this goal untouched, so there is nothing to solve.");

/**
 * The share dialog's pane for making a question or a challenge of the board.
 * @param {Parts<"root" | "api" | "board" | "stage" | "actions" | "editing">} parts
 * @returns {Workings}
 */
export default function challengePaneFeature(parts) {
  const pane = new ChallengePane(parts);
  return { actions: { "share-challenge": { run: () => pane.open() } } };
}

class ChallengePane {
  #parts;
  #pane;
  #form;
  #link;
  #outcome;
  /** Whether the form has been changed since it was filled for the present board. */
  #isEdited = false;
  #timer = 0;

  /** @param {Parts<"root" | "api" | "board" | "stage" | "actions" | "editing">} parts */
  constructor(parts) {
    const { root, api, board } = parts;
    this.#parts = parts;
    const pane = find(root, '[data-pane="challenge"]', HTMLElement);
    this.#pane = pane;
    this.#form = find(pane, "form", HTMLFormElement);
    // Until now, whatever was typed would have been overwritten.
    find(pane, "fieldset", HTMLFieldSetElement).disabled = false;
    this.#outcome = new Outcome(find(root, 'dialog[data-part="share"]', HTMLDialogElement));
    const field = find(pane, '[data-part="challenge-link"]', HTMLInputElement);
    const qrCode = new QrCode(part(pane, "challenge-qr-code"), api);
    const preview = find(pane, "a", HTMLAnchorElement);
    const make = (/** @type {boolean} */ store) => this.#makeLink(store);
    this.#link = new LinkField(field, { api, outcome: this.#outcome }, make, (path) => {
      qrCode.show(field.value);
      preview.hidden = !path;
      preview.href = api.url(path);
      clearTimeout(this.#timer);
      if (path) this.#timer = setTimeout(() => this.#tryUntouched(field.value, path), TYPING_MS);
    });
    this.#link.copiesBy(part(pane, "copy-challenge"));
    // A live room shows this button to its host.
    part(pane, "send-made").addEventListener("click", () =>
      this.#outcome.attempt(async () => {
        await this.#link.take();
        await parts.actions.get("send-to-room").run("");
      }),
    );
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("input", () => {
      this.#isEdited = true;
      this.#outcome.attempt(() => this.#refresh(false));
    });
    board.replaced.listen(() => {
      this.#isEdited = false;
    });
  }

  open() {
    const { board, editing } = this.#parts;
    if (!this.#isEdited) this.#fill(board.settings.quiz?.challenge ?? {});
    const { selection } = editing.state;
    if (selection) this.#field("area").value = areaOf(selection).join(", ");
    this.#isEdited ||= Boolean(selection);
    return this.#refresh(true);
  }

  /** @param {Challenge} challenge */
  #fill({ ask = "", goal = "", cells, area, hint = "" }) {
    const [name, value] = goal.split(":");
    this.#form.reset();
    const values = {
      ask,
      goal: name,
      cells: String(cells ?? ""),
      area: area?.join(", ") ?? "",
      hint,
    };
    for (const [field, text] of Object.entries({ ...values, ...(value && { [name]: value }) }))
      this.#field(field).value = text;
  }

  /** @param {boolean} store */
  async #refresh(store) {
    const goal = this.#field("goal").value;
    for (const row of this.#pane.querySelectorAll("[data-goal]")) {
      const wanted = row.getAttribute("data-goal");
      row.toggleAttribute("hidden", wanted ? wanted !== goal : !goal);
    }
    part(this.#pane, "challenge-begins").hidden = this.#hasGame;
    if (goal || this.#field("ask").value.trim()) return this.#link.refresh({ store });
    // An empty form is no mistake yet.
    await this.#link.refresh({ store }).catch(() => {});
    this.#field("challenge-link").placeholder = tr("Write a question, or choose a goal");
  }

  /** On a board that is being played, the cells to share are those that it came with. */
  get #hasGame() {
    return Boolean(this.#parts.board.settings.quiz?.challenge.goal);
  }

  /** @param {boolean} store */
  async #makeLink(store) {
    const { board, stage } = this.#parts;
    const { speed, credits } = board.settings;
    if (this.#hasGame && !this.#isEdited)
      return linkToChallenge(board, stage.camera.place, {}, store);
    const { path } = await board.ask({
      type: "share",
      ...stage.camera.sharedView,
      speed,
      author: credits.author,
      start: new FormData(this.#form).get("challenge-begins") === "start",
      challenge: this.#challenge,
      posed_on: this.#hasGame ? board.loaded : null,
      store,
    });
    return path ?? "";
  }

  /** What the form says. @returns {Challenge} */
  get #challenge() {
    const text = (/** @type {string} */ name) => this.#field(name).value.trim();
    const [ask, hint, goal] = ["ask", "hint", "goal"].map(text);
    if (!ask && !goal) throw new Problem(tr("Write a question, or choose a goal."));
    if (!goal) return { ask, hint };
    if (!this.#field("cells").validity.valid)
      throw new Problem(
        tr("The cells to change must be a whole number from 1 to {most}.", { most: MAX_CHANGES }),
      );
    return {
      ask,
      hint,
      goal: this.#pane.querySelector(`[data-goal="${goal}"]`) ? `${goal}:${text(goal)}` : goal,
      cells: Number(text("cells")) || undefined,
      area: text("area") ? parseArea(text("area")) : undefined,
    };
  }

  /** Warns of a challenge that needs no change. @param {string} address @param {string} path */
  async #tryUntouched(address, path) {
    const { api } = this.#parts;
    try {
      const { challenge, pattern } = await api.link(api.linkQuery(new URL(api.url(path))));
      if (!challenge?.goal || challenge.id || !pattern) return;
      const { solved } = await api.check({ challenge, start: pattern.text, changes: [] });
      const isCurrent = address === this.#field("challenge-link").value && this.#pane.offsetParent;
      if (solved && isCurrent) this.#outcome.warn(ALREADY_SOLVED);
    } catch (error) {
      // The link is as good without this advice.
      if (!(error instanceof Problem)) throw error;
    }
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (find(this.#pane, `[name="${name}"]`, HTMLElement));
  }
}

/** @param {string} text two opposite corners */
function parseArea(text) {
  const numbers = text.split(/[\s,]+/);
  if (numbers.length !== 4 || !numbers.every((number) => /^-?\d+$/.test(number)))
    throw new Problem(tr("An area is four whole numbers: left, top, right and bottom."));
  const [left, top, right, bottom] = numbers.map(BigInt);
  return areaOf(boxBetween({ x: left, y: top }, { x: right, y: bottom }));
}
