import { tr } from "../../core/sentences.js";
import { contentOf, openReading } from "../../editor/files.js";
import { find, part } from "../../ui/dom.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Source } from "../../editor/files.js"
 * @import { Contribution } from "../feature.js"
 */

/**
 * Opens files that are chosen or dropped.
 * @param {Parts<"root" | "board" | "stage" | "notices" | "layout" | "files" | "saved">} parts
 * @returns {Contribution}
 */
export function filesFeature(parts) {
  const { root } = parts;
  const chooser = find(root, "input[type=file]", HTMLInputElement);
  const dropSign = part(root, "drop-sign");

  /** @param {Source[]} sources */
  function open(sources) {
    if (!sources.length) return;
    parts.notices.attempt(async () => {
      const reading = await parts.files.patternIn(sources);
      if (reading) await openReading(parts, reading);
    });
  }

  chooser.addEventListener("change", () => {
    open([...(chooser.files ?? [])]);
    // Otherwise choosing the same file again would not be a change.
    chooser.value = "";
  });
  root.addEventListener("dragover", (event) => {
    event.preventDefault();
    dropSign.hidden = false;
  });
  root.addEventListener("dragleave", () => {
    dropSign.hidden = true;
  });
  root.addEventListener("drop", (event) => {
    event.preventDefault();
    dropSign.hidden = true;
    open(contentOf(event.dataTransfer));
  });
  return {
    actions: [
      { id: "open", group: "board", label: tr("Open"), keys: ["o"], run: () => chooser.click() },
    ],
  };
}
