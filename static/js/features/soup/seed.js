import { halfWidth } from "../../core/format.js";
import { tr, trContext } from "../../core/sentences.js";
import { watchSoup } from "../../editor/seeded-soup.js";
import { element } from "../../ui/dom.js";
import { NO_SYMMETRY, symmetryOptions, takesSymmetry } from "../../ui/symmetries.js";
import { makeSoup } from "./soup.js";

/** @import { Parts } from "../../editor/context.js" */

/**
 * Adds to Random's open menu its symmetry, and the seed of the soup on the board.
 * @param {Parts<"api" | "board" | "stage" | "notices" | "editing">} parts
 * @param {HTMLElement} menu
 */
export function mountSeed(parts, menu) {
  const { board, editing, notices } = parts;
  const symmetry = element("select", { id: "soup-symmetry" }, ...symmetryOptions());
  const symmetryLabel = element("label", { for: symmetry.id }, tr("Symmetry"));
  const seed = element("input", {
    id: "soup-seed",
    class: "seed",
    maxlength: "200",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    required: "",
  });
  const make = element(
    "button",
    { class: "button", title: tr("Make this seed's soup") },
    trContext("a soup", "Make"),
  );
  const form = element("form", { class: "row" }, seed, make);
  menu.append(symmetryLabel, symmetry, element("label", { for: seed.id }, tr("Seed")), form);

  function showSeed() {
    const edit = board.drawing?.entries[board.drawing.start].edit;
    seed.value = edit && "seed" in edit ? String(edit.seed) : "";
  }

  /** A whole number is a seed of Random's, and any other text one of Catagolue's. */
  function makeFromSeed() {
    const typed = seed.value.trim();
    const digits = halfWidth(typed);
    if (/^\d+$/.test(digits) && Number.isSafeInteger(Number(digits))) {
      return makeSoup(parts, editing.state.soup, Number(digits));
    }
    const rule = board.store.state.about?.rule;
    if (!rule || !typed) return;
    const chosen = takesSymmetry(rule) ? symmetry.value : NO_SYMMETRY;
    return watchSoup(parts, { seed: typed, symmetry: chosen, rule });
  }

  showSeed();
  menu.addEventListener("beforetoggle", ({ newState }) => newState === "open" && showSeed());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    notices.attempt(makeFromSeed);
    menu.hidePopover();
  });
  symmetry.addEventListener("input", () => {
    editing.set({ soup: { ...editing.state.soup, symmetry: symmetry.value } });
  });
  board.store.watch(["about"], ({ about }) => {
    for (const each of [symmetry, symmetryLabel]) each.hidden = !takesSymmetry(about?.rule);
  });
}
