import { Problem } from "../../core/protocol.js";
import { paragraph, tr, trParts, trPlural } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";
import { card } from "./card.js";

/**
 * @import { LibraryPage } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Workings } from "../feature.js"
 */

const PAGE_SIZE = 16;

/**
 * @param {Parts<"api" | "board" | "stage" | "notices" | "layout" | "ghost">} parts
 * @returns {Workings}
 */
export default function libraryFeature(parts) {
  return { tabs: { library: () => libraryTab(parts) } };
}

/**
 * Named patterns to search and browse, each a click from running.
 * @param {Parts<"api" | "board" | "stage" | "notices" | "layout" | "ghost">} parts
 */
function libraryTab(parts) {
  const field = element("input", {
    type: "search",
    "aria-label": tr("Search the library"),
    placeholder: tr("Search: LWSS, gun, p3, c/4…"),
    autocomplete: "off",
    spellcheck: "false",
  });
  const filters = element("div", {
    class: "filters",
    role: "radiogroup",
    "aria-label": tr("Show"),
  });
  const tally = element("small", { "aria-live": "polite" });
  const list = element("ul", { class: "gallery", "aria-label": tr("Patterns") });
  const skipped = element("details", { class: "skipped", hidden: "" });
  const more = element("button", { type: "button", class: "button", hidden: "" }, tr("Show more"));
  const credits = { lexicon: lexiconCredit(), golly: gollyCredit() };
  const notice = element("small", { class: "credit" }, credits.lexicon, credits.golly);
  credits.golly.hidden = true;

  let group = "all";
  /** Where the next page starts. */
  let next = 0;
  /** Answers may come out of order, and only the latest question's counts. */
  let asked = 0;
  /** @type {string[]} */
  let reasons = [];

  /** @param {number} offset */
  async function load(offset) {
    const question = ++asked;
    // Until the answer comes, another page would be of the wrong list.
    next = -1;
    list.ariaBusy = "true";
    try {
      const found = await parts.api.library({ q: field.value, group, offset, limit: PAGE_SIZE });
      if (question === asked) show(found, offset);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (question !== asked) return;
      tally.textContent = paragraph(tr("The library did not load."), problem.message);
      watcher.unobserve(more);
      more.textContent = tr("Load the library again");
      more.hidden = false;
      next = offset;
    }
    if (question === asked) list.ariaBusy = "false";
  }

  /** @param {LibraryPage} found @param {number} offset */
  function show(found, offset) {
    if (!filters.hasChildNodes()) filters.append(...found.groups.map(filter));
    const cards = found.patterns.map((entry) => card(parts, entry));
    if (offset) list.append(...cards);
    else list.replaceChildren(...cards);
    if (document.activeElement === more) cards[0]?.querySelector("button")?.focus();
    reasons = [...(offset ? reasons : []), ...found.skipped];
    showSkipped(skipped, reasons);
    notice.hidden = group === "files";
    credits.lexicon.hidden = group === "golly";
    if (!offset) credits.golly.hidden = true;
    if (found.patterns.some(({ is_gollys }) => is_gollys)) credits.golly.hidden = false;
    const groupName = new Map(found.groups).get(group) ?? "";
    const nothing =
      group === "all"
        ? tr("Nothing matches. Try a name, a kind, a period or a speed.")
        : tr("Nothing matches in {group}. Try a name, a kind, a period or a speed.", {
            group: groupName,
          });
    const count = found.total - reasons.length;
    const summary = count
      ? trPlural(
          "{n:,} pattern. Pick one to watch it.",
          "{n:,} patterns. Pick one to watch it.",
          count,
        )
      : nothing;
    tally.textContent = paragraph(summary, found.problem);
    next = found.next ?? -1;
    more.textContent = tr("Show more");
    more.hidden = found.next === null;
    // Watching afresh reports it again, if a short page has left it in view.
    watcher.unobserve(more);
    watcher.observe(more);
  }

  /** @param {[string, string]} group */
  function filter([name, label]) {
    const radio = element("input", { type: "radio", name: "library-group" });
    radio.checked = name === group;
    radio.addEventListener("change", () => {
      group = name;
      load(0);
    });
    return element("label", {}, radio, label);
  }

  const loadMore = () => next >= 0 && load(next);
  const watcher = new IntersectionObserver((changes) => {
    if (changes.at(-1)?.isIntersecting) loadMore();
  });
  more.addEventListener("click", loadMore);
  field.addEventListener("input", () => load(0));
  load(0);
  const rows = [field, filters, tally, skipped, list, more, notice];
  return element("div", { class: "library" }, ...rows);
}

/** @param {HTMLElement} details @param {string[]} reasons */
function showSkipped(details, reasons) {
  details.hidden = !reasons.length;
  details.replaceChildren(
    element("summary", {}, trPlural("Skipped {n:,} file", "Skipped {n:,} files", reasons.length)),
    ...reasons.map((reason) => element("p", {}, reason)),
  );
}

/** @param {string} href @param {string} text */
function link(href, text) {
  return element("a", { href, target: "_blank", rel: "noreferrer" }, text);
}

function gollyCredit() {
  return element(
    "p",
    {},
    ...trParts("{golly}'s files are by Andrew Trevorrow, Tomas Rokicki and its contributors.", {
      golly: link("https://golly.sourceforge.io/", "Golly"),
    }),
  );
}

function lexiconCredit() {
  return element(
    "p",
    {},
    ...trParts("From the {lexicon} by Stephen Silver, Dave Greene and David Bell. {licence}", {
      lexicon: link("https://conwaylife.com/ref/lexicon/lex_home.htm", "Life Lexicon"),
      licence: link("https://creativecommons.org/licenses/by-sa/3.0/", "CC BY-SA 3.0"),
    }),
  );
}
