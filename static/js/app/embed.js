// The board alone, for an iframe. It can be run and looked around but not edited, and is not saved.

import { Api } from "../client/api.js";
import { Board } from "../client/board.js";
import { Problem } from "../core/protocol.js";
import { tr } from "../core/sentences.js";
import { Markings } from "../features/script/markings.js";
import { showByline } from "../ui/byline.js";
import { find, part, setText } from "../ui/dom.js";
import { prefersStillness } from "../ui/motion.js";
import { attempt, mountSmallBoard, statusOf } from "../ui/small-board.js";
import { startPan } from "../view/pan.js";
import { PointerInput } from "../view/pointer.js";
import { showLink } from "../view/show-link.js";
import { Stage } from "../view/stage.js";
import { activateKinds, KINDS } from "./kinds.js";

/** @import { Challenge } from "../core/protocol.js" */

const root = document.body;
const api = new Api(root.dataset.root ?? "/");
const board = new Board(api.socketUrl, { messageBytes: Number(root.dataset.messageBytes) });
const stage = new Stage(find(root, "canvas", HTMLCanvasElement), board, KINDS);
const { camera } = stage;

async function openLink() {
  const link = await api.link(api.linkQuery(location));
  if (!link.pattern) throw new Problem(tr("This address names no board to show."));
  await showLink({ board, stage }, link.pattern, { ...link, compare: undefined });
  if (link.challenge) await showQuestion(link.challenge, link.pattern.text);
  else showByline(root, board, link.pattern);
}

/** A goal is played on the full page. @param {Challenge} challenge @param {string} start */
async function showQuestion(challenge, start) {
  const [question, reveal] = [part(root, "question"), part(root, "reveal")];
  part(question, "ask").textContent =
    challenge.ask || (await api.briefing({ challenge, start })).task;
  question.hidden = false;
  (challenge.goal ? part(question, "try-it") : reveal).hidden = false;
  reveal.addEventListener("click", () => {
    reveal.hidden = true;
    if (challenge.held_back) showByline(root, board, challenge.held_back);
    if (!prefersStillness()) board.play();
  });
}

new Markings({ api, board, stage });
new PointerInput(stage, (point) => startPan(camera, point));
// There is no zoom by the wheel, which must go on scrolling the page around the frame.
mountSmallBoard(root, board, {
  "zoom-out": () => stage.zoomBy(0.5),
  "zoom-in": () => stage.zoomBy(2),
  fit: () => stage.fit(),
});
board.store.watch(["full", "offline", "busy", "frame"], () => {
  setText(part(root, "status"), statusOf(board));
});
activateKinds({ root, board }, (kind) => kind.activateEmbed({ root, board, stage }));
stage.resize();
attempt(root, openLink);
