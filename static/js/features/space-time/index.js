import { tr } from "../../core/sentences.js";
import { part } from "../../ui/dom.js";
import { lazily } from "../../ui/lazy.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Action } from "../../ui/actions.js"
 * @import { Zoom } from "../../view/numbers.js"
 * @import { Contribution } from "../feature.js"
 */

const PANE = "space-time";

/**
 * The last generations as a solid, beside the board. Its code is fetched on first use.
 * @param {Parts<"root" | "board" | "stage" | "notices" | "actions" | "layout" | "editing">} parts
 * @returns {Contribution}
 */
export function spaceTimeFeature(parts) {
  const { root, actions, board, layout, stage } = parts;
  const pane = part(root, PANE);
  const isOpen = () => layout.state.pane === PANE;
  const close = () => isOpen() && layout.set({ pane: null });
  const load = lazily(
    () => import("./pane.js"),
    tr("This view could not be fetched. Reload to try again."),
    ({ startSpaceTime }) => startSpaceTime(pane, parts),
  );
  /** @type {Zoom | null} */
  let pulledBackTo = null;

  layout.watch(["pane"], () => {
    if (pane.hidden === !isOpen()) return;
    pane.hidden = !isOpen();
    root.classList.toggle("with-space-time", isOpen());
    if (isOpen()) {
      pulledBackTo = keepInView(parts);
      load().catch((problem) => {
        part(pane, "caption").textContent = problem.message;
      });
    } else if (pulledBackTo === stage.camera.zoom) stage.zoomBy(2);
  });
  part(pane, "close").addEventListener("click", () => {
    close();
    stage.canvas.focus();
  });

  /** @type {Action} */
  const toggle = {
    id: "space-time",
    group: "view",
    label: tr("Space-time"),
    keys: ["3"],
    needs: "space-time",
    // It stacks cubes, which would misplace the cells of other lattices.
    applies: () => stage.camera.shapes.isSquare,
    run: () => layout.set({ pane: isOpen() ? null : PANE }),
    pressed: isOpen,
  };
  board.store.watch(["about"], () => actions.applies(toggle) || close());
  return { actions: [toggle] };
}

/**
 * The board has just lost half of its room. If that cuts the pattern, this zooms out.
 * @param {Parts<"board" | "stage" | "actions">} parts
 */
function keepInView({ actions, board, stage }) {
  const bounds = board.store.state.frame?.bounds;
  stage.resize();
  if (!bounds || actions.get("follow").pressed?.() || stage.camera.seesAll(bounds)) return null;
  stage.zoomBy(0.5);
  return stage.camera.zoom;
}
