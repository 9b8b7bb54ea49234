import { formatInteger } from "../../core/format.js";
import { tr } from "../../core/sentences.js";

/**
 * @import { Lane, Prospect } from "../../core/protocol.js"
 * @import { Questions } from "./questions.js"
 */

/** An outcome's plainest words, and then the others. @param {Prospect} prospect */
export function wordsFor({ effect, becomes, headline }) {
  const [title = "", ...details] = [effect, becomes, headline].flatMap((words) => words ?? []);
  return { title, details };
}

/**
 * What the chip says.
 * @param {Questions} questions
 * @param {{playing: boolean, offline: boolean}} board
 * @returns {{status: string, title: string, detail?: string, moment?: string}}
 */
export function chipFor({ answer, isTooLarge, momentMatters }, { playing, offline }) {
  if (isTooLarge) return { status: "failed", title: tr("Too large to look ahead") };
  if (offline) return { status: "failed", title: tr("Looking ahead needs the server") };
  if (!answer) return { status: "looking", title: tr("Looking ahead…") };
  const { status, prospect, problem, searched } = answer;
  if (status === "waiting") return { status, title: tr("Pause to look ahead on so large a board") };
  if (status === "failed")
    return { status, title: problem ?? tr("It outgrew the memory for a preview") };
  if (status === "looking") {
    const soFar = tr("Nothing certain after {n:,} generations…", { n: searched ?? 0 });
    return { status, title: searched ? soFar : tr("Looking ahead…") };
  }
  const { title, details } = prospect
    ? wordsFor(prospect)
    : { title: tr("Leaves the board empty"), details: [] };
  const words = { title, detail: details.join(" · ") };
  if (!playing) return { status: "found", ...words };
  const generation = formatInteger(answer.generation);
  const moment = momentMatters
    ? tr("The moment matters. This is for generation {generation}.", { generation })
    : tr("If put down at generation {generation}.", { generation });
  return { status: "found", ...words, moment };
}

/** @param {Lane} lane */
export function describeLane({ name, period }) {
  if (!period) return tr("{name} lane", { name });
  return tr("{name} lane, one every {period:,} generations", { name, period });
}
