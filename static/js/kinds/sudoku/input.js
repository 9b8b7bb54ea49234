import { tr } from "../../core/sentences.js";
import { Store, together } from "../../core/store.js";
import { PRIORITY, withCommon } from "../../ui/actions.js";
import { button, find, part, setText } from "../../ui/dom.js";
import { ARROWS, DIRECTIONS } from "../../ui/keys.js";
import { startPan } from "../../view/pan.js";
import { paintPicked } from "./painter.js";
import { DIGITS, describeSquare, placeOf, squaresOf } from "./squares.js";

/**
 * @import { CleanUp } from "../../core/store.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Gesture, Spot } from "../../view/hand.js"
 */

/** The footer's mode that holds the digit pad on a phone. */
export const DIGIT_FOOTER = "digits";

/** The square that digits go to. */
const picked = new Store({ square: /** @type {number | null} */ (null) });

/** @param {Parts<"board" | "stage" | "notices" | "actions">} parts */
export function puzzleActions(parts) {
  parts.actions.dependOn(picked);
  return withCommon({ group: "sudoku", priority: PRIORITY.kind }, [
    {
      id: "square-move",
      label: tr("Pick a square"),
      keys: ARROWS,
      repeats: true,
      run: (key) => moveSquare(parts, key),
    },
    {
      id: "square-digit",
      label: tr("Give it a digit"),
      keys: DIGITS.map(String),
      run: (key) => give(parts, Number(key)),
    },
    {
      id: "square-clear",
      label: tr("Clear the square"),
      keys: ["Delete", "Backspace", "0"],
      enabled: () => picked.state.square !== null,
      run: () => give(parts, 0),
    },
  ]);
}

/**
 * The digit pad, and the outline and the description of the picked square.
 * @param {Parts<"root" | "board" | "stage" | "actions" | "layout" | "editing">} parts
 * @returns {CleanUp}
 */
export function mountInput({ root, actions, board, layout, editing, stage }) {
  const pad = part(root, "digit-pad");
  const words = find(root, "[data-testid=square]", HTMLElement);
  const digits = DIGITS.map(String).map((digit) =>
    button({ class: "button quiet" }, () => actions.run("square-digit", digit), digit),
  );
  pad.prepend(...digits);
  pad.hidden = false;

  function announce() {
    const { frame } = board.store.state;
    const { square } = picked.state;
    if (frame?.playing) return;
    const text = square === null ? "" : describeSquare(squaresOf(frame), square);
    setText(words, text);
  }

  return together(
    // Tabbing to the board shows the cell cursor, for which a square stands in.
    editing.watch(["cursor"], ({ cursor }) => {
      if (!cursor) return;
      editing.set({ cursor: null });
      picked.set({ square: picked.state.square ?? 0 });
    }),
    board.store.watch(["frame"], announce),
    picked.watch(["square"], ({ square }) => {
      if (square !== null && layout.state.phone) layout.set({ footer: DIGIT_FOOTER });
      announce();
      stage.redraw();
    }),
    stage.addOverlay((context) => {
      const { square } = picked.state;
      if (square !== null) paintPicked(context, stage, square);
    }),
    () => {
      picked.set({ square: null });
      words.textContent = "";
      pad.hidden = true;
      for (const digit of digits) digit.remove();
    },
  );
}

/**
 * A click picks a square, and a drag pans.
 * @param {Parts<"stage">} parts
 * @param {Spot} spot
 * @returns {Gesture}
 */
export function startPicking({ stage }, spot) {
  const pan = startPan(stage.camera, spot);
  const { x, y } = spot.cell;
  const isInside = [x, y].every((place) => place >= 0n && place < 27n);
  let isClick = true;
  return {
    move(to) {
      isClick = false;
      pan.move(to);
    },
    finish: () =>
      isClick && picked.set({ square: isInside ? Number((y / 3n) * 9n + x / 3n) : null }),
    cancel: pan.cancel,
  };
}

/** @param {Parts<"stage">} parts @param {string} key */
function moveSquare({ stage }, key) {
  if (picked.state.square === null) return picked.set({ square: 0 });
  const { row, column } = placeOf(picked.state.square);
  const [right, down] = DIRECTIONS[key];
  const [x, y] = [(column + right + 9) % 9, (row + down + 9) % 9];
  picked.set({ square: 9 * y + x });
  const middle = [String(3 * x + 1), String(3 * y + 1)];
  if (!stage.camera.sees([middle[0], middle[1], middle[0], middle[1]])) {
    stage.camera.goTo({ x: middle[0], y: middle[1] });
  }
}

/** @param {Parts<"board" | "notices">} parts @param {number} digit 0 for none */
function give({ board, notices }, digit) {
  const { square } = picked.state;
  if (square === null)
    return notices.noteBriefly(tr("Pick a square first, by a click or the arrows."));
  return board.edit({ kind: "given", square, digit });
}
