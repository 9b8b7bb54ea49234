import { Problem } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { RECORD_VERSION } from "./records.js";
import { newId } from "./storage.js";

/**
 * @import { Base } from "../../core/protocol.js"
 * @import { Drawing } from "../../client/drawing.js"
 * @import { DrawingFile } from "./drawing-file.js"
 * @import { BoardRecord, Header, Part } from "./records.js"
 * @import { BoardStorage } from "./storage.js"
 */

/**
 * Enough about a write to tell what has changed since.
 * @typedef {{revision: string, first: number, additions: number, start: number,
 *   base: Base | undefined}} Written
 */

/** A saved drawing can be undone past all but the oldest of so many loads. */
const LOADS_KEPT = 4;

/**
 * Writes one record again and again, each time with only the parts that have changed.
 *
 * A write does not count on those still under way, any of which may fail: it holds all that
 * differs from the last one known to be stored.
 */
export class RecordWriter {
  #storage;
  /** Null if the next write must be whole. @type {Written | null} */
  #stored = null;
  /** @type {Set<Written>} */
  #underWay = new Set();

  /** @param {Pick<BoardStorage, "write">} storage @param {BoardRecord} [record] as it was read */
  constructor(storage, record) {
    this.#storage = storage;
    // An earlier version is migrated by its first write, which happens whole or not at all.
    if (record?.version === RECORD_VERSION) this.#stored = describe(record, record.drawing, 0);
  }

  /**
   * Resolves to false if another tab had changed or deleted the record, which must then be
   * written again. Throws if storage is off or full.
   * @param {Header} header
   * @param {Drawing} drawing
   */
  async write(header, drawing) {
    // Pending undos must find the entries that they go back to.
    const first = drawing.loadBefore(LOADS_KEPT, lowestLiveCount(header, drawing));
    const written = describe(header, drawing, first);
    const earlier = [this.#stored, ...this.#underWay];
    /** @param {keyof Written} field */
    const hasChanged = (field) =>
      earlier.some((other) => !other || other[field] !== written[field]);
    const isWhole = hasChanged("first");
    const from = isWhole ? first : drawing.firstAddedSince(this.#stored?.additions ?? 0);

    const { id } = header;
    /** @type {Part[]} */
    const parts = [];
    if (from < drawing.entries.length) {
      parts.push({ id: [id, "entries", from - first], value: drawing.entries.slice(from) });
    }
    if (isWhole || hasChanged("base"))
      parts.push({ id: [id, "base"], value: drawing.baseFrom(first) });
    if (isWhole || hasChanged("start")) {
      parts.push({ id: [id, "settings"], value: drawing.settingsFrom(first) });
    }

    this.#underWay.add(written);
    try {
      const replaced = await this.#storage.write(header, parts);
      const isIntact = isWhole || (this.#stored !== null && replaced === this.#stored.revision);
      this.#stored = isIntact ? written : null;
      return isIntact;
    } catch (error) {
      this.#stored = null;
      throw error;
    } finally {
      this.#underWay.delete(written);
    }
  }
}

/** Stores a drawing as a new record in My boards. @param {BoardStorage} storage @param {DrawingFile} file */
export async function addRecord(
  storage,
  { name, drawing, pending, savedAt = Date.now(), thumbnail = [] },
) {
  const header = {
    ...drawing.settings,
    id: newId(),
    version: RECORD_VERSION,
    revision: newId(),
    shelf: /** @type {const} */ ("listed"),
    generation: drawing.generation,
    undone: drawing.undone,
    playing: false,
    pending,
    name,
    savedAt,
    thumbnail,
  };
  await new RecordWriter(storage).write(header, drawing).catch(() => {
    throw new Problem(tr("This browser's storage is full or off."));
  });
}

/** @param {Header} header @param {Drawing} drawing @param {number} first @returns {Written} */
function describe({ revision }, { additions, start, base }, first) {
  return { revision, first, additions, start, base };
}

/** At least so many entries stay in effect through the pending changes. @param {Header} header @param {Drawing} drawing */
function lowestLiveCount({ pending }, { liveCount }) {
  return liveCount - pending.filter(({ kind }) => kind === "undo").length;
}
