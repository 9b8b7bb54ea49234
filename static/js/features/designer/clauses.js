// A design's clauses, as sentences whose words can be changed.

import { halfWidth } from "../../core/format.js";
import { MAX_CLAUSES, MAX_CONDITIONS, Problem } from "../../core/protocol.js";
import { tr, trContext, trParts } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";
import { EMPTY, floodingClause, NEIGHBOURS, withNewClause } from "./designs.js";
import { addButton, choice, field, iconButton, phrase, rowsIn } from "./widgets.js";

/**
 * @import { Clause, Condition, Design } from "../../core/protocol.js"
 * @import { Notices } from "../../ui/notices.js"
 * @import { Draft } from "./draft.js"
 * @import { Option, Wording } from "./widgets.js"
 *
 * @typedef {"at least" | "at most" | "exactly" | "between"} Relation
 */

// engine/explain/designs.py quotes a clause in the same words.
/** @type {Record<string, Wording>} */
const CHANGE = {
  any: (fields) => trParts("{was} cell becomes {becomes}", fields),
  vowel: (fields) => trParts("An {was} cell becomes {becomes}", fields),
  other: (fields) => trParts("A {was} cell becomes {becomes}", fields),
};
/** @type {Record<string, Wording>} */
const FIRST_CONDITION = {
  one: (fields) => trParts("if {relation} {count} neighbour is {state}", fields),
  many: (fields) => trParts("if {relation} {count} neighbours are {state}", fields),
  range: (fields) => trParts("if {relation} {count} and {most} neighbours are {state}", fields),
};
/** @type {Record<string, Wording>} */
const LATER_CONDITION = {
  one: (fields) => trParts("and {relation} {count} neighbour is {state}", fields),
  many: (fields) => trParts("and {relation} {count} neighbours are {state}", fields),
  range: (fields) => trParts("and {relation} {count} and {most} neighbours are {state}", fields),
};
const FLOODS = tr(
  "This would fill all empty space at once, so the board keeps its last rule. Add a chance, or ask for a neighbour that is not empty.",
);

/** @type {Option<Relation>[]} */
const RELATIONS = [
  { value: "at least", label: tr("at least") },
  { value: "at most", label: tr("at most") },
  { value: "exactly", label: tr("exactly") },
  { value: "between", label: tr("between") },
];
const FIRST_CHANCE = 50;

/** @param {Draft} draft @param {Notices} notices */
export function clauseList(draft, notices) {
  const list = element("ol", { class: "clauses" });
  const show = rowsIn(list, (index) => clauseRow(draft, index, notices));
  const add = addButton(tr("Add a sentence"), () => {
    draft.change(withNewClause(draft.design));
    list.lastElementChild?.querySelector("select")?.focus();
  });
  draft.store.watch(["design"], ({ design }) => {
    show(design.clauses);
    add.hidden = design.clauses.length >= MAX_CLAUSES;
  });
  // A button that removes its own row must not take the focus out of the list with it.
  const node = element("div", { tabindex: "-1" }, list, add);
  list.addEventListener("click", () => document.activeElement === document.body && node.focus());
  return node;
}

/** @param {Draft} draft @param {number} index @param {Notices} notices */
function clauseRow(draft, index, notices) {
  const present = () => draft.design.clauses[index];
  /** @param {Clause[]} clauses */
  const setClauses = (clauses) => draft.change({ ...draft.design, clauses });
  /** @param {Partial<Clause>} changes */
  const change = (changes) =>
    setClauses(draft.design.clauses.with(index, { ...present(), ...changes }));

  const was = choice(tr("The cell's state"), (/** @type {number | null} */ state) =>
    change({ was: state }),
  );
  const becomes = choice(tr("What it becomes"), (/** @type {number} */ state) =>
    change({ becomes: state }),
  );
  const head = phrase({ was: was.node, becomes: becomes.node });

  const conditions = element("div");
  const showConditions = rowsIn(conditions, (at) =>
    conditionRow(draft, at, (condition) => {
      const replacement = condition ? [condition] : [];
      change({ conditions: present().conditions.toSpliced(at, 1, ...replacement) });
    }),
  );
  const addCondition = addButton(tr("Condition"), () => {
    const fresh = { state: present().becomes || null, least: 1, most: null };
    change({ conditions: [...present().conditions, fresh] });
    conditions.lastElementChild?.querySelector("select")?.focus();
  });

  const chance = field({ inputmode: "decimal", "aria-label": tr("Chance in percent") }, (text) =>
    notices.attempt(() => change({ chance: percentIn(halfWidth(text)) })),
  );
  const chanceWords = phrase({ chance: chance.node });
  chanceWords.show((fields) => trParts("with a chance of {chance} %", fields));
  const removeChance = iconButton(tr("Remove the chance"), "close", () => change({ chance: null }));
  const chanceLine = element("div", { class: "clause-line" }, chanceWords.node, removeChance);
  const addChance = addButton(tr("Chance"), () => {
    change({ chance: FIRST_CHANCE });
    chance.node.focus();
    chance.node.select();
  });

  /** @param {number} to */
  function move(to) {
    const { clauses } = draft.design;
    setClauses(clauses.with(index, clauses[to]).with(to, present()));
    const moved = node.parentElement?.children[to];
    const arrows = [...(moved?.querySelectorAll(".clause-moves > :not([hidden])") ?? [])];
    /** @type {HTMLElement | undefined} */ (arrows.at(to < index ? 0 : -1))?.focus();
  }

  const up = iconButton(tr("Move up"), "chevron", () => move(index - 1));
  const down = iconButton(tr("Move down"), "chevron", () => move(index + 1));
  up.classList.add("upward");
  const remove = iconButton(tr("Remove the sentence"), "clear", () =>
    setClauses(draft.design.clauses.toSpliced(index, 1)),
  );
  const order = element("span", { class: "clause-moves" }, up, down);
  const problem = element("small", { class: "problem", "aria-live": "polite" });
  const tools = element("div", { class: "clause-tools" }, addCondition, addChance, order, remove);
  const node = element(
    "li",
    { "aria-label": tr("Sentence {number}", { number: index + 1 }) },
    ...[head.node, conditions, chanceLine, problem, tools],
  );

  /** @param {Clause} clause */
  function show(clause) {
    const { design } = draft;
    const states = stateOptions(design);
    was.show([...states, { value: null, label: trContext("state", "Any") }], clause.was);
    becomes.show(states, clause.becomes);
    const hasVowel = clause.was !== null && /^[aeiou]/i.test(states[clause.was].label);
    head.show(CHANGE[clause.was === null ? "any" : hasVowel ? "vowel" : "other"]);
    showConditions(clause.conditions);
    addCondition.hidden = clause.conditions.length >= MAX_CONDITIONS;
    chanceLine.hidden = clause.chance === null;
    addChance.hidden = clause.chance !== null;
    const digits = { maximumSignificantDigits: 15 };
    chance.show(clause.chance?.toLocaleString("en", digits) ?? "");
    up.hidden = index === 0;
    down.hidden = index === design.clauses.length - 1;
    problem.textContent = floodingClause(design) === index ? FLOODS : "";
    node.classList.toggle("faulty", Boolean(problem.textContent));
  }

  return { node, show };
}

/**
 * @param {Draft} draft
 * @param {number} index among its clause's conditions
 * @param {(condition: Condition | null) => void} replace
 */
function conditionRow(draft, index, replace) {
  /** @type {Condition} */
  let shown;
  const firstCount = () => shown.least ?? shown.most ?? 0;
  const neighbours = () => NEIGHBOURS[draft.design.neighbourhood];

  /** @param {Relation} relation @param {number} count */
  function bound(relation, count) {
    const start = Math.min(count, neighbours() - 1);
    const [least, most] = {
      "at least": [count, null],
      "at most": [null, count],
      exactly: [count, count],
      between: [start, Math.max(start + 1, shown.most ?? 0)],
    }[relation];
    replace({ ...shown, least, most });
  }

  const relation = choice(trContext("of numbers", "Comparison"), (/** @type {Relation} */ how) =>
    bound(how, firstCount()),
  );
  const count = choice(tr("Number of neighbours"), (/** @type {number} */ number) =>
    bound(relationOf(shown), number),
  );
  const most = choice(tr("Most neighbours"), (/** @type {number} */ number) =>
    replace({ ...shown, most: number }),
  );
  const state = choice(tr("The neighbours' state"), (/** @type {number | null} */ value) =>
    replace({ ...shown, state: value }),
  );
  const words = phrase({
    relation: relation.node,
    count: count.node,
    most: most.node,
    state: state.node,
  });
  const remove = iconButton(tr("Remove the condition"), "close", () => replace(null));

  /** @param {Condition} condition */
  function show(condition) {
    shown = condition;
    const how = relationOf(condition);
    // A count may be left over from a larger neighbourhood.
    const highest = Math.max(neighbours(), firstCount(), condition.most ?? 0);
    const counts = Array.from({ length: highest + 1 }, (_, n) => ({ value: n, label: String(n) }));
    const last = condition.most ?? highest;
    relation.show(RELATIONS, how);
    count.show(counts, firstCount());
    most.show(counts.slice(Math.min(firstCount() + 1, last)), last);
    const states = [
      ...stateOptions(draft.design),
      { value: null, label: trContext("state", "not empty") },
    ];
    state.show(states, condition.state);
    const wordings = index ? LATER_CONDITION : FIRST_CONDITION;
    words.show(wordings[how === "between" ? "range" : firstCount() === 1 ? "one" : "many"]);
  }

  return { node: element("div", { class: "clause-line" }, words.node, remove), show };
}

/** @param {Condition} condition @returns {Relation} */
function relationOf({ least, most }) {
  if (least === null) return "at most";
  if (most === null) return "at least";
  return least === most ? "exactly" : "between";
}

/** @param {Design} design @returns {Option<number>[]} */
function stateOptions({ states }) {
  return [
    { value: EMPTY, label: trContext("state", "empty") },
    ...states.map(({ name, colour }, at) => ({ value: at + 1, label: name, colour: `#${colour}` })),
  ];
}

/** Some keypads have a comma for the decimal point. @param {string} text */
function percentIn(text) {
  const percent = Number.parseFloat(text.replace(",", "."));
  if (/^[\d.,]+ ?%?$/.test(text) && percent >= 0 && percent <= 100) return percent;
  throw new Problem(tr("A chance is a number from 0 to 100, such as 50 or 0.01."));
}
