import { Superseded } from "../client/commands.js";
import { boxOf, encloses } from "../core/box.js";
import { can } from "../core/capabilities.js";
import { Problem } from "../core/protocol.js";
import { tr } from "../core/sentences.js";
import { Store } from "../core/store.js";
import { watchLeaving } from "./leaving.js";

/**
 * @import { Bounds, Rule, RuleCatalogue } from "../core/protocol.js"
 * @import { Parts } from "./context.js"
 */

/** The name by which a typed rule may call for a rule file. @param {string} text */
function typedName(text) {
  return text.split(":")[0].trim();
}

/** Changes the board's rule, and knows the rules on offer. */
export class Rules {
  store = new Store(
    /** @type {{catalogue: RuleCatalogue, dropped: Map<string, string>}} */ ({
      catalogue: { presets: [], names: [], files: [] },
      // The texts of the rule files that this tab has met, by name.
      dropped: new Map(),
    }),
  );

  #parts;
  /** @type {Rule | null} */
  #shown = null;
  /** The board before a change of rule, until the new rule is described. @type {Bounds} */
  #boundsBefore = null;

  /** @param {Parts<"api" | "board" | "stage" | "notices">} parts */
  constructor(parts) {
    const { board } = parts;
    this.#parts = parts;
    board.store.watch(["offline"], ({ offline }) => offline || this.#loadCatalogue());
    board.applied.listen(({ change }) => {
      // What was said of a rule or a file is untrue once that is undone.
      if (change.kind === "undo") parts.notices.note("");
      this.#boundsBefore = (change.kind === "rule" && board.store.state.frame?.bounds) || null;
    });
    watchLeaving(parts);
    board.store.watch(["about"], ({ about }) => {
      if (about && about.rule !== this.#shown) this.#announce(about.rule);
    });
  }

  /** The texts of the rule files that a pattern may need. */
  get sources() {
    return [...this.store.state.dropped.values()];
  }

  /** @param {string} name @param {string} source */
  add(name, source) {
    this.store.set({ dropped: new Map(this.store.state.dropped).set(name, source) });
  }

  /** What a typed rule means, or what is wrong with it. @param {string} text */
  check(text) {
    const source = this.#sourceOf(text);
    return this.#parts.api.rule(text, source ? [source] : []);
  }

  /**
   * Goes on under another rule. Only a file of the server's has to be asked for first, so the
   * others keep their place among edits and can be chosen offline.
   * @param {string} text
   * @param {string | null} source its rule file, by default the one known by that name
   * @param {boolean} simplifies whether a whole table is to be written as counts, if it can be
   */
  async change(text, source = this.#sourceOf(text), simplifies = false) {
    const { api, board, notices } = this.#parts;
    let rule = { text, source };
    if (!source && this.#isInFolder(text)) {
      const answer = await api.rule(text, []);
      if (!answer.rule) throw new Problem(answer.problem);
      rule = answer.rule;
    }
    const file = rule.source ? { source: rule.source } : {};
    const done = await board.edit({
      kind: "rule",
      rule: rule.text,
      ...file,
      ...(simplifies && { simplifies }),
    });
    notices.note("");
    return done;
  }

  /** Goes on under another rule, and shows its grid if that is new. @param {string} text */
  async changeGrid(text) {
    const before = this.#shown?.grid_text;
    const { bounds } = await this.change(text);
    await this.showGrid(text, bounds, before);
  }

  /**
   * Fits the view to a rule's grid. The board's own description comes only with the next frame.
   * @param {string} text
   * @param {Bounds} bounds
   * @param {string} [unless] the text of a grid that needs no new view
   */
  async showGrid(text, bounds, unless) {
    const { rule } = await this.check(text);
    if (rule?.grid && rule.grid_text !== unless) this.#parts.stage.fit({ bounds, grid: rule.grid });
  }

  /**
   * Goes on under a rule from a list. The grid and the order stay, unless they came with a world.
   * @param {string} notation
   * @param {string | null} source
   */
  pick(notation, source) {
    const rule = this.#shown;
    const isPreset = this.#parts.board.settings.presetRule?.endsWith(
      `${rule?.grid_text}${rule?.order}`,
    );
    const isWorld = isPreset || !can(rule, "grids") || rule?.relations.length;
    return isWorld ? this.change(notation, source) : this.changeNotation(notation, source);
  }

  /** Keeps the board's grid. @param {string} notation @param {string | null} source */
  changeNotation(notation, source = null) {
    return this.changeKeepingOrder(notation + (this.#shown?.grid_text ?? ""), source);
  }

  /** Likewise for a whole table, which takes its usual notation if it has one. @param {string} map */
  changeTable(map) {
    return this.changeKeepingOrder(map + (this.#shown?.grid_text ?? ""), null, true);
  }

  /**
   * Keeps the board's update order, or says that the new rule cannot have it.
   * @param {string} text without an order
   * @param {string | null} source
   */
  async changeKeepingOrder(text, source, simplifies = false) {
    const order = this.#shown?.order;
    if (!order) return this.change(text, source, simplifies);
    try {
      return await this.change(text + order, source, simplifies);
    } catch (error) {
      if (!(error instanceof Problem) || error instanceof Superseded) throw error;
      const done = await this.change(text, source, simplifies);
      this.#parts.notices.note(
        tr("Cells now update all at once, as this rule or grid takes no order."),
      );
      return done;
    }
  }

  /** @param {string} text */
  #sourceOf(text) {
    const name = typedName(text);
    if (name === this.#shown?.notation) return this.#shown.source;
    return this.store.state.dropped.get(name) ?? null;
  }

  /** @param {string} text */
  #isInFolder(text) {
    const name = typedName(text).toLowerCase();
    return this.store.state.catalogue.files.some((file) => file.toLowerCase() === name);
  }

  async #loadCatalogue() {
    // If the server is away the page says so, and this is tried again when it is back.
    const catalogue = await this.#parts.api.rules().catch(() => null);
    if (catalogue) this.store.set({ catalogue });
  }

  /** Says what the user should know of a rule that has come onto the board. @param {Rule} rule */
  #announce(rule) {
    const [before, bounds] = [this.#shown, this.#boundsBefore];
    [this.#shown, this.#boundsBefore] = [rule, null];
    const isKnown = this.store.state.dropped.has(rule.notation) || this.#isInFolder(rule.notation);
    // A design changes under one name, which should stand for its latest form.
    if (rule.source && (rule.design || !isKnown)) this.add(rule.notation, rule.source);

    const { notices } = this.#parts;
    // A model whose numbers change finds a state for every cell.
    const isRetuned = rule.parameters && rule.parameters.template === before?.parameters?.template;
    const lostStates = before && bounds && rule.states < before.states && !isRetuned;
    const lostSpace = bounds && rule.box && !encloses(boxOf(rule.box), boxOf(bounds));
    if (lostStates || lostSpace) {
      notices.noteAlso(describeLoss(Boolean(lostStates), lostSpace ? rule.space : null));
    }
    if (rule.caveat && rule.caveat !== before?.caveat) notices.noteAlso(rule.caveat);
  }
}

/**
 * @param {boolean} lostStates whether cells were in states that the new rule lacks
 * @param {string | null} space the new space, if cells were outside it
 */
function describeLoss(lostStates, space) {
  if (!space)
    return tr("Cells in states that this rule lacks were dropped. Undo brings them back.");
  if (!lostStates)
    return tr("Cells outside the {space} were dropped. Undo brings them back.", { space });
  return tr(
    "Cells in states that this rule lacks or outside the {space} were dropped. Undo brings them back.",
    { space },
  );
}
