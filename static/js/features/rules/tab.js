import { can } from "../../core/capabilities.js";
import { tr, trPlural } from "../../core/sentences.js";
import { button, element } from "../../ui/dom.js";
import { entry } from "../../ui/entry.js";
import { countToggles } from "./counts.js";
import { ruleField } from "./field.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { FillSlot } from "../../ui/panel.js"
 * @import { Workings } from "../feature.js"
 */

/** @param {Parameters<typeof ruleTab>[0]} parts @returns {Workings} */
export default function ruleTabFeature(parts) {
  return { tabs: { rule: (fill) => ruleTab(parts, fill) } };
}

/**
 * The board's rule, and every way to change it.
 * @param {Parts<"board" | "notices" | "actions" | "rules">} parts
 * @param {FillSlot} fill
 */
function ruleTab(parts, fill) {
  const title = element("h2");
  const description = element("p", { class: "muted" });
  const caveat = element("p", { class: "caveat" });
  const dropped = element("ul", { class: "entries", "aria-label": tr("Dropped rule files") });
  const presets = element("ul", { class: "entries", "aria-label": tr("Presets") });
  const folder = element("ul", { class: "entries", "aria-label": tr("The server's rule files") });
  const { actions, board, notices, rules } = parts;

  /**
   * @param {Parameters<typeof entry>[0]} words
   * @param {string} notation
   * @param {string | null} source
   */
  function choice(words, notation, source = null) {
    const row = entry(words, () => notices.attempt(() => rules.pick(notation, source)));
    row.dataset.notation = notation;
    return row;
  }

  function showRule() {
    const rule = board.store.state.about?.rule;
    if (!rule) return;
    const known = rule.source ? [] : rules.store.state.catalogue.presets;
    const preset = known.find(({ text }) => text === rule.notation);
    title.textContent =
      rule.name ??
      (rule.source || rule.parameters || !can(rule, "area") ? rule.notation : tr("Custom rule"));
    const states =
      rule.source && !rule.design
        ? trPlural("{n} state, from a rule file.", "{n} states, from a rule file.", rule.states)
        : trPlural("{n} state.", "{n} states.", rule.states);
    description.textContent = preset?.description ?? states;
    caveat.textContent = rule.caveat;
    caveat.hidden = !rule.caveat;
    for (const list of [dropped, presets, folder]) {
      for (const row of list.querySelectorAll("li")) {
        const isCurrent =
          row.dataset.notation === rule.notation && !rule.source === (list === presets);
        row.firstElementChild?.setAttribute("aria-current", String(isCurrent));
      }
    }
  }

  rules.store.watch(["catalogue", "dropped"], ({ catalogue, dropped: sources }) => {
    presets.replaceChildren(
      ...catalogue.presets.map(({ name, text, description: line }) =>
        choice({ name, detail: text === name ? "" : text, line }, text),
      ),
    );
    dropped.replaceChildren(
      ...[...sources].map(([name, source]) =>
        choice({ name, detail: tr("rule file") }, name, source),
      ),
    );
    folder.replaceChildren(...catalogue.files.map((name) => choice({ name }, name)));
    showRule();
  });
  board.store.watch(["about"], showRule);

  const open = button({ class: "button" }, () => actions.run("open"), tr("Open a rule file"));
  return element(
    "div",
    { class: "rule-tab" },
    element("div", { class: "words", "data-for-guests": "" }, title, description),
    ruleField(parts),
    caveat,
    ...fill("rule-model"),
    countToggles(parts),
    ...fill("rule-table"),
    ...fill("rule-space"),
    element("h3", {}, tr("Rules")),
    dropped,
    presets,
    element("h3", {}, tr("Rule files")),
    element(
      "p",
      { class: "muted" },
      tr("Drop a Golly .rule file on the page, or start Petri with --rules and a folder."),
    ),
    open,
    folder,
  );
}
