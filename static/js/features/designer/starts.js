import { tr } from "../../core/sentences.js";
import { button, element } from "../../ui/dom.js";
import { animated, thumbnail } from "../../ui/thumbnail.js";
import { showLink } from "../../view/show-link.js";
import { BLANK } from "./designs.js";

/**
 * @import { Link, Reading, WorldPreset } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Draft } from "./draft.js"
 */

/**
 * What there is to start from: the examples, a surprise, or no sentences at all.
 * @param {Parts<"api" | "board" | "stage" | "notices" | "layout">} parts
 * @param {Draft} draft
 */
export function starts(parts, draft) {
  const { api, board, layout, notices } = parts;
  const gallery = element("ul", { class: "gallery", id: "design-examples", hidden: "" });
  const examples = button(
    { class: "button", "aria-controls": gallery.id, "aria-expanded": "false" },
    () => notices.attempt(() => showExamples(Boolean(gallery.hidden))),
    tr("Examples"),
  );
  const surprise = button(
    { class: "button" },
    () => notices.attempt(findSurprise),
    tr("Surprise me"),
  );
  const blank = button({ class: "button" }, () => draft.change(BLANK), tr("Start afresh"));

  /** @param {boolean} wanted */
  async function showExamples(wanted) {
    gallery.hidden = !wanted;
    examples.setAttribute("aria-expanded", String(wanted));
    if (wanted && !gallery.children.length)
      gallery.replaceChildren(...(await api.designExamples()).map(card));
  }

  /** @param {Link} link */
  async function open(link) {
    showExamples(false);
    // A phone closes its sheet for a new board, but this one is chosen for its sentences.
    const { panelOpen } = layout.state;
    const stop = board.replaced.listen(() => layout.set({ panelOpen }));
    await showLink(parts, /** @type {Reading} */ (link.pattern), link).finally(stop);
  }

  async function findSurprise() {
    if (surprise.ariaDisabled) return;
    surprise.ariaDisabled = "true";
    notices.note(tr("Trying random rules, for one that neither dies out nor explodes…"));
    try {
      await open(await api.surprise());
    } finally {
      surprise.ariaDisabled = null;
      notices.note("");
    }
  }

  /** @param {WorldPreset} example */
  function card({ id, name, line }) {
    const picture = api.url(`api/worlds/${id}.png`);
    function choose() {
      examples.focus();
      notices.attempt(async () => open(await api.world(id)));
    }
    const parts = [thumbnail(picture, `${picture}?moving`), element("strong", {}, name)];
    return element("li", {}, animated(button({ title: line }, choose, ...parts)));
  }

  if (!board.store.state.about?.rule.design) notices.attempt(() => showExamples(true));
  return element("div", { class: "starts" }, examples, surprise, blank, gallery);
}
