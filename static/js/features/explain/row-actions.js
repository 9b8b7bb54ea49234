// Taking an object of a census elsewhere: to the clipboard, a board of its own, or this one.

import { Problem } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { loadReading } from "../../editor/files.js";
import { copyText } from "../../ui/clipboard.js";
import { button, element, icon } from "../../ui/dom.js";
import { isPhone } from "../../ui/layout.js";

/**
 * @import { CensusRow } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 *
 * @typedef {Parts<"api" | "board" | "stage" | "notices" | "layout" | "ghost">} RowParts
 */

/**
 * A button, and the strip of actions that it unfolds.
 * @param {RowParts} parts
 * @param {CensusRow} row
 */
export function rowActions(parts, { name, text }) {
  if (!text) return [];
  const { api, board, ghost, layout, notices } = parts;

  const read = async () => {
    const source = board.store.state.about?.rule.source;
    const [reading] = await api.read(text, "", source ? [source] : []);
    return reading;
  };
  const actions = [
    {
      caption: tr("Copy"),
      label: tr("Copy {name}", { name }),
      async work() {
        if (!(await copyText(text))) throw new Problem(tr("The browser did not allow that copy."));
        notices.noteBriefly(tr("Copied {name} as RLE.", { name }));
      },
    },
    {
      caption: tr("Open"),
      label: tr("Open {name}", { name }),
      work: async () => loadReading(parts, await read()),
    },
    {
      caption: tr("Stamp"),
      label: tr("Stamp {name}", { name }),
      async work() {
        // A bottom sheet leaves too little of the board to place anything on.
        if (isPhone()) layout.set({ panelOpen: false });
        await ghost.float(await read());
      },
    },
  ];
  const strip = element("div", { class: "row-actions", hidden: "" });
  for (const { caption, label, work } of actions) {
    const attributes = { class: "button", "aria-label": label };
    strip.append(button(attributes, () => notices.attempt(work), caption));
  }
  const label = tr("Use {name}", { name });
  const opener = button(
    { class: "button quiet", "aria-label": label, title: label, "aria-expanded": "false" },
    () => {
      strip.hidden = !strip.hidden;
      opener.setAttribute("aria-expanded", String(!strip.hidden));
    },
    icon("more"),
  );
  return [opener, strip];
}
