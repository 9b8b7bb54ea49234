import { can } from "../../core/capabilities.js";
import { tr, trPlural } from "../../core/sentences.js";
import { together } from "../../core/store.js";
import { button, element, icon, part, setText } from "../../ui/dom.js";
import { NO_SYMMETRY, symmetryOptions, takesSymmetry } from "../../ui/symmetries.js";
import { Shapes } from "../../view/shapes.js";
import { FindList } from "./list.js";
import { Search } from "./search.js";
import { Watching } from "./watching.js";

/**
 * @import { Rule } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 *
 * @typedef {Parts<"root" | "api" | "board" | "stage" | "notices" | "actions" | "layout">} DiscoverParts
 */

/** An unresolved soup takes as long as thousands that settle. */
const SLOW_IF_ONE_IN = 50;

/**
 * Fills a pane with the search of the board's rule. It runs while the user looks at it or at one
 * of its finds, and keeps its tally until the rule or the symmetry changes.
 * @param {DiscoverParts} parts
 * @param {HTMLElement} pane
 * @param {() => void} closed called when the user goes back
 */
export function mountPane(parts, pane, closed) {
  const { root, api, board, layout } = parts;
  const watching = new Watching(parts);
  const view = createView(pane);
  /** @type {{search: Search, list: FindList, release: () => void} | null} */
  let current = null;
  let isStoppedByUser = false;

  const isInSight = () => !pane.hidden && layout.state.panelOpen && layout.state.tab === "rule";

  /** @param {Rule} rule */
  function begin(rule) {
    current?.release();
    view.showRule(rule);
    // Soups are run on the infinite plane, whatever the board's grid.
    const ruleText = { text: rule.notation, source: rule.source };
    const search = new Search(api, ruleText, view.symmetry.value);
    const look = { shapes: new Shapes(rule.lattice), colours: rule.colours };
    const list = new FindList(search, watching, look);
    view.finds.replaceChildren(list.node);
    const release = together(search.store.listen(show), () => search.stop());
    current = { search, list, release };
    isStoppedByUser = false;
  }

  function show() {
    if (!current || !isInSight()) return;
    view.showSearch(current.search);
    current.list.update();
  }

  /** Starts or stops the search, to suit where the user is now. */
  function follow() {
    const rule = board.store.state.about?.rule;
    const isStale = rule && !(current && isOf(current.search, rule, view.symmetry.value));
    if (isStale && isInSight() && can(rule, "objects")) begin(rule);
    // Another rule came while the user was elsewhere, and the tab should tell of that one.
    else if (isStale) pane.hidden = true;
    if (!current) return;
    const { search } = current;
    const isAttended = isInSight() || (!pane.hidden && watching.store.state.key !== null);
    const shouldRun = isAttended && !document.hidden && !isStoppedByUser;
    const { wanted, problem } = search.store.state;
    if (shouldRun && !wanted && !problem) search.run();
    if (!shouldRun && wanted) search.stop();
    // On a phone it is a list to pick from, which may hide the board.
    if (isInSight()) part(root, "panel").dataset.tall = "true";
    show();
  }

  view.toggle.addEventListener("click", () => {
    isStoppedByUser = Boolean(current?.search.store.state.wanted);
    if (isStoppedByUser) current?.search.stop();
    else current?.search.run();
  });
  view.back.addEventListener("click", () => {
    pane.hidden = true;
    part(root, "panel").dataset.tall = "false";
    follow();
    closed();
  });
  view.symmetry.addEventListener("change", follow);
  document.addEventListener("visibilitychange", follow);
  board.store.watch(["about"], follow);
  layout.watch(["tab", "panelOpen"], follow);
  watching.store.listen(follow);

  return {
    open() {
      pane.hidden = false;
      isStoppedByUser = false;
      follow();
      view.title.focus();
      pane.closest(".panes")?.scrollTo(0, 0);
    },
  };
}

/** @param {Search} search @param {Rule} rule @param {string} symmetry */
function isOf(search, { notation, source }, symmetry) {
  const { rule } = search;
  return rule.text === notation && rule.source === source && search.symmetry === symmetry;
}

/** The pane's elements, and what writes their words. @param {HTMLElement} pane */
function createView(pane) {
  const back = button({ class: "back", "aria-label": tr("Back to the rule") }, () => {});
  back.append(icon("chevron"), tr("Rule"));
  const title = element("h2", { tabindex: "-1" }, tr("Discover"));
  const totals = element("small", { class: "totals", "data-testid": "discover-totals" });
  const ruleName = element("span", { class: "searched-rule" });
  const symmetry = element("select", {}, ...symmetryOptions());
  const symmetryLabel = element("label", {}, element("span", {}, tr("Symmetry")), symmetry);
  const status = element("span", { class: "rate" });
  const toggle = element("button", { type: "button", class: "button primary" });
  const remark = element("p", { class: "remark", role: "status" });
  const finds = element("div");
  const budget = element("small", { class: "budget" });
  pane.append(
    element("header", {}, back, title, totals),
    element("div", { class: "controls" }, ruleName, symmetryLabel, status, toggle),
    remark,
    finds,
    budget,
  );

  /** @param {Rule} rule */
  function showRule(rule) {
    ruleName.textContent = rule.name ?? rule.notation;
    ruleName.title = rule.notation;
    symmetryLabel.hidden = !takesSymmetry(rule);
    if (symmetryLabel.hidden) symmetry.value = NO_SYMMETRY;
  }

  /** @param {Search} search */
  function showSearch(search) {
    const { wanted, soups, minutes } = search.store.state;
    totals.dataset.soups = String(soups);
    setText(totals, soups ? totalsOf(search) : "");
    status.dataset.running = String(wanted);
    setText(status, rateOf(search));
    setText(toggle, wanted ? tr("Stop") : tr("Go on"));
    setText(remark, remarkOn(search));
    setText(budget, minutes ? budgetOf(minutes) : "");
  }

  return { back, title, symmetry, toggle, finds, showRule, showSearch };
}

/** @param {Search} search */
function rateOf({ store }) {
  const { wanted, rate } = store.state;
  if (!wanted) return tr("Stopped");
  if (rate === null) return tr("Searching…");
  return trPlural("{n:,} soup a second", "{n:,} soups a second", Number(rate.toPrecision(2)));
}

/** @param {Search} search */
function totalsOf({ tally }) {
  return [
    trPlural("{n:,} soup", "{n:,} soups", tally.soups),
    trPlural("{n:,} object", "{n:,} objects", tally.objects),
    trPlural("{n:,} kind", "{n:,} kinds", tally.kinds.size),
  ].join(" · ");
}

/** @param {number} minutes */
function budgetOf(minutes) {
  return trPlural(
    "This Petri searches for up to {n} minute an hour for each address.",
    "This Petri searches for up to {n} minutes an hour for each address.",
    minutes,
  );
}

/** @param {Search} search */
function remarkOn({ store, tally }) {
  const { problem, soups, wanted } = store.state;
  if (problem) return problem;
  if (!soups)
    return wanted ? tr("Getting ready. The first search can take half a minute to start.") : "";
  if (!tally.kinds.size && !tally.unresolved.count) return tr("Every soup so far has died out.");
  return tally.unresolved.count * SLOW_IF_ONE_IN > soups
    ? tr("Many of this rule's soups never settle, so the search is slow.")
    : "";
}
