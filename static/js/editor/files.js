import { presetOf } from "../client/settings.js";
import { Problem } from "../core/protocol.js";
import { paragraph, series, tr, trPlural } from "../core/sentences.js";
import { needsByline, showByline } from "../ui/byline.js";
import { createPicker, describeReading } from "../ui/picker.js";
import { showAnyLink } from "./open-link.js";

/**
 * @import { Reading, Reading as Found } from "../core/protocol.js"
 * @import { Notices } from "../ui/notices.js"
 * @import { Parts } from "./context.js"
 *
 * @typedef {File | string} Source
 * @typedef {{source: Source, problem: Problem}} Refused
 */

/** The formats of a reading that the user did not bring, and of one that has only a rule. */
const LIBRARY = "library";
const RULE_FILE = "rule file";

/**
 * Opens what the user has brought. A link opens as it says, and anything else as a pattern.
 * @param {Parts<"board" | "stage" | "notices" | "layout" | "saved">} parts
 * @param {Reading} reading
 */
export async function openReading(parts, reading) {
  if (!reading.link) return loadReading(parts, reading);
  await showAnyLink(parts, reading, reading.link);
  if (needsByline(reading)) showByline(document.body, parts.board, reading);
  parts.notices.note(paragraph(...reading.warnings));
}

/**
 * Puts a pattern on the board, paused and in full view, and says what was understood.
 * @param {Parts<"board" | "stage" | "notices" | "layout">} parts
 * @param {Reading} reading
 */
export async function loadReading(parts, reading) {
  const { board, stage, notices, layout } = parts;
  const { bounds } = await board.edit({ kind: "load", text: reading.text }, reading.generation);
  board.configure(presetOf(reading));
  stage.fitReading(reading, bounds);
  if (reading.format === LIBRARY) {
    notices.note("");
    return board.opened.emit(reading);
  }
  const { name, author, member, warnings } = reading;
  const values = {
    title: name || member || tr("a pattern"),
    author,
    facts: describeReading(reading),
  };
  const summary = author
    ? tr("Opened {title} by {author}: {facts}.", values)
    : tr("Opened {title}: {facts}.", values);
  if (warnings.length) notices.note(paragraph(summary, ...warnings));
  else notices.noteBriefly(summary);
  if (reading.has_comments) layout.set({ tab: "pattern" });
  offerSwap(notices, reading, (swapped) => loadReading(parts, swapped));
  board.opened.emit(reading);
}

/**
 * Where it was a guess which cells are alive, adds a button to the note that reverses the guess.
 * @param {Notices} notices
 * @param {Reading} reading
 * @param {(swapped: Reading) => Promise<unknown>} use
 */
export function offerSwap(notices, reading, use) {
  const { swapped, text, population, bounds, warnings } = reading;
  if (!swapped) return;
  const other = { ...reading, ...swapped, swapped: { text, population, bounds, warnings } };
  notices.addButton(tr("Swap alive and dead"), () => use(other));
}

/** @param {DataTransfer | null} transfer @returns {Source[]} */
export function contentOf(transfer) {
  const files = [...(transfer?.files ?? [])];
  const text = transfer?.getData("text/plain") || transfer?.getData("URL");
  // A spreadsheet copies a picture of its cells beside their text.
  const isIllustrated = text && files.every(({ type }) => type.startsWith("image/"));
  if (files.length && !isIllustrated) return files;
  return text ? [text] : [];
}

/** Makes sense of what is opened, dropped or pasted: patterns, rule files, or both. */
export class Files {
  #parts;
  #pick;
  /** What could not be read last time, perhaps for want of a rule file. @type {Refused[]} */
  #refused = [];

  /**
   * @param {HTMLElement} root
   * @param {Parts<"api" | "board" | "notices" | "layout" | "rules">} parts
   */
  constructor(root, parts) {
    this.#parts = parts;
    this.#pick = createPicker(root);
  }

  /**
   * The pattern that the user wants of these, or null if there is nothing more to do with them.
   * @param {Source[]} sources
   * @returns {Promise<Found | null>}
   */
  async patternIn(sources) {
    const rulesFirst = sources.toSorted((one, other) => +isRuleFile(other) - +isRuleFile(one));
    const { found, refused } = await this.#read(rulesFirst);
    const ruleFiles = found.filter(({ format }) => format === RULE_FILE);
    /** @param {Refused} refusal */
    const wasWaiting = ({ problem }) =>
      ruleFiles.some(({ notation }) => problem.message.includes(notation));
    const waiting = [...this.#refused, ...refused].filter(wasWaiting);
    const retried = await this.#read(waiting.map(({ source }) => source));
    this.#refused = [...refused.filter((refusal) => !wasWaiting(refusal)), ...retried.refused];

    const problems = this.#refused.map(({ source, problem }) =>
      sources.length > 1
        ? tr("{file}: {problem}", { file: nameOf(source), problem: problem.message })
        : problem.message,
    );
    this.#parts.notices.error(paragraph(...problems.slice(0, 3)));
    const patterns = [...found, ...retried.found].filter(({ format }) => format !== RULE_FILE);
    if (patterns.length) return patterns.length > 1 ? this.#pick(patterns) : patterns[0];
    if (ruleFiles.length) await this.#offer(ruleFiles);
    return null;
  }

  /** One by one, so that each can use the rule files before it. @param {Source[]} sources */
  async #read(sources) {
    const { api, rules } = this.#parts;
    /** @type {Found[]} */
    const found = [];
    /** @type {Refused[]} */
    const refused = [];
    for (const source of sources) {
      try {
        for (const reading of await api.read(source, nameOf(source), rules.sources)) {
          const { format, notation, rule_source } = reading;
          if (format === RULE_FILE && rule_source) rules.add(notation, rule_source);
          found.push({ ...reading, member: reading.member || nameOf(source) });
        }
      } catch (problem) {
        if (!(problem instanceof Problem)) throw problem;
        refused.push({ source, problem });
      }
    }
    return { found, refused };
  }

  /** Switches to a lone rule file that has room for the board's cells. @param {Reading[]} files */
  async #offer(files) {
    const { board, notices, rules, layout } = this.#parts;
    const { about, frame } = board.store.state;
    const [{ rule, notation, rule_source, states }] = files;
    if (files.length === 1 && (!frame?.bounds || states >= (about?.rule.states ?? 2))) {
      await rules.pick(notation, rule_source);
      return notices.noteBriefly(
        trPlural(
          "The board now runs {rule}, a rule file with {n} state.",
          "The board now runs {rule}, a rule file with {n} states.",
          states,
          { rule },
        ),
      );
    }
    const names = series(files.map((file) => file.rule));
    notices.note(
      tr("Added to the Rule tab: {names}. The board keeps its rule until you pick one.", { names }),
    );
    layout.set({ tab: "rule", panelOpen: true });
  }
}

/** @param {Source} source */
function nameOf(source) {
  return source instanceof File ? source.name : "";
}

/** @param {Source} source */
function isRuleFile(source) {
  return /\.(rule|table|tree)$/i.test(nameOf(source));
}
