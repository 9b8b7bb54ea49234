import { HOST } from "../../core/protocol.js";
import { tr, trContext } from "../../core/sentences.js";
import { Store, together } from "../../core/store.js";
import { dialogNamed } from "../../ui/dialog.js";
import { button, element, icon, listen, part } from "../../ui/dom.js";
import { Outcome } from "../../ui/outcome.js";
import { dotOf } from "./handles.js";
import { ChallengePicker } from "./picker.js";

/**
 * @import { LiveRoom, RoomState } from "../../client/room.js"
 * @import { Card, Member } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Visit } from "./visit.js"
 */

/** The guests who are here, and those who have left a copy behind. @param {RoomState} state */
function guestsOf({ members, wall }) {
  const all = [...members, ...wall.map(({ member }) => member)].filter(({ id }) => id !== HOST);
  return [...new Map(all.map((guest) => [guest.id, guest])).values()].sort(
    (one, other) => one.id - other.id,
  );
}

/** @param {RoomState} state */
export function describeSolved(state) {
  const solved = state.wall.filter((card) => card.solved).length;
  return tr("{solved:,} of {guests:,} solved", { solved, guests: guestsOf(state).length });
}

/** The host's view of a challenge: a picture of each guest's copy as it changes. */
export class Wall {
  /** A question without a goal has nothing to solve. */
  store = new Store({ isQuestion: false });

  #parts;
  #room;
  #visit;
  #dialog;
  #outcome;
  /** By member. They are changed in place, so that a press is not lost to a new picture. @type {Map<number, Tile>} */
  #tiles = new Map();

  /** @param {Parts<"root" | "api">} parts @param {LiveRoom} room @param {Visit} visit */
  constructor(parts, room, visit) {
    const dialog = dialogNamed(parts.root, "wall");
    this.#parts = parts;
    this.#room = room;
    this.#visit = visit;
    this.#dialog = dialog;
    this.#outcome = new Outcome(dialog);
    this.picker = new ChallengePicker(parts, room, () => this.#showWall());
    part(dialog, "cards").replaceChildren();
    this.cleanUp = together(
      this.picker.cleanUp,
      room.store.watch(["wall", "members", "challenge"], () => dialog.open && this.#show()),
      room.store.watch(["challenge"], () => this.#nameChallenge()),
      this.store.listen(() => dialog.open && this.#show()),
      listen(part(dialog, "another-challenge"), "click", () => {
        dialog.close();
        this.picker.open();
      }),
      listen(part(dialog, "end-challenge"), "click", () =>
        this.#outcome.attempt(() => room.setChallenge(null)),
      ),
    );
  }

  /** Shows the wall, or while there is no challenge, those that could be sent. */
  open() {
    return this.#room.store.state.challenge ? this.#showWall() : this.picker.open();
  }

  #showWall() {
    this.#outcome.say("");
    this.#dialog.showModal();
    this.#show();
  }

  async #nameChallenge() {
    const { challenge, isHost } = this.#room.store.state;
    const line = part(this.#dialog, "wall-question");
    line.textContent = "";
    this.store.set({ isQuestion: false });
    if (!challenge || !isHost) return;
    // The wall does without its heading.
    const asked = await this.#read(challenge.query).catch(() => null);
    if (!asked || challenge !== this.#room.store.state.challenge) return;
    line.textContent = asked.heading;
    this.store.set({ isQuestion: asked.isQuestion });
  }

  /** @param {string} query of a challenge's link */
  async #read(query) {
    const { api } = this.#parts;
    const { challenge, pattern } = await api.link(query);
    if (!challenge || !pattern) return null;
    const heading = challenge.ask || (await api.briefing({ challenge, start: pattern.text })).task;
    return { heading, isQuestion: !challenge.goal };
  }

  #show() {
    const { state } = this.#room.store;
    if (!state.challenge) return this.#dialog.close();
    const guests = guestsOf(state);
    const list = part(this.#dialog, "cards");
    const isCounted = guests.length > 0 && !this.store.state.isQuestion;
    part(this.#dialog, "wall-count").textContent = isCounted ? describeSolved(state) : "";
    part(this.#dialog, "wall-empty").hidden = guests.length > 0;
    const shown = guests.map((guest) => {
      const tile = this.#tiles.get(guest.id) ?? new Tile(guest, () => this.#putOnBoard(guest));
      this.#tiles.set(guest.id, tile);
      const isHere = state.members.some(({ id }) => id === guest.id);
      tile.show(
        state.wall.find(({ member }) => member.id === guest.id),
        isHere,
      );
      return tile.element;
    });
    const isSame =
      shown.length === list.children.length &&
      shown.every((tile, at) => tile === list.children[at]);
    if (!isSame) list.replaceChildren(...shown);
  }

  /** @param {Member} guest */
  #putOnBoard(guest) {
    return this.#outcome.attempt(async () => {
      this.#visit.showBoard();
      await this.#room.showAttempt(guest.id);
      this.#dialog.close();
    });
  }
}

/** One guest's place on the wall. */
class Tile {
  #picture = element("img", { alt: "" });
  #progress = element("small");
  #button;
  /** @type {Card | undefined} */
  #card;

  /** @param {Member} guest @param {() => unknown} putOnBoard */
  constructor(guest, putOnBoard) {
    const { handle } = guest;
    const label = tr("Put the copy of {handle} on the shared board", { handle });
    this.#button = button(
      { class: "wall-picture", "aria-label": label, title: label },
      putOnBoard,
      this.#picture,
      element("span", { class: "wall-badge" }, icon("check")),
    );
    const name = element("span", { class: "member-name" }, dotOf(guest), handle);
    this.element = element(
      "li",
      { "data-colour": guest.colour },
      this.#button,
      name,
      this.#progress,
    );
  }

  /** @param {Card | undefined} card @param {boolean} isHere */
  show(card, isHere) {
    if (card && card !== this.#card) this.#picture.src = `data:image/png;base64,${card.picture}`;
    this.#card = card;
    this.#picture.hidden = !card;
    this.#button.disabled = !card;
    this.element.classList.toggle("solved", Boolean(card?.solved));
    const unsolved = !isHere
      ? tr("Has left")
      : card
        ? trContext("a guest", "Working")
        : tr("Not started");
    this.#progress.textContent = card?.solved ? tr("Solved") : unsolved;
  }
}
