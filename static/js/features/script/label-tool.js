import { joinComments, splitComments } from "../../core/comments.js";
import { Problem } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { dialogNamed } from "../../ui/dialog.js";
import { find, part } from "../../ui/dom.js";

/**
 * @import { Cell } from "../../core/box.js"
 * @import { BoardLabel } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Tool } from "../../editor/tools/toolbox.js"
 * @import { Markings } from "./markings.js"
 */

/** The most that links and files take in place of a pattern's own comments. */
const LONGEST_COMMENT = 100_000;
/** In CSS pixels. A press that goes further is a drag. */
const SLOP = 8;

/**
 * A click asks for a label's text, or changes that of the label there. A drag moves a label.
 * @param {Parts<"root" | "board" | "stage" | "notices">} parts
 * @param {Markings} markings
 * @returns {Tool}
 */
export function labelTool({ root, board, stage, notices }, markings) {
  const dialog = dialogNamed(root, "label");
  const field = find(dialog, "textarea", HTMLTextAreaElement);
  const remove = part(dialog, "remove-label");
  /** Takes the text that the dialog was closed with. @type {(text: string) => void} */
  let accept = () => {};

  /** @param {string} text */
  function close(text) {
    dialog.close();
    notices.attempt(() => accept(text.trim()));
  }
  part(dialog, "keep-label").addEventListener("click", () => close(field.value));
  remove.addEventListener("click", () => close(""));
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    close(field.value);
  });

  /** @param {(scripts: string[]) => string[]} change */
  function rewrite(change) {
    const { prose, scripts } = splitComments(board.store.state.about?.comments ?? []);
    const kept = change(scripts).filter((script) => !/^\[\[\s*\]\]$/.test(script));
    const comment = joinComments(prose, kept);
    if (comment.length > LONGEST_COMMENT)
      throw new Problem(tr("This pattern's comments are too long to take another label."));
    board.credit({ comment });
  }

  /** @param {BoardLabel} label @param {string} command empty to remove it */
  function replace({ command: old }, command) {
    rewrite((scripts) => {
      const at = scripts.findIndex((script) => script.includes(old));
      return at < 0
        ? scripts
        : scripts.with(
            at,
            scripts[at].replace(old, () => command),
          );
    });
  }

  /** It goes first, so that the settings of other labels do not reach it. @param {Cell} cell @param {string} text */
  function add({ x, y }, text) {
    const size = stage.camera.cellSize;
    const zoom = size >= 1 ? Number(size.toFixed(1)) : -Math.min(Math.round(1 / size), 1e6);
    rewrite((scripts) => [`[[ LABEL ${x} ${y} ${zoom} FIXED ${quoted(text)} ]]`, ...scripts]);
  }

  /** @param {Cell} cell @param {BoardLabel} [label] */
  function ask(cell, label) {
    accept = (text) => {
      if (label) replace(label, text && label.command.replace(/".*"/, () => quoted(text)));
      else if (text) add(cell, text);
    };
    field.value = label?.text ?? "";
    remove.hidden = !label;
    dialog.showModal();
    field.focus();
  }

  /** @param {BoardLabel} label @param {Cell} from @param {Cell} to */
  function move(label, from, to) {
    const [x, y] = /** @type {const} */ (["x", "y"]).map(
      (axis) => BigInt(label[axis].split(".")[0]) + to[axis] - from[axis],
    );
    replace(label, label.command.replace(/^(\S+)\s+\S+\s+\S+/, `$1 ${x} ${y}`));
  }

  return {
    id: "label",
    label: tr("Label"),
    key: "t",
    cursor: "text",
    passive: true,
    start(first) {
      const label = markings.labelAt(first);
      let last = first;
      return {
        move(spot) {
          last = spot;
        },
        finish() {
          const isDrag = Math.hypot(last.x - first.x, last.y - first.y) > SLOP;
          if (label && isDrag) notices.attempt(() => move(label, first.cell, last.cell));
          // After the click that ends a tap, which would otherwise land in the dialog.
          else if (!isDrag) setTimeout(() => ask(first.cell, label));
        },
        cancel() {},
      };
    },
  };
}

/** @param {string} text */
function quoted(text) {
  return `"${text.replace(/["\\]/g, "\\$&").replace(/\r?\n|[\v\f\x85\u2028\u2029]/g, "\\n")}"`;
}
