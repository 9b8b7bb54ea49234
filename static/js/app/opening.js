// Decides what a tab shows when it loads: its link, a live room, a saved board, or the welcome.

import { Superseded } from "../client/commands.js";
import { Problem } from "../core/protocol.js";
import { paragraph } from "../core/sentences.js";
import { showLinkApart } from "../editor/open-link.js";
import { needsByline, showByline } from "../ui/byline.js";
import { prefersStillness } from "../ui/motion.js";
import { showHint } from "./hint.js";

/**
 * @import { Link } from "../core/protocol.js"
 * @import { Parts } from "../editor/context.js"
 * @import { Shelf } from "../features/saved/records.js"
 * @import { SavedBoards } from "../features/saved/saved.js"
 */

/** templates/partials/files.html preloads it. */
const WELCOME_PATTERN = "gosper-glider-gun";
/** A link with none of these has only Petri's own description, which is in the panel. */
const WITH_OWN_WORDS = ["rle", "s", "name", "author", "comment"];

/**
 * @param {Parts<"root" | "api" | "board" | "stage" | "notices" | "actions" | "layout">} parts
 * @param {SavedBoards} saved
 */
export async function openFirstBoard(parts, saved) {
  const { root, api, board, notices, layout } = parts;
  const forgetLink = () => history.replaceState(null, "", api.pageUrl(""));

  /** @param {Link} link @param {Shelf} shelf */
  async function openLink(link, shelf) {
    const pattern = link.pattern ?? (await api.libraryPattern(WELCOME_PATTERN));
    await saved.ready;
    const shown = showLinkApart({ ...parts, saved }, pattern, link, shelf);
    if (link.play) board.play();
    notices.note(paragraph(...pattern.warnings));
    // From now on a reload must give back the drawing, not open the link again.
    forgetLink();
    await shown;
  }

  try {
    if (api.roomAt(location)) return await parts.actions.get("enter-room").run("");
    const query = api.linkQuery(location);
    const link = query ? await api.link(query) : null;
    // A world's card might answer a question about it.
    if (new URLSearchParams(query).has("world") && !link?.challenge) layout.set({ tab: "worlds" });
    if (link && Object.values(link).some(Boolean)) {
      await openLink(link, "recent");
      const hasOwnWords = WITH_OWN_WORDS.some((name) => new URLSearchParams(query).has(name));
      if (hasOwnWords && link.pattern && needsByline(link.pattern))
        showByline(root, board, link.pattern);
      return;
    }
    const record = await saved.latest();
    if (record) return await notices.attempt(() => saved.open(record));
    showHint({ root, board, layout });
    const welcome = await api.link(`pattern=${WELCOME_PATTERN}`);
    await openLink({ ...welcome, play: !prefersStillness() }, "tab");
  } catch (error) {
    if (error instanceof Superseded) return;
    if (!(error instanceof Problem)) throw error;
    notices.error(error.message);
    // A bad link stays in the address bar, where it can be mended, until there is work to keep.
    board.edited.listen(forgetLink);
    await saved.openEmpty();
    board.replaced.listen(forgetLink);
  }
}
