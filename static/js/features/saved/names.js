import { tr } from "../../core/sentences.js";

export const UNTITLED = tr("Untitled");

/**
 * A name, with the lowest number after it that tells it from some others if it needs one.
 * @param {string} name
 * @param {string[]} taken
 */
export function freeName(name, taken) {
  const stem = name.replace(/ \(\d+\)$/, "");
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${stem} (${number})`;
  return free;
}
