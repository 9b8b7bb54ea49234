import { HOST } from "../../core/protocol.js";
import { tr, trContext } from "../../core/sentences.js";
import { button, element, icon } from "../../ui/dom.js";
import { dotOf } from "./handles.js";

/**
 * @import { LiveRoom } from "../../client/room.js"
 * @import { Member } from "../../core/protocol.js"
 * @import { Outcome } from "../../ui/outcome.js"
 */

/**
 * Lists who is here. The host gets each guest's controls too.
 * @param {HTMLElement} list
 * @param {LiveRoom} room
 * @param {Outcome} outcome
 */
export function mountMembers(list, room, outcome) {
  /** The guest whose removal waits for an answer. @type {number | null} */
  let doubted = null;

  /** @param {number | null} member */
  function doubt(member) {
    const asked = member ?? doubted;
    doubted = member;
    show();
    focus(`${asked}-${member === null ? "remove" : "keep"}`);
  }

  /** @param {string | undefined} key */
  function focus(key) {
    [...list.querySelectorAll("button")].find(({ dataset }) => dataset.key === key)?.focus();
  }

  /** @param {Member} member */
  function row(member) {
    const { you, isHost, clock } = room.store.state;
    const { id } = member;
    const notes = [
      id === HOST && trContext("in a list of people", "host"),
      id === you?.id && trContext("in a list of people", "you"),
      id !== HOST && id === clock && trContext("in a list of people", "has the clock"),
    ];
    const name = element(
      "span",
      { class: "member-name" },
      dotOf(member),
      element("span", {}, member.handle),
      element("small", {}, notes.filter(Boolean).join(" · ")),
    );
    if (!isHost || id === HOST) return element("li", {}, name);
    if (id === doubted) return element("li", { class: "doubted" }, name, ...question(member));
    return element("li", {}, name, ...controls(member, id === clock));
  }

  /** @param {Member} member @param {boolean} hasClock */
  function controls(member, hasClock) {
    const { handle } = member;
    /** @param {string} key @param {string} label */
    const named = (key, label) => ({
      class: "button quiet",
      "data-key": `${member.id}-${key}`,
      "aria-label": label,
      title: label,
    });
    const passing = hasClock
      ? tr("Take the clock from {handle}", { handle })
      : tr("Pass the clock to {handle}", { handle });
    const pass = () => outcome.attempt(() => room.passClock(hasClock ? HOST : member.id));
    const clock = button(named("clock", passing), pass, icon("clock"));
    clock.classList.toggle("on", hasClock);
    return [
      clock,
      button(
        named("remove", tr("Remove {handle}", { handle })),
        () => doubt(member.id),
        icon("close"),
      ),
    ];
  }

  /** @param {Member} member */
  function question({ id }) {
    /** @param {boolean} erases */
    const remove = (erases) => () => outcome.attempt(() => room.remove(id, { erases }));
    return [
      button(
        { class: "button danger", "data-key": `${id}-out` },
        remove(false),
        trContext("a guest", "Remove"),
      ),
      button(
        { class: "button danger", "data-key": `${id}-erase` },
        remove(true),
        tr("Remove and undo their edits"),
      ),
      button({ class: "button", "data-key": `${id}-keep` }, () => doubt(null), tr("Cancel")),
    ];
  }

  function show() {
    const focused = list.querySelector(":focus")?.getAttribute("data-key");
    list.replaceChildren(...room.store.state.members.map(row));
    if (focused) focus(focused);
  }

  return room.store.watch(["members", "you", "clock"], show);
}
