import { HOST } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";

/** @import { Member } from "../../core/protocol.js" */

/** A member's made-up name, marked if it is the host's. @param {Member} member */
export function titleOf({ id, handle }) {
  return id === HOST ? tr("{handle} · host", { handle }) : handle;
}

/** A dot in a member's colour. @param {Member} member */
export function dotOf({ colour }) {
  return element("span", { class: "handle-dot", "data-colour": colour });
}

/** A join code in two halves, which is easier to read out. @param {string} code */
export function spacedCode(code) {
  const half = Math.ceil(code.length / 2);
  return `${code.slice(0, half)} ${code.slice(half)}`;
}
