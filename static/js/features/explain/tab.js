import { boxOf, describeSize } from "../../core/box.js";
import { splitComments } from "../../core/comments.js";
import { formatInteger } from "../../core/format.js";
import { tr, trContext } from "../../core/sentences.js";
import { button, element, setText } from "../../ui/dom.js";
import { createLegend } from "../../ui/legend.js";
import { withLinks } from "../../ui/links.js";
import { endingSection } from "./ending.js";
import { fateSection } from "./fate.js";

/**
 * @import { About } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Findings } from "./findings.js"
 * @import { RowParts } from "./row-actions.js"
 */

const HELD_BACK = tr("What becomes of this board is hidden until you press Reveal or Check.");
const HELD_BACK_IN_ROOM = tr(
  "What becomes of this board is hidden until the host ends the challenge or opens another board.",
);

/**
 * What is on the board: its fate, the words that came with it, its size, and what the colours mean.
 * @param {RowParts & Parts<"viewOptions" | "editing" | "rules">} parts
 * @param {Findings} findings
 * @param {HTMLElement} inspectorHome
 */
export function patternTab(parts, findings, inspectorHome) {
  const { board } = parts;
  const words = element("div", { class: "words" });
  const rule = element("dd");
  const space = element("dd");
  const size = element("dd", { "data-needs": "bounds" });

  const start = element("dd");
  const heldBack = element("p", { class: "muted held-back" });

  board.store.watch(["quiz"], ({ quiz }) => {
    heldBack.textContent = quiz ? HELD_BACK : HELD_BACK_IN_ROOM;
  });
  board.store.watch(["about"], ({ about }) => {
    if (!about) return;
    words.replaceChildren(...describe(about));
    rule.textContent = about.rule.notation;
    space.textContent = about.rule.space;
  });
  board.store.watch(["frame"], ({ frame }) => {
    if (!frame) return;
    setText(start, tr("generation {generation}", { generation: formatInteger(frame.start) }));
    setText(size, frame.bounds ? describeSize(boxOf(frame.bounds)) : trContext("a board", "empty"));
  });

  return element(
    "div",
    { class: "pattern-tab" },
    heldBack,
    fateSection(parts, findings),
    endingSection(parts),
    words,
    element("h3", {}, tr("On the board")),
    element(
      "dl",
      { class: "facts" },
      element("dt", {}, tr("Rule")),
      rule,
      element("dt", {}, tr("Space")),
      space,
      element("dt", { "data-needs": "bounds" }, tr("Size")),
      size,
      element("dt", {}, tr("Reset returns to")),
      start,
    ),
    historySwitch(parts),
    element("h3", { "data-needs": "cells" }, tr("Colours")),
    createLegend(parts),
    inspectorHome,
  );
}

/** Goes on under the rule that leaves a trail, or back. @param {Parts<"board" | "notices" | "rules">} parts */
function historySwitch({ board, notices, rules }) {
  let notation = "";
  const change = () => notices.attempt(() => rules.changeNotation(notation));
  const control = button({ class: "button history-switch" }, change);
  board.store.watch(["about"], ({ about }) => {
    notation = about?.rule.history_switch ?? "";
    control.hidden = !notation;
    control.textContent = about?.rule.states === 2 ? tr("Switch to History") : tr("Leave History");
    control.title = tr("Go on under {notation}", { notation });
  });
  return control;
}

/** @param {About} about */
function describe({ name, author, comments }) {
  const lines = [author && tr("By {author}", { author }), splitComments(comments).prose.trim()];
  const paragraphs = lines.flatMap((line) =>
    line ? [element("p", { class: "muted" }, ...withLinks(line))] : [],
  );
  return [element("h2", {}, name || tr("Untitled")), ...paragraphs];
}
