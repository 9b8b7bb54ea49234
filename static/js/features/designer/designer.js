import { halfWidth } from "../../core/format.js";
import { MAX_NAME_LENGTH, MAX_SEED } from "../../core/protocol.js";
import { tr, trParts } from "../../core/sentences.js";
import { button, element, icon } from "../../ui/dom.js";
import { clauseList } from "./clauses.js";
import { hasChance, plainCounts } from "./designs.js";
import { Draft } from "./draft.js";
import { statePlot } from "./plot.js";
import { starts } from "./starts.js";
import { stateList } from "./states.js";
import { choice, field, iconButton, phrase } from "./widgets.js";

/**
 * @import { Design } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Option } from "./widgets.js"
 */

/** @type {Option<Design["neighbourhood"]>[]} */
const NEIGHBOURHOODS = [
  { value: "moore", label: tr("the 8 cells around it") },
  { value: "von neumann", label: tr("the 4 cells at its sides") },
  { value: "hexagonal", label: tr("the 6 hexagons around it") },
];
/** New seeds are short enough to read out. */
const NEW_SEEDS = 100_000;

/**
 * Fills a pane with the designer.
 * @param {Parts<"api" | "board" | "stage" | "notices" | "actions" | "layout" | "rules">} parts
 * @param {HTMLElement} pane
 * @param {() => void} close
 */
export function mountDesigner(parts, pane, close) {
  const { board, notices } = parts;
  const draft = new Draft(parts);
  const title = element("h2", { tabindex: "-1" }, tr("Invent a rule"));
  const back = button({ class: "back", "aria-label": tr("Back to the rules") }, close);
  back.append(icon("chevron"), tr("Rule"));

  const name = field(
    { type: "text", "aria-label": tr("The rule's name"), maxlength: String(MAX_NAME_LENGTH) },
    (text) => draft.change({ ...draft.design, name: text }),
  );
  name.node.classList.add("design-name");
  draft.store.watch(["design"], ({ design }) => name.show(design.name));

  const origin = element("small", { class: "origin" });
  board.store.watch(["about"], ({ about }) => {
    origin.hidden = !about || Boolean(about.rule.design);
    origin.textContent =
      about && plainCounts(about.rule)
        ? tr("This is the board's rule in sentences. Change any word, and the board follows.")
        : tr("This is Life in sentences. Change any word, and the board takes up your rule.");
  });

  pane.append(
    element("header", {}, back, title, undoButton(parts, draft)),
    starts(parts, draft),
    name.node,
    origin,
    statePlot(parts, pane),
    element("h3", {}, tr("States")),
    stateList(draft, notices),
    element("h3", {}, tr("Sentences")),
    element(
      "small",
      {},
      tr("The first that matches a cell wins. If none does, it stays as it is."),
    ),
    clauseList(draft, notices),
    element("h3", {}, tr("World")),
    worldSettings(parts, draft),
  );
  return {
    focus() {
      title.focus();
      pane.closest(".panes")?.scrollTo(0, 0);
    },
  };
}

/** The keys for Undo do not work in a field or a list. @param {Parts<"board" | "actions">} parts @param {Draft} draft */
function undoButton({ board, actions }, draft) {
  const undo = iconButton(tr("Take back the last change"), "undo", () =>
    draft.isHeldBack ? draft.revert() : actions.run("undo"),
  );
  function show() {
    undo.ariaDisabled = String(!board.store.state.canUndo && !draft.isHeldBack);
  }
  board.store.watch(["canUndo"], show);
  draft.store.listen(show);
  return undo;
}

/** The neighbourhood, the grid and the seed. @param {Parts<"board" | "notices">} parts @param {Draft} draft */
function worldSettings({ board, notices }, draft) {
  const neighbourhood = choice(tr("Neighbours"), (/** @type {Design["neighbourhood"]} */ value) =>
    draft.change({ ...draft.design, neighbourhood: value }),
  );
  const neighbours = phrase({ neighbourhood: neighbourhood.node });
  neighbours.show((fields) => trParts("A cell's neighbours are {neighbourhood}", fields));

  const seed = field({ inputmode: "numeric", "aria-label": tr("Seed") }, (typed) => {
    const text = halfWidth(typed);
    if (/^\d+$/.test(text) && Number(text) <= MAX_SEED)
      draft.change({ ...draft.design, seed: Number(text) });
    else notices.error(tr("A seed is a whole number of up to nine digits."));
  });
  function reseed() {
    const leap = 1 + Math.floor(Math.random() * (NEW_SEEDS - 1));
    draft.change({ ...draft.design, seed: (draft.design.seed + leap) % NEW_SEEDS });
  }
  const luck = phrase({
    seed: seed.node,
    new: button({ class: "button" }, reseed, tr("New seed")),
  });
  luck.show((fields) => trParts("Chance follows the seed {seed} {new}", fields));

  const space = element("small");
  board.store.watch(["about"], ({ about }) => {
    space.textContent = tr("Space: {space}. To change it, go back to Rule.", {
      space: about?.rule.space ?? "",
    });
  });
  draft.store.watch(["design"], ({ design }) => {
    neighbourhood.show(NEIGHBOURHOODS, design.neighbourhood);
    seed.show(String(design.seed));
    luck.node.hidden = !hasChance(design);
  });
  return element("div", { class: "world-settings" }, neighbours.node, luck.node, space);
}
