// All of My boards as one zip of drawing files, which the server packs and unpacks.

import { Problem } from "../../core/protocol.js";
import { paragraph, tr, trPlural } from "../../core/sentences.js";
import { download } from "../../ui/download.js";
import { DRAWING_SUFFIX, readDrawingFile, writeDrawingFile } from "./drawing-file.js";
import { addRecord } from "./record-writer.js";
import { BoardStorage } from "./storage.js";

/**
 * @import { Api } from "../../client/api.js"
 * @import { DrawingFile } from "./drawing-file.js"
 * @import { SavedBoards } from "./saved.js"
 */

const TITLE = "petri-boards";

/** Whether a file is named as a backup is, perhaps with a browser's number. @param {File} file */
export function isBackup({ name }) {
  return name.startsWith(TITLE) && name.endsWith(".zip");
}

/** Each method resolves to a sentence about what it did. */
export class Backup {
  #api;
  #saved;
  #storage = new BoardStorage();

  /** @param {Api} api @param {SavedBoards} saved */
  constructor(api, saved) {
    this.#api = api;
    this.#saved = saved;
  }

  async export() {
    const files = (await this.#listed()).map((file) => ({
      name: file.name ?? "",
      text: writeDrawingFile(file),
    }));
    if (!files.length) throw new Problem(tr("There are no boards to export yet."));
    const name = download(await this.#api.zip(files), TITLE, ".zip");
    return trPlural("Saved {n:,} board as {name}.", "Saved {n:,} boards as {name}.", files.length, {
      name,
    });
  }

  /** Adds the boards of zips and drawing files, but for those that are here. @param {File[]} chosen */
  async import(chosen) {
    const members = (await Promise.all(chosen.map((file) => this.#membersOf(file)))).flat();
    const here = new Set((await this.#listed()).map(contentOf));
    /** @type {string[]} */
    const faults = [];
    let added = 0;
    for (const { name, text } of members) {
      try {
        const file = readDrawingFile(text);
        if (here.has(contentOf(file))) continue;
        await addRecord(this.#storage, file);
        added += 1;
      } catch (problem) {
        if (!(problem instanceof Problem)) throw problem;
        faults.push(tr("{file}: {problem}", { file: name, problem: problem.message }));
      }
    }
    const known = members.length - added - faults.length;
    const summary = known
      ? tr("Added {added}, and had {known} already.", {
          added: boards(added),
          known: boards(known),
        })
      : tr("Added {added}.", { added: boards(added) });
    if (!faults.length) return summary;
    const leftOut = trPlural("Left out {n:,} board.", "Left out {n:,} boards.", faults.length);
    throw new Problem(paragraph(summary, leftOut, faults[0]));
  }

  /** @returns {Promise<DrawingFile[]>} */
  async #listed() {
    const headers = await this.#saved.listed();
    return Promise.all(
      headers.map(async ({ id, savedAt, thumbnail }) => {
        const { name, drawing, pending } = await this.#saved.fileOf(id);
        return { name, drawing, pending, savedAt, thumbnail };
      }),
    );
  }

  /** @param {File} file */
  async #membersOf(file) {
    const isDrawing = file.name.toLowerCase().endsWith(DRAWING_SUFFIX);
    return isDrawing ? [{ name: file.name, text: await file.text() }] : this.#api.unzip(file);
  }
}

/** What makes two boards the same: their name and their edits. @param {DrawingFile} file */
function contentOf({ name, drawing, pending }) {
  const entries = drawing.entries.slice(drawing.start, drawing.liveCount);
  return JSON.stringify([name, entries, pending]);
}

/** @param {number} count */
function boards(count) {
  return trPlural("{n:,} board", "{n:,} boards", count);
}
