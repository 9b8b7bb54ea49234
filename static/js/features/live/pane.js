import { tr, trPlural } from "../../core/sentences.js";
import { together } from "../../core/store.js";
import { copyText } from "../../ui/clipboard.js";
import { find, listen, part } from "../../ui/dom.js";
import { LOCALE } from "../../ui/locale.js";
import { Outcome } from "../../ui/outcome.js";
import { QrCode } from "../../ui/qr-code.js";
import { spacedCode } from "./handles.js";
import { mountMembers } from "./members.js";

/**
 * @import { LiveRoom, RoomState } from "../../client/room.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Visit } from "./visit.js"
 */

const TIME = new Intl.DateTimeFormat(LOCALE, { timeStyle: "short" });
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** One for all rooms, as it listens to its button for good. @type {QrCode | undefined} */
let qrCode;

/** The share dialog's Live pane: the ways to join, who is here, and the host's controls. */
export class LivePane {
  #room;
  #pane;
  #tab;
  #goLive;
  #link;
  #outcome;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #expiry;

  /** @param {Parts<"root" | "api">} parts @param {LiveRoom} room @param {Visit} visit */
  constructor({ root, api }, room, visit) {
    const dialog = find(root, 'dialog[data-part="share"]', HTMLDialogElement);
    const pane = find(dialog, '[data-pane="live"]', HTMLElement);
    const outcome = new Outcome(dialog);
    this.#room = room;
    this.#pane = pane;
    this.#outcome = outcome;
    this.#tab = find(dialog, '[data-shows="live"]', HTMLElement);
    this.#goLive = find(dialog, '[data-action="go-live"]', HTMLElement);
    this.#link = find(pane, "#live-link", HTMLInputElement);
    const site = this.#link.dataset.lanUrl || api.url("");
    this.#link.value = site + room.link.slice(api.url("").length);
    part(pane, "live-reach").hidden = !LOOPBACK.test(new URL(site).hostname);
    qrCode ??= new QrCode(part(pane, "live-qr-code"), api);
    this.#offerTab(true);
    this.#askToEnd(false);

    const [mayDraw, mayJoin] = [this.#box("may-draw"), this.#box("may-join")];
    /** @type {Record<string, () => unknown>} */
    const presses = {
      "copy-live-link": () => this.#copyLink(),
      "renew-code": () => room.renewCode(),
      "may-draw": () => room.lock(!mayDraw.checked).finally(() => this.#show(room.store.state)),
      "may-join": () => room.close(!mayJoin.checked).finally(() => this.#show(room.store.state)),
      "keep-copy": async () =>
        outcome.say(tr("It is in My boards, as “{name}”.", { name: await visit.keepCopy() })),
      "leave-room": () => visit.leave(),
      "ask-end": () => this.#askToEnd(true),
      "keep-room": () => this.#askToEnd(false),
      "end-room": () => room.end(),
    };
    this.cleanUp = together(
      ...Object.entries(presses).map(([name, press]) =>
        listen(part(pane, name), "click", () => outcome.attempt(async () => press())),
      ),
      room.store.watch(["you", "locked", "closed", "code", "codeExpires", "keepDays"], (state) =>
        this.#show(state),
      ),
      mountMembers(part(pane, "members"), room, outcome),
      () => clearTimeout(this.#expiry),
      () => this.#offerTab(false),
    );
  }

  /** Turns the open dialog to this pane. */
  show() {
    this.#tab.click();
    this.#link.focus();
  }

  /** Called whenever the pane comes into view. */
  refresh() {
    const { isHost, status } = this.#room.store.state;
    qrCode?.show(this.#link.value);
    this.#askToEnd(false);
    // Without a code the link still works, and New code tries again.
    if (isHost && status === "live" && !this.#code) this.#room.renewCode().catch(() => {});
  }

  /** The join code, unless it has expired. */
  get #code() {
    const { code, codeExpires } = this.#room.store.state;
    return (codeExpires ?? 0) > Date.now() ? code : null;
  }

  /** @param {string} name */
  #box(name) {
    return find(this.#pane, `[data-part="${name}"]`, HTMLInputElement);
  }

  /** @param {boolean} isInRoom */
  #offerTab(isInRoom) {
    this.#tab.hidden = !isInRoom;
    this.#tab.toggleAttribute("data-first", isInRoom);
    // Its action decides `hidden`.
    this.#goLive.toggleAttribute("data-unavailable", isInRoom);
  }

  /** @param {RoomState} state */
  #show(state) {
    const { you, isHost, locked, closed, codeExpires, keepDays } = state;
    const pane = this.#pane;
    const code = this.#code;
    pane.dataset.role = isHost ? "host" : "guest";
    part(pane, "join-code").textContent = code ? spacedCode(code) : "–";
    part(pane, "code-note").textContent =
      code && codeExpires
        ? tr("The code works until {time}, and the link as long as the room.", {
            time: TIME.format(codeExpires),
          })
        : you
          ? tr("The code has expired. The link still works.")
          : "";
    part(pane, "renew-code").hidden = !isHost || Boolean(code);
    clearTimeout(this.#expiry);
    if (code && codeExpires)
      this.#expiry = setTimeout(
        () => this.#show(this.#room.store.state),
        codeExpires - Date.now() + 1,
      );
    this.#box("may-draw").checked = !locked;
    this.#box("may-join").checked = !closed;
    part(pane, "keep-days").textContent = you ? describeKeeping(keepDays) : "";
  }

  /** @param {boolean} isAsking */
  #askToEnd(isAsking) {
    const [foot, question] = [part(this.#pane, "room-foot"), part(this.#pane, "end-question")];
    const hadFocus = (isAsking ? foot : question).contains(document.activeElement);
    foot.hidden = isAsking;
    question.hidden = !isAsking;
    if (hadFocus) part(this.#pane, isAsking ? "keep-room" : "ask-end").focus();
  }

  async #copyLink() {
    if (await copyText(this.#link.value))
      this.#outcome.say(tr("The live link is on the clipboard."));
    else this.#outcome.warn(tr("The browser did not let Petri copy."));
  }
}

/** @param {number} days */
function describeKeeping(days) {
  return trPlural(
    "The room is kept for {n} day after the last person leaves.",
    "The room is kept for {n} days after the last person leaves.",
    days,
  );
}
