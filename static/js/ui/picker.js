import { describeCells } from "../core/format.js";
import { tr, trPlural } from "../core/sentences.js";
import { dialogNamed } from "./dialog.js";
import { part } from "./dom.js";
import { entry } from "./entry.js";

/** @import { Reading } from "../core/protocol.js" */

/** What was understood of a file, such as "RLE, rule B3/S23, 5 cells". @param {Reading} reading */
export function describeReading({ format, rule, population }) {
  return tr("{format}, rule {rule}, {cells}", { format, rule, cells: describeCells(population) });
}

/**
 * Returns a function that asks which of several patterns is wanted, and gives null for none.
 * @param {HTMLElement} root
 */
export function createPicker(root) {
  const dialog = dialogNamed(root, "pick");
  const list = part(dialog, "found");
  /** @type {(reading: Reading | null) => void} */
  let answer = () => {};
  dialog.addEventListener("close", () => dialog.open || answer(null));

  /** @param {Reading[]} readings @returns {Promise<Reading | null>} */
  return (readings) =>
    new Promise((resolve) => {
      answer(null);
      answer = resolve;
      const entries = readings.map((reading, index) => {
        const { member } = reading;
        const isAlone = !readings.some((other) => other !== reading && other.member === member);
        const name =
          reading.name || (isAlone && member) || tr("Pattern {number}", { number: index + 1 });
        const detail = name === member ? "" : member;
        return entry({ name, detail, line: describeReading(reading) }, () => {
          dialog.close();
          resolve(reading);
        });
      });
      part(dialog, "how-many").textContent = trPlural(
        "Petri found {n} pattern.",
        "Petri found {n} patterns.",
        readings.length,
      );
      list.replaceChildren(...entries);
      dialog.showModal();
      list.querySelector("button")?.focus();
    });
}
