import { tr } from "../../core/sentences.js";
import { loadReading } from "../../editor/files.js";
import { element, icon } from "../../ui/dom.js";
import { isPhone } from "../../ui/layout.js";
import { animated, thumbnail } from "../../ui/thumbnail.js";

/**
 * @import { LibraryEntry, Reading } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 */

let cardsMade = 0;

/**
 * A card of the library.
 * @param {Parts<"api" | "board" | "stage" | "notices" | "layout" | "ghost">} parts
 * @param {LibraryEntry} entry
 */
export function card(parts, { id, name, facts, description, picture, moves, has_cells }) {
  const moving = moves ? parts.api.url(`api/library/${id}.png?moving`) : null;
  const aboutId = `library-about-${++cardsMade}`;
  const about = element(
    "span",
    { id: aboutId },
    element("small", { class: "findings" }, facts),
    element("small", {}, description),
  );
  const open = element(
    "button",
    { type: "button", class: "open", "aria-label": name, "aria-describedby": aboutId },
    picture ? thumbnail(picture, moving) : element("span", { class: "thumbnail" }, icon("open")),
    element("strong", {}, name),
    about,
  );
  const add = element(
    "button",
    { type: "button", class: "add", "aria-label": tr("Add {name} to this board", { name }) },
    icon("plus"),
  );
  add.title = tr("Add to this board");
  add.hidden = !has_cells;

  /** @param {HTMLElement} button @param {(reading: Reading) => Promise<void>} use */
  const onClick = (button, use) =>
    button.addEventListener("click", () =>
      parts.notices.attempt(async () => use(await parts.api.libraryPattern(id))),
    );
  onClick(open, (reading) =>
    (parts.ghost.boardHasWork && parts.ghost.suitsBoard(reading) ? float : run)(parts, reading),
  );
  onClick(add, (reading) => float(parts, reading));
  return animated(element("li", {}, open, add));
}

/** @param {Parts<"board" | "stage" | "notices" | "layout">} parts @param {Reading} reading */
async function run(parts, reading) {
  await loadReading(parts, reading);
  if (reading.bounds) parts.board.play();
}

/** @param {Parts<"layout" | "ghost">} parts @param {Reading} reading */
function float(parts, reading) {
  // A bottom sheet leaves too little of the board to place anything on.
  if (isPhone()) parts.layout.set({ panelOpen: false });
  return parts.ghost.float(reading);
}
