import { linkToChallenge } from "../../client/links.js";
import { createRoom, LiveRoom } from "../../client/room.js";
import { tr } from "../../core/sentences.js";
import { find } from "../../ui/dom.js";
import { Outcome } from "../../ui/outcome.js";
import { createJoinDialog } from "./join-dialog.js";
import { SECRETS } from "./memory.js";
import { createPartingDialog } from "./parting.js";
import { Visit } from "./visit.js";

/**
 * @import { Context } from "../../editor/context.js"
 * @import { Workings } from "../feature.js"
 */

/**
 * Live rooms: one board for many people. This has the ways in, and `Visit` the time inside.
 * @param {Context} context
 * @returns {Workings}
 */
export default function liveFeature(context) {
  const { root, api, board, stage, saved } = context;
  const outcome = new Outcome(find(root, 'dialog[data-part="share"]', HTMLDialogElement));
  const showParting = createPartingDialog(context);
  /** @type {Visit | null} */
  let visit = null;
  let isStarting = false;
  const askForCode = createJoinDialog(context, enter, () => visit?.room.id);

  /** @param {string} id @param {string} [secret] the host's, for a room that has just been made */
  function enter(id, secret) {
    // It lasts through a reload, by which time the tab's record may be a copy of a challenge.
    const before = history.state?.before ?? saved.idOfTab;
    visit?.close();
    saved.letGo();
    const room = new LiveRoom(context, SECRETS, id, secret);
    history.replaceState({ before }, "", api.pageUrl(`r/${encodeURIComponent(id)}`));
    const entered = new Visit(context, room, { before, isNew: Boolean(secret) });
    entered.closed.listen(() => {
      visit = null;
    });
    entered.over.listen((parting) => {
      if (parting) showParting(parting);
      else context.notices.offer(tr("You have left the room."), tr("Go back in"), () => enter(id));
    });
    visit = entered;
    return entered;
  }

  async function enterByAddress() {
    const { id, code = "" } = api.roomAt(location) ?? {};
    if (id) return enter(id);
    // The server leads a good code to its room.
    history.replaceState(null, "", api.pageUrl(""));
    await saved.resume(saved.idOfTab);
    askForCode(code);
  }

  async function goLive() {
    outcome.say(tr("Opening the room…"));
    const challenge = board.settings.quiz && (await linkToChallenge(board, stage.camera.place));
    const { id, secret } = await createRoom(context, SECRETS);
    const { room, pane } = enter(id, secret);
    outcome.say("");
    pane.show();
    if (challenge) await room.setChallenge(api.linkQuery(new URL(api.url(challenge))));
  }

  return {
    actions: {
      "go-live": {
        async run() {
          if (isStarting) return;
          isStarting = true;
          await outcome.attempt(goLive).finally(() => {
            isStarting = false;
          });
        },
      },
      "join-room": { run: () => askForCode("") },
      "enter-room": { run: enterByAddress },
      "send-to-room": { run: () => visit?.wall.picker.sendMade() },
      "share-live": { run: () => visit?.pane.refresh() },
    },
  };
}
