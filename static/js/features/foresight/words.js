import { formatInteger } from "../../core/format.js";

/**
 * @import { Lane, Prospect } from "../../core/protocol.js"
 * @import { Questions } from "./questions.js"
 */

/** An outcome's plainest words, and then the others. @param {Prospect} prospect */
export function wordsFor({ effect, becomes, headline }) {
  const [title = "", ...details] = [effect, becomes, headline].flatMap((words) => words ?? []);
  return { title, detail: details.join(" · ") };
}

/**
 * What the chip says.
 * @param {Questions} questions
 * @param {{playing: boolean, offline: boolean}} board
 * @returns {{status: string, title: string, detail?: string, moment?: string}}
 */
export function chipFor({ answer, isTooLarge, momentMatters }, { playing, offline }) {
  if (isTooLarge) return { status: "failed", title: "Too large to look ahead" };
  if (offline) return { status: "failed", title: "Looking ahead needs the server" };
  if (!answer) return { status: "looking", title: "Looking ahead…" };
  const { status, prospect, problem, searched } = answer;
  if (status === "waiting") return { status, title: "Pause to look ahead on so large a board" };
  if (status === "failed")
    return { status, title: problem ?? "It outgrew the memory for a preview" };
  if (status === "looking") {
    const soFar = `Nothing certain after ${formatInteger(String(searched ?? 0))} generations…`;
    return { status, title: searched ? soFar : "Looking ahead…" };
  }
  const words = prospect ? wordsFor(prospect) : { title: "Leaves the board empty" };
  if (!playing) return { status: "found", ...words };
  const generation = formatInteger(answer.generation);
  const moment = momentMatters
    ? `The moment matters. This is for generation ${generation}.`
    : `If put down at generation ${generation}.`;
  return { status: "found", ...words, moment };
}

/** @param {Lane} lane */
export function describeLane({ name, period }) {
  if (!period) return `${name} lane`;
  return `${name} lane, one every ${formatInteger(String(period))} generations`;
}
