import { findRoom } from "../../client/room.js";
import { halfWidth } from "../../core/format.js";
import { dialogNamed } from "../../ui/dialog.js";
import { find, part } from "../../ui/dom.js";
import { Outcome } from "../../ui/outcome.js";
import { recall } from "./memory.js";

/** @import { Parts } from "../../editor/context.js" */

/** A room's link or a code's, which people paste where a code is asked for. */
const ADDRESS = /\/([rj])\/([\w-]+)/;

/**
 * Returns a function that asks for a join code, and tries the one that it is given.
 * @param {Parts<"root" | "api">} parts
 * @param {(id: string) => unknown} enter
 * @param {() => string | undefined} presentRoom
 */
export function createJoinDialog({ root, api }, enter, presentRoom) {
  const dialog = dialogNamed(root, "join");
  const field = find(dialog, "input", HTMLInputElement);
  const rejoin = part(dialog, "rejoin");
  const outcome = new Outcome(dialog);

  /** @param {string} id */
  function join(id) {
    dialog.close();
    if (id !== presentRoom()) enter(id);
  }

  async function joinTyped() {
    const [, kind, name = field.value] = field.value.match(ADDRESS) ?? [];
    const id = kind === "r" ? name : await findRoom(api, halfWidth(name).trim());
    if (dialog.open) join(id);
  }

  part(dialog, "join-form").addEventListener("submit", (event) => {
    event.preventDefault();
    outcome.attempt(joinTyped);
  });
  rejoin.addEventListener("click", () => join(String(recall("petri.last-room"))));

  return (/** @type {string} */ code) => {
    const last = recall("petri.last-room");
    rejoin.hidden = !last || last === presentRoom();
    field.value = code;
    outcome.say("");
    dialog.showModal();
    field.focus();
    if (code) outcome.attempt(joinTyped);
  };
}
