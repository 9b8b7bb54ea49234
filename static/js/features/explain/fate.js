import { formatInteger, larger } from "../../core/format.js";
import { tr, trPlural } from "../../core/sentences.js";
import { button, element, setText } from "../../ui/dom.js";
import { censusList, outputList } from "./census.js";
import { periodMapSection } from "./period-map.js";
import { bringIntoView } from "./places.js";

/**
 * @import { Big, Group, Search, Verdict } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Findings } from "./findings.js"
 * @import { RowParts } from "./row-actions.js"
 */

/**
 * What becomes of the board's start, or of the selection if there is one.
 * @param {RowParts & Parts<"viewOptions" | "editing">} parts
 * @param {Findings} findings
 */
export function fateSection(parts, findings) {
  const { board, notices, stage, editing, viewOptions } = parts;
  const subject = element("h3", { class: "subject" }, tr("The selection, by itself"));
  const headline = element("h2");
  const story = element("p", { class: "muted" });
  const progress = element("progress", { "aria-label": tr("Progress of the search") });
  const details = element("div");
  const section = element(
    "section",
    { class: "fate", "data-testid": "fate", "data-needs": "fate", "data-answer": "" },
    subject,
    element("div", { "aria-live": "polite" }, headline),
    story,
    progress,
    details,
  );
  /** @type {Verdict | undefined} */
  let shown;

  /**
   * Goes to a generation, and shows some objects there.
   * @param {Big} generation
   * @param {Group[]} groups
   */
  function visit(generation, groups) {
    const places = findings.counted;
    return notices.attempt(async () => {
      const isThere = generation === board.store.state.frame?.generation;
      if (!isThere && (await board.seek(BigInt(generation))).generation !== generation) return;
      if (places) bringIntoView(places, groups, generation, stage.camera);
    });
  }

  /** @param {string} apgcode */
  function pick(apgcode) {
    const places = findings.counted;
    findings.store.set({ highlight: findings.store.state.highlight === apgcode ? null : apgcode });
    if (!places || !findings.store.state.highlight) return;
    const now = BigInt(board.store.state.frame?.generation ?? 0);
    const groups = places.groups.filter((group) => group.apgcode === apgcode);
    visit(String(larger(now, BigInt(places.first))), groups);
  }

  function lookFurther() {
    findings.lookFurther();
    // A server that is at its limit sends nothing new, and the button must still go.
    shown = undefined;
    show();
  }

  /** @param {Search} search @param {Verdict} verdict */
  function nextStep(search, { kind, settles_at: end, objects }) {
    if (end !== null && end !== search.start && findings.subject === "fate") {
      // Escaping ships are far away by then, and would shrink the rest to nothing.
      const staying = objects?.groups.filter(({ dx, dy }) => !dx && !dy) ?? [];
      const groups = staying.length ? staying : (objects?.groups ?? []);
      return [
        button(
          { class: "button" },
          () => visit(end, groups),
          tr("Go to generation {generation}", { generation: formatInteger(end) }),
        ),
      ];
    }
    if (kind !== "unknown" || !search.searched) return [];
    if (findings.horizonAfter(search))
      return [button({ class: "button" }, lookFurther, tr("Look further"))];
    const advice = tr("To look further still, export it and run petri identify with --max-gens.");
    return [element("p", { class: "muted" }, advice)];
  }

  function show() {
    const search = findings.store.state[findings.subject];
    const verdict = search?.verdict;
    const [title, line] = describe(search, findings.subject === "selection");
    section.dataset.status = search?.status ?? "looking";
    subject.hidden = findings.subject !== "selection";
    setText(headline, title);
    story.textContent = line;
    progress.hidden = section.dataset.status !== "looking";
    progress.value = search ? (search.searched ?? 0) / search.limit : 0;
    if (verdict === shown) return;
    shown = verdict;
    findings.store.set({ highlight: null });
    if (!search || !verdict) return details.replaceChildren();
    details.replaceChildren(
      element("p", { class: verdict.proven ? "evidence proven" : "evidence" }, verdict.evidence),
      ...nextStep(search, verdict),
      ...factGrid(verdict),
      ...periodMapSection(parts, verdict, findings),
      ...outputList(parts, verdict),
      ...censusList(parts, verdict, findings.counted && pick),
    );
  }

  findings.store.watch(["fate", "selection"], show);
  editing.watch(["selection"], show);
  findings.store.watch(["highlight"], ({ highlight }) => {
    for (const row of details.querySelectorAll("button[data-apgcode]")) {
      row.setAttribute("aria-pressed", String(row.getAttribute("data-apgcode") === highlight));
    }
  });
  viewOptions.watch(["names"], ({ names }) => {
    for (const box of details.querySelectorAll("input")) {
      if (box.name === "names") box.checked = names;
    }
  });
  return section;
}

/** @param {Verdict} verdict */
function factGrid({ facts }) {
  const boxes = facts.map(({ name, value, meaning, wide }) =>
    element(
      "div",
      { class: wide ? "wide" : "", title: meaning },
      element("dt", {}, name),
      element("dd", {}, value),
    ),
  );
  return boxes.length ? [element("dl", { class: "statistics" }, ...boxes)] : [];
}

/** A headline, and a line under it. @param {Search | null} search @param {boolean} isSelection */
function describe(search, isSelection) {
  if (search?.verdict) return [search.verdict.headline, search.verdict.story];
  if (search?.status === "failed") {
    return [tr("No verdict"), tr("Something went wrong in the search. The board is not affected.")];
  }
  if (search?.status === "empty") {
    const advice = isSelection
      ? tr("Select some cells, and Petri works out what lies ahead.")
      : tr("Draw or open a pattern, and Petri works out what lies ahead.");
    return [tr("Nothing here yet"), advice];
  }
  const searched = search?.searched ?? 0;
  const progress = trPlural("{n:,} generation so far.", "{n:,} generations so far.", searched);
  return [tr("Working out its fate…"), searched ? progress : ""];
}
