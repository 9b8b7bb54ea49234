import { formatNumber } from "../../core/format.js";
import { HOST } from "../../core/protocol.js";
import { tr, trContext, trParts, trPlural } from "../../core/sentences.js";
import { together } from "../../core/store.js";
import { element, find, listen, part, setText } from "../../ui/dom.js";
import { dotOf, spacedCode } from "./handles.js";
import { describeSolved } from "./wall.js";

/**
 * @import { LiveRoom, RoomState } from "../../client/room.js"
 * @import { Member } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Attempt } from "./attempt.js"
 * @import { Following } from "./following.js"
 * @import { Visit } from "./visit.js"
 * @import { Wall } from "./wall.js"
 *
 * @typedef {object} Face how an item of the strip looks
 * @property {string} label
 * @property {string} [short] for a phone. Without one it has only its picture there
 * @property {string} [icon]
 * @property {string} [hint]
 * @property {boolean} [pressed]
 */

const MOST_DOTS = 5;
/** @type {Partial<Record<RoomState["status"], string>>} */
const STATUS_WORDS = {
  live: trContext("the state of a room", "Live"),
  offline: tr("Reconnecting…"),
  full: tr("The room is full"),
};
/** Cursors and views change many times a second, and the strip shows neither. @type {(keyof RoomState)[]} */
const SHOWN = [
  "status",
  "you",
  "members",
  "clock",
  "locked",
  "code",
  "challenge",
  "wall",
  "onBoard",
];

/**
 * The line under the header that says who is here and who may do what.
 * @param {Parts<"root" | "notices" | "actions">} parts
 * @param {LiveRoom} room
 * @param {{visit: Visit, following: Following, attempt: Attempt, wall: Wall}} others
 */
export function mountStrip({ root, notices, actions }, room, { visit, following, attempt, wall }) {
  const strip = part(root, "room-strip");

  /** What each button does. @type {Record<string, () => unknown>} */
  const presses = {
    people: () => actions.run("share"),
    code: () => actions.run("share"),
    follow: () => following.toggle(),
    lock: () => room.lock(!room.store.state.locked),
    "take-clock": () => room.passClock(HOST),
    wall: () => wall.open(),
    attempt: () => attempt.open(),
    back: () => attempt.leave(),
    leave: () => visit.leave(),
  };

  function show() {
    const { state } = room.store;
    const { status, you, members } = state;
    strip.dataset.status = status;
    const words = part(strip, "room-status");
    const text = STATUS_WORDS[status] ?? tr("Joining…");
    setText(words, text);
    part(strip, "room-dots").replaceChildren(...members.slice(0, MOST_DOTS).map(dotOf));
    part(strip, "room-you").replaceChildren(...(you ? whoYouAre(you) : []));
    const faces = facesOf(state, {
      ...following.store.state,
      ...attempt.store.state,
      ...wall.store.state,
    });
    for (const item of strip.querySelectorAll("[data-item]")) {
      if (item instanceof HTMLElement) showFace(item, faces[String(item.dataset.item)]);
    }
  }

  strip.hidden = false;
  return together(
    ...Object.entries(presses).map(([name, press]) =>
      listen(find(strip, `[data-item="${name}"]`, HTMLElement), "click", () =>
        notices.attempt(press),
      ),
    ),
    room.store.watch(SHOWN, show),
    following.store.listen(show),
    attempt.store.listen(show),
    wall.store.listen(show),
    () => {
      strip.hidden = true;
    },
  );
}

/**
 * The items that show, by name.
 * @param {RoomState} state
 * @param {{isFollowing: boolean, isOpen: boolean, isQuestion: boolean}} page `isOpen` is of the
 *   guest's copy
 * @returns {Record<string, Face | false | null | undefined>}
 */
function facesOf(state, { isFollowing, isOpen, isQuestion }) {
  const { status, you, members, isHost, clock, locked, code, challenge, wall, onBoard } = state;
  if (!you || status === "full") {
    const waiting = status === "full" && { label: state.message };
    return { waiting, leave: { label: tr("Leave"), short: tr("Leave") } };
  }
  const count = formatNumber(members.length);
  const isGuestOnBoard = !isHost && onBoard;
  const drawing = locked
    ? { label: tr("Drawing is locked"), icon: "lock" }
    : { label: tr("Everyone may draw"), icon: "draw" };
  const holder = members.find(({ id }) => id === clock);
  const whoRuns = holder
    ? tr("{handle} has the clock", { handle: holder.handle })
    : tr("A guest who is away has the clock");
  const hasClock = clock === you.id;
  const progress = isQuestion ? tr("The wall") : describeSolved(state);
  return {
    people: {
      label: trPlural("{n:,} here", "{n:,} here", members.length),
      short: count,
      hint: tr("Who is here, and how to join"),
    },
    code:
      isHost && code
        ? { label: tr("Code {code}", { code: spacedCode(code) }), hint: tr("How to join") }
        : null,
    follow:
      isGuestOnBoard &&
      (isFollowing
        ? {
            label: tr("Following the host"),
            short: tr("Following"),
            pressed: true,
            hint: tr("Look around alone"),
          }
        : { label: tr("Follow the host"), short: tr("Follow"), pressed: false }),
    lock: isHost && { ...drawing, hint: locked ? tr("Let everyone draw") : tr("Lock drawing") },
    drawing: isGuestOnBoard && drawing,
    clock: isGuestOnBoard &&
      !hasClock && { label: clock === HOST ? tr("The host has the clock") : whoRuns },
    "take-clock":
      clock !== HOST &&
      (isHost
        ? { label: whoRuns, hint: tr("Take the clock back") }
        : hasClock && {
            label: tr("You have the clock"),
            pressed: true,
            hint: tr("Hand the clock back"),
          }),
    wall:
      isHost &&
      (challenge
        ? { label: progress, short: progress, hint: tr("Show the wall") }
        : { label: tr("Send a challenge"), short: tr("Challenge") }),
    attempt: !isHost &&
      challenge &&
      !isOpen && { label: tr("Work on the challenge"), short: tr("Challenge") },
    copy: !onBoard && { label: describeOwnBoard(isOpen, wall) },
    back: !onBoard && { label: tr("Back to the shared board"), short: tr("Shared board") },
  };
}

/** @param {boolean} isAttempt @param {RoomState["wall"]} wall */
function describeOwnBoard(isAttempt, wall) {
  if (!isAttempt) return tr("Only you see this board");
  return wall.some(({ solved }) => solved)
    ? tr("The host sees that you solved it")
    : tr("Your own copy, which the host can see");
}

/** @param {HTMLElement} item @param {Face | false | null | undefined} face */
function showFace(item, face) {
  item.hidden = !face;
  if (!face) return;
  const { label, short = "", icon, hint = label, pressed } = face;
  find(item, ".long", HTMLElement).textContent = label;
  find(item, ".short", HTMLElement).textContent = short;
  item.title = hint;
  item.classList.toggle("on", Boolean(pressed));
  if (icon) item.querySelector("use")?.setAttribute("href", `#icon-${icon}`);
}

/** @param {Member} you */
function whoYouAre(you) {
  const handle = element(
    "strong",
    { "data-colour": you.colour, "data-testid": "handle" },
    you.handle,
  );
  const pieces =
    you.id === HOST
      ? trParts("You are {handle}, the host", { handle })
      : trParts("You are {handle}", { handle });
  // A narrow strip hides the words, and keeps the handle.
  return pieces.map((piece) => (piece === handle ? handle : element("span", {}, piece)));
}
