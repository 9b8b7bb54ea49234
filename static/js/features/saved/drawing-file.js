// A drawing as a file, with its whole history. Making one needs no server. docs/storage.md
// describes the format, which must stay readable.

import { Drawing } from "../../client/drawing.js";
import { DEFAULT_SETTINGS } from "../../client/settings.js";
import { Problem } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";

/**
 * @import { Change } from "../../core/protocol.js"
 * @import { Quiz, Settings } from "../../client/settings.js"
 * @typedef {{name: string | null, drawing: Drawing, pending: Change[], savedAt?: number,
 *   thumbnail?: string[]}} DrawingFile
 */

export const DRAWING_SUFFIX = ".petri";
const FORMAT = "petri-drawing";
const VERSION = 1;

/** @param {DrawingFile} file */
export function writeDrawingFile({ name, drawing, pending, savedAt, thumbnail }) {
  const content = { name, ...drawing.toData(), pending, savedAt, thumbnail };
  return JSON.stringify({ format: FORMAT, version: VERSION, ...content });
}

/** Checks what the page relies on. The server checks the edits. @param {string} text @returns {DrawingFile} */
export function readDrawingFile(text) {
  const file = parse(text);
  if (file?.format !== FORMAT)
    throw new Problem(tr("That file is not a Petri drawing, or is cut off."));
  if (file.version !== VERSION)
    throw new Problem(tr("That drawing is from a later version of Petri."));
  const { name, entries, undone, generation, base, settings, pending } = file;
  const isSound =
    (name === null || isText(name)) &&
    Array.isArray(entries) &&
    entries.every((entry) => isGeneration(entry?.generation) && isChange(entry.edit)) &&
    entries[0]?.edit.kind === "load" &&
    Number.isInteger(undone) &&
    undone >= 0 &&
    undone < entries.length &&
    isGeneration(generation) &&
    Object.values(settings ?? {}).every(areSettings) &&
    Array.isArray(pending) &&
    pending.every(isChange);
  if (!isSound) throw new Problem(tr("That drawing is damaged, so Petri cannot open it."));
  const drawing = new Drawing({ entries, undone, generation, base, settings });
  return { name, drawing, pending, ...cardOf(file) };
}

/** What My boards shows. A file opens without it. @param {{savedAt: unknown, thumbnail: unknown}} file */
function cardOf({ savedAt, thumbnail }) {
  return {
    ...(typeof savedAt === "number" && savedAt > 0 && savedAt <= Date.now() && { savedAt }),
    ...(Array.isArray(thumbnail) && thumbnail.every(isText) && { thumbnail }),
  };
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @param {unknown} value */
const isText = (value) => typeof value === "string";
/** @param {unknown} value */
const isGeneration = (value) => isText(value) && /^\d+$/.test(value);
/** @param {unknown} value */
const isDecimal = (value) => isText(value) && /^-?\d+(\.\d+)?$/.test(value);
/** @param {Change | undefined} change */
const isChange = (change) => isText(change?.kind);

/** @param {Settings | null} settings */
function areSettings(settings) {
  if (
    !(settings instanceof Object) ||
    !Object.keys(DEFAULT_SETTINGS).every((name) => name in settings)
  )
    return false;
  const { speed, comparison, place, credits, presetRule, quiz } = settings;
  return (
    (speed === "max" || Number.isFinite(speed)) &&
    (!comparison || (isText(comparison.difference) && isGeneration(comparison.split))) &&
    (!place ||
      ([place.x, place.y, place.zoom].every(isDecimal) && /^[\d.]*[1-9]/.test(place.zoom))) &&
    isText(presetRule ?? "") &&
    (!quiz || isQuiz(quiz)) &&
    Object.values(credits ?? [null]).every(isText)
  );
}

/** The server checks a goal's terms. @param {Quiz} quiz */
function isQuiz({ challenge, result }) {
  return (
    challenge instanceof Object &&
    Object.values(challenge.held_back ?? {}).every(isText) &&
    (!result || Array.isArray(result.sentences))
  );
}
