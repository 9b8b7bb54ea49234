import { paragraph, tr } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";
import { animated, thumbnail } from "../../ui/thumbnail.js";
import { showLink } from "../../view/show-link.js";

/**
 * @import { Reading, WorldPreset } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { FillSlot } from "../../ui/panel.js"
 * @import { Workings } from "../feature.js"
 */

/**
 * @param {Parts<"api" | "board" | "stage" | "notices" | "layout">} parts
 * @returns {Workings}
 */
export default function worldsFeature(parts) {
  return { tabs: { worlds: (fill) => worldsTab(parts, fill) } };
}

/**
 * Other spaces than the square grid, each a click from running.
 * @param {Parts<"api" | "board" | "stage" | "notices" | "layout">} parts
 * @param {FillSlot} fill
 */
function worldsTab(parts, fill) {
  const intro = element(
    "p",
    { class: "muted" },
    tr("Change the space, and Life becomes something else."),
  );
  const groups = element("div");
  const controls = fill("worlds-model");
  const pane = element("div", {}, ...controls, element("h2", {}, tr("Worlds")), intro, groups);
  /** The rule of a preset that is on its way. @type {string | undefined} */
  let awaited;

  /** Scrolls up to a chosen model's controls, once they are there. */
  function reveal(rule = awaited) {
    const isThere = rule === parts.board.store.state.about?.rule.text;
    awaited = isThere ? undefined : rule;
    if (isThere && controls.some(({ offsetHeight }) => offsetHeight))
      pane.closest(".panes")?.scrollTo(0, 0);
  }

  parts.board.store.watch(["about"], () => awaited && reveal());
  let asked = false;
  parts.layout.watch(["tab"], ({ tab }) => {
    if (tab !== "worlds" || asked) return;
    asked = true;
    parts.api.worlds().then(
      (found) => {
        for (const { title, presets, has_editor } of found) {
          const cards = presets.map((preset) => element("li", {}, card(parts, preset, reveal)));
          if (has_editor)
            cards.push(...fill("worlds-editors").map((editor) => element("li", {}, editor)));
          groups.append(
            element("h3", {}, title),
            element("ul", { class: "gallery worlds" }, ...cards),
          );
        }
      },
      (problem) => {
        asked = false;
        parts.notices.error(paragraph(tr("The worlds did not load."), problem.message));
      },
    );
  });
  return pane;
}

/**
 * @param {Parts<"api" | "board" | "stage" | "notices" | "layout">} parts
 * @param {WorldPreset} preset
 * @param {(rule?: string) => void} onChosen
 */
function card(parts, { id, name, line }, onChosen) {
  const picture = parts.api.url(`api/worlds/${id}.png`);
  const button = element(
    "button",
    { type: "button", "aria-label": name, "aria-describedby": `world-${id}` },
    thumbnail(picture, `${picture}?moving`),
    element("strong", {}, name),
    element("small", { id: `world-${id}` }, line),
  );
  button.addEventListener("click", () =>
    parts.notices.attempt(async () => {
      const link = await parts.api.world(id);
      onChosen(link.pattern?.rule);
      await showLink(parts, /** @type {Reading} */ (link.pattern), link);
    }),
  );
  return animated(button);
}
