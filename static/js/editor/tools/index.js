import { tr, trContext } from "../../core/sentences.js";
import { startPan } from "../../view/pan.js";
import { DRAW, SELECT } from "../state.js";
import { startBrush, startShape } from "./brush.js";
import { startSelect } from "./select.js";

/**
 * @import { Cell } from "../../core/box.js"
 * @import { Parts } from "../context.js"
 * @import { Tool } from "./toolbox.js"
 */

/**
 * The tools that every editor has. Features add more.
 * @param {Parts<"board" | "stage" | "notices" | "editing" | "selection">} parts
 * @returns {Tool[]}
 */
export function basicTools(parts) {
  const { editing, stage } = parts;
  const { camera } = stage;
  /** @param {Cell} from @param {Cell} to */
  const rectangle = (from, to) => [
    camera.shapes.below(to, from.y - to.y),
    to,
    camera.shapes.below(from, to.y - from.y),
    from,
  ];
  return [
    {
      id: DRAW,
      label: tr("Draw"),
      key: "d",
      cursor: "crosshair",
      addsCells: true,
      start: (spot) => startBrush(parts, spot, editing.state.pen),
    },
    {
      id: "erase",
      label: tr("Erase"),
      key: "e",
      cursor: "crosshair",
      start: (spot) => startBrush(parts, spot, 0),
    },
    {
      id: "line",
      label: trContext("tool", "Line"),
      key: "l",
      cursor: "crosshair",
      addsCells: true,
      start: (spot) => startShape(parts, spot, (_, to) => [to]),
    },
    {
      id: "rectangle",
      label: tr("Rectangle"),
      key: "u",
      cursor: "crosshair",
      addsCells: true,
      needs: "area",
      start: (spot) => startShape(parts, spot, rectangle),
    },
    {
      id: SELECT,
      label: tr("Select"),
      key: "s",
      cursor: "cell",
      start: (spot) => startSelect(parts, spot),
    },
    {
      id: "pan",
      label: tr("Pan"),
      key: "h",
      cursor: "grab",
      passive: true,
      start: (spot) => startPan(camera, spot),
    },
  ];
}
