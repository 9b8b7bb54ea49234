import { tr } from "../../core/sentences.js";
import { button, element, icon } from "../../ui/dom.js";
import { inCssPixels } from "../../view/stage.js";
import { bandsOf } from "./bands.js";
import { Finder } from "./finder.js";
import { paintAfterimage, paintBands } from "./paint.js";
import { positionOf, Questions } from "./questions.js";
import { Tags } from "./tags.js";

/** @import { Context } from "../../editor/context.js" */

/** Puts foresight on the board. @param {Context} context */
export function mountForesight(context) {
  const { actions, board, stage } = context;
  const { camera, renderer } = stage;
  const questions = new Questions(context);
  const tags = new Tags(context, questions);
  const finder = new Finder(context, questions);

  /** @param {string} action @param {string} picture @param {string} label @param {string} key */
  const buttonFor = (action, picture, label, key) =>
    button(
      { class: "button quiet", "aria-label": label, title: tr("{label} ({key})", { label, key }) },
      () => actions.run(action),
      icon(picture),
      element("span", { class: "caption" }, label),
      element("kbd", { class: "desktop-only" }, key),
    );
  const pauser = buttonFor("pause-there", "pause", tr("Pause there"), "Shift+Q");
  const opener = buttonFor("find-place", "inspect", tr("Find a place"), "Q");
  const bar = element("div", { class: "foresight-bar floating", hidden: "" }, pauser, opener);
  stage.canvas.after(bar);

  function write() {
    bar.hidden = !questions.edit || finder.isOpen;
    pauser.hidden = !board.store.state.playing;
    tags.write();
    finder.show();
  }

  /** @param {CanvasRenderingContext2D} canvas */
  function paint(canvas) {
    const { answer, edit, lanes } = questions;
    const { theme } = renderer;
    const bands = bandsOf(lanes.board, camera);
    if (edit) {
      paintBands(canvas, bands, theme.cursor, theme);
      paintBands(canvas, bandsOf(lanes.carried, camera, positionOf(edit)), theme.young, theme);
      if (answer?.picture) paintAfterimage(canvas, answer.picture, camera, theme);
      write();
    }
    tags.place(bands);
  }

  stage.addOverlay(inCssPixels(camera, paint), { lowest: true });
  questions.changed.listen(() => {
    write();
    stage.redraw();
  });
  // An answer goes as soon as the board is told to change, and not only when it has.
  board.commanded.listen(() => questions.edit && queueMicrotask(write));
  stage.redraw();

  /** Stops the board at the generation that the chip speaks of. */
  function pauseThere() {
    const { answer } = questions;
    return answer?.prospect ? board.seek(BigInt(answer.generation)) : board.pause();
  }

  return { finder, pauseThere };
}
