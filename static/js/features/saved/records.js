// The form of saved boards. docs/storage.md describes it, and every version must stay readable.

import { Drawing, modifiesPattern } from "../../client/drawing.js";
import { DEFAULT_SETTINGS } from "../../client/settings.js";

/**
 * @import { Base, Big, Change, Entry } from "../../core/protocol.js"
 * @import { DrawingData } from "../../client/drawing.js"
 * @import { Settings } from "../../client/settings.js"
 */

/**
 * Who is shown a record: My boards, a new tab that finds nothing listed, or only its own tab.
 * @typedef {"listed" | "recent" | "tab"} Shelf
 *
 * What can change about a board without an edit.
 * @typedef {Settings & {savedAt: number, name: string | null, thumbnail: string[],
 *   playing: boolean}} Look
 *
 * All of a record but its drawing's entries, base and earlier settings, which are its parts.
 * @typedef {Look & {id: string, version: number, revision: string, shelf: Shelf, generation: Big,
 *   undone: number, pending: Change[], copyOf?: string | null}} Header
 * @typedef {{id: [string, "entries", number], value: Entry[]}
 *   | {id: [string, "base"], value: Base | undefined}
 *   | {id: [string, "settings"], value: Record<number, Settings>}} Part
 *
 * Version 1 had no parts, and kept the user's name for a board on the entry that started it.
 * @typedef {Partial<Header> & Pick<Header, "id" | "version" | "savedAt" | "name" | "playing" | "pending">
 *   & {drawing: DrawingData & {entries: {name?: string}[]}}} Version1
 *
 * @typedef {Header & {drawing: Drawing}} BoardRecord
 *
 * @typedef {object} Bookmark
 * @property {string | null} holder the page that has the record open
 * @property {string} revision of the record that the rest applies to
 * @property {Big} generation
 * @property {Look} look
 */

export const RECORD_VERSION = 2;

/**
 * Other versions are not read, listed, changed or deleted.
 * @param {Header | Version1 | undefined} stored
 * @returns {stored is Header | Version1}
 */
export function isReadable(stored) {
  return stored?.version === 1 || (stored?.version === RECORD_VERSION && "undone" in stored);
}

/**
 * The header of a record of any version, with whatever its bookmark knows better.
 * @param {Header | Version1} stored
 * @param {Bookmark | null} bookmark
 * @returns {Header}
 */
export function readHeader(stored, bookmark) {
  const header = "drawing" in stored ? headerOfVersion1(stored) : stored;
  if (bookmark?.revision !== header.revision) return header;
  return { ...header, ...bookmark.look, generation: bookmark.generation };
}

/**
 * Puts a record together. Returns null if its entries are gone, as another tab has deleted it.
 * @param {Header | Version1} stored
 * @param {Part[]} parts in the order of their keys
 * @param {Bookmark | null} bookmark
 * @returns {BoardRecord | null}
 */
export function readRecord(stored, parts, bookmark) {
  const header = readHeader(stored, bookmark);
  const contents = "drawing" in stored ? contentsOfVersion1(stored) : joinParts(parts);
  const { undone, generation, speed, comparison, place, credits, presetRule, quiz } = header;
  if (contents.entries.length <= undone) return null;
  const drawing = new Drawing({ ...contents, undone, generation });
  drawing.settings = {
    speed,
    comparison,
    place,
    credits,
    ...(presetRule && { presetRule }),
    ...(quiz && { quiz }),
  };
  return { ...header, drawing };
}

/** @param {Part[]} parts @returns {Pick<DrawingData, "entries" | "base" | "settings">} */
function joinParts(parts) {
  /** @type {Entry[]} */
  const entries = [];
  const others = new Map();
  for (const { id, value } of parts) {
    if (id[1] !== "entries") others.set(id[1], value);
    else if (id[2] <= entries.length) {
      // A run replaces all from its index on: those were undone when it was added.
      entries.length = id[2];
      for (const entry of /** @type {Entry[]} */ (value)) entries.push(entry);
    }
  }
  return { entries, base: others.get("base"), settings: others.get("settings") };
}

/** @param {Version1} stored @returns {Header} */
function headerOfVersion1(stored) {
  const { drawing: data, ...fields } = stored;
  const drawing = new Drawing({ ...data, ...contentsOfVersion1(stored) });
  const isWork = modifiesPattern(drawing.lastEdit) || stored.pending.some(modifiesPattern);
  return {
    ...drawing.settings,
    revision: "",
    thumbnail: [],
    shelf: isWork ? "listed" : "tab",
    ...fields,
    generation: data.generation,
    undone: data.undone,
  };
}

/** @param {Version1} stored @returns {Pick<DrawingData, "entries" | "base" | "settings">} */
function contentsOfVersion1({ drawing, speed = DEFAULT_SETTINGS.speed }) {
  /** @type {(Entry & {name?: string})[]} */
  const entries = drawing.entries;
  const settings = entries.map(({ name }) => ({
    ...DEFAULT_SETTINGS,
    speed,
    credits: name ? { name } : {},
  }));
  return {
    entries: entries.map(({ generation, edit }) => ({ generation, edit })),
    base: drawing.base,
    settings,
  };
}
