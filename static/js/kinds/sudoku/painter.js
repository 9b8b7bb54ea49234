import { trContext } from "../../core/sentences.js";
import { FORCED, GIVEN, GUESSED, placeOf, RULED_OUT, squaresOf } from "./squares.js";

/**
 * @import { Area } from "../../core/protocol.js"
 * @import { Camera } from "../../view/camera.js"
 * @import { PaintInput } from "../../view/kind.js"
 * @import { Theme } from "../../view/render/palette.js"
 * @import { Stage } from "../../view/stage.js"
 * @import { Square } from "./squares.js"
 *
 * @typedef {{x: number, y: number, side: number}} Tile a square's top left and side, in device pixels
 */

/** Type that is smaller than this, in CSS pixels, is left out. */
const LEAST_TYPE = 4;
/** CSS pixels under the puzzle. */
const LEGEND_ROOM = 22;
const LARGEST_FIT = 26;
/** The puzzle and its legend. @type {Area} */
export const PAINTED = ["0", "0", "26", "29"];

/** @param {CanvasRenderingContext2D} context @param {PaintInput} input */
export function paintPuzzle(context, { camera, renderer }) {
  const { theme, picture } = renderer;
  context.save();
  context.fillStyle = theme.empty;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  if (camera.sees(PAINTED)) {
    context.textAlign = "center";
    for (const [at, square] of squaresOf(picture.frame).entries()) {
      paintSquare(context, tileOf(context, camera, at), square, theme);
    }
    paintLines(context, tileOf(context, camera, 0), theme);
    paintLegend(context, tileOf(context, camera, 0), theme);
  }
  context.restore();
}

/** @param {Camera} camera */
export function fitPuzzle(camera) {
  const { free } = camera;
  const side = Math.min(free.width, free.height - LEGEND_ROOM);
  const zoom = Math.max(1, Math.min(LARGEST_FIT, Math.floor(side / 9) / 3));
  camera.goTo({ x: "13.5", y: "13.5", zoom: zoom.toFixed(3) });
  const { x, y } = camera.offsetToFree(27 * zoom, 27 * zoom + LEGEND_ROOM);
  camera.pan(-x, LEGEND_ROOM / 2 - y);
}

/**
 * Outlines the square that digits go to.
 * @param {CanvasRenderingContext2D} context
 * @param {Stage} stage
 * @param {number} square
 */
export function paintPicked(context, { camera, renderer }, square) {
  const { x, y, side } = tileOf(context, camera, square);
  context.save();
  context.strokeStyle = renderer.theme.cursor;
  context.lineWidth = 2 * Math.round(1.5 * devicePixelRatio);
  context.strokeRect(Math.round(x), Math.round(y), Math.round(side), Math.round(side));
  context.restore();
}

/** @param {CanvasRenderingContext2D} context @param {Camera} camera @param {number} square */
function tileOf({ canvas }, camera, square) {
  const ratio = canvas.width / camera.width;
  const { row, column } = placeOf(square);
  const { x, y } = camera.pointOf({ x: BigInt(3 * column), y: BigInt(3 * row) });
  return { x: x * ratio, y: y * ratio, side: 3 * camera.cellSize * ratio };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Tile} tile
 * @param {Square} square
 * @param {Theme} theme
 */
function paintSquare(context, { x, y, side }, { digit, state, marks, clashes }, theme) {
  if (clashes) {
    context.fillStyle = theme.clashing;
    context.fillRect(x, y, side, side);
  }
  /** From the middle, in sides. @param {number[]} place @param {string} colour */
  function write([shown, right, down, size], colour, style = "400") {
    if (!setType(context, size * side, colour, style)) return;
    context.fillText(
      String(shown),
      x + (0.5 + right) * side,
      y + (0.5 + down + 0.36 * size) * side,
    );
  }
  if (digit) {
    const lift = state === GUESSED ? 0.07 : 0;
    const { colour, style } = inkOf(state, theme);
    const isWrong = clashes && state !== GIVEN;
    write([digit, 0, -lift, 0.62 - lift], isWrong ? theme.clash : colour, style);
  }
  for (const [at, mark] of marks.entries()) {
    if (state === GUESSED) {
      write([mark, 0.105 * (at - (marks.length - 1) / 2), 0.35, 0.17], theme.label);
    } else if (state === RULED_OUT) {
      const [right, down] = [(mark - 1) % 3, Math.floor((mark - 1) / 3)];
      write([mark, 0.29 * (right - 1), 0.29 * (down - 1), 0.24], theme.label);
    }
  }
}

/**
 * Weight and slant tell the kinds apart too, for those who cannot by colour.
 * @param {number} state
 * @param {Theme} theme
 */
function inkOf(state, theme) {
  if (state === GIVEN) return { colour: theme.alive, style: "700" };
  if (state === FORCED) return { colour: theme.cursor, style: "400" };
  return { colour: theme.guess, style: "italic 400" };
}

/**
 * Says whether type of this size can be seen.
 * @param {CanvasRenderingContext2D} context
 * @param {number} size
 * @param {string} colour
 * @param {string} style
 */
function setType(context, size, colour, style) {
  if (size < LEAST_TYPE * devicePixelRatio) return false;
  context.font = `${style} ${size}px Inter, system-ui, sans-serif`;
  context.fillStyle = colour;
  return true;
}

/** @param {CanvasRenderingContext2D} context @param {Tile} first @param {Theme} theme */
function paintLines(context, { x, y, side }, theme) {
  for (const step of [1, 3]) {
    const width = Math.max(1, Math.round(side / (step === 1 ? 90 : 26)));
    context.fillStyle = step === 1 ? theme.label : theme.alive;
    context.globalAlpha = step === 1 ? 0.4 : 1;
    /** @param {number} from @param {number} line */
    const edge = (from, line) => Math.round(from + line * side - width / 2);
    for (let line = 0; line <= 9; line += step) {
      context.fillRect(edge(x, line), edge(y, 0), width, edge(y, 9) - edge(y, 0) + width);
      context.fillRect(edge(x, 0), edge(y, line), edge(x, 9) - edge(x, 0) + width, width);
    }
  }
}

/**
 * Under the grid, each word in the ink that it names.
 * @param {CanvasRenderingContext2D} context
 * @param {Tile} first
 * @param {Theme} theme
 */
function paintLegend(context, { x, y, side }, theme) {
  const size = Math.min(14 * devicePixelRatio, 0.3 * side);
  const entries = [
    { word: trContext("Sudoku", "Given"), ...inkOf(GIVEN, theme) },
    { word: trContext("Sudoku", "Forced"), ...inkOf(FORCED, theme) },
    { word: trContext("Sudoku", "Guessed"), ...inkOf(GUESSED, theme) },
    { word: trContext("Sudoku", "Conflict"), colour: theme.clash, style: "italic 400" },
    { word: trContext("Sudoku", "Candidates"), colour: theme.label, style: "400" },
  ];
  for (const [at, { word, colour, style }] of entries.entries()) {
    const hasNoItalics = /\p{Script=Han}/u.test(word);
    if (!setType(context, size, colour, hasNoItalics ? style.replace("italic", "") : style)) return;
    context.fillText(word, x + (0.8 + 1.78 * at) * side, y + 9 * side + 1.6 * size);
  }
}
