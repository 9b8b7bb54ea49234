import { boxBetween } from "../../core/box.js";
import { can } from "../../core/capabilities.js";
import { parseInteger } from "../../core/format.js";
import { Problem } from "../../core/protocol.js";
import { tr } from "../../core/sentences.js";
import { dialogNamed } from "../../ui/dialog.js";
import { part } from "../../ui/dom.js";

/**
 * @import { Cell } from "../../core/box.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Contribution } from "../feature.js"
 */

const MARK_MS = 2500;

/**
 * A dialog that brings a cell to the middle of the view, and any ghost's top left to that cell.
 * It comes with the page, or a position typed right after its key would run shortcuts.
 * @param {Parts<"root" | "board" | "stage" | "editing" | "ghost">} parts
 * @returns {Contribution}
 */
export function goToFeature({ root, board, stage, editing, ghost }) {
  const { camera, renderer } = stage;
  const dialog = dialogNamed(root, "go-to");
  const note = part(dialog, "go-to-note");
  const fields = [...dialog.querySelectorAll("input")];
  let axes = 0;

  function ask() {
    const { ghost: floating, region } = editing.state;
    const corner = floating && { x: floating.box.left, y: floating.box.top };
    const places = [corner, stage.cellAt(camera.centre)].map((cell) =>
      cell ? stage.kind.coordinatesOf(cell, region) : [],
    );
    const here = places.find((place) => place.length) ?? [];
    axes = can(board.store.state.about?.rule, "area") ? here.length : 1;
    fields.forEach((field, axis) => {
      field.value = String(here[axis] ?? 0);
      field.parentElement?.toggleAttribute("hidden", axis >= axes);
    });
    note.className = "";
    note.textContent = floating
      ? tr("The pasted pattern's top left corner goes there too.")
      : tr("Whole numbers, such as 250, -1e9 or 2^40.");
    dialog.showModal();
    fields[0].focus();
    fields[0].select();
  }

  async function go() {
    const coordinates = fields.slice(0, axes).map(({ value }) => parseInteger(value));
    const rule = board.store.state.about?.rule;
    const cell = rule && stage.kind.cellWith(coordinates, rule);
    if (!cell) throw new Problem(tr("That position is outside the grid."));
    dialog.close();
    stage.canvas.focus();
    stage.kind.goTo(camera, { x: String(cell.x), y: axes > 1 ? String(cell.y) : null });
    mark(cell);
    // A move to another slice takes the ghost along, which must come first.
    await Promise.resolve();
    await ghost.putAt(cell);
  }

  /** @param {Cell} cell */
  function mark(cell) {
    const remove = stage.addOverlay((canvas) => {
      canvas.save();
      canvas.strokeStyle = renderer.theme.cursor;
      canvas.lineWidth = 3 * devicePixelRatio;
      renderer.trace(canvas, boxBetween(cell, cell));
      canvas.stroke();
      canvas.restore();
    });
    setTimeout(() => {
      remove();
      stage.redraw();
    }, MARK_MS);
  }

  part(dialog, "go-to-form").addEventListener("submit", (event) => {
    event.preventDefault();
    go().catch((problem) => {
      if (!(problem instanceof Problem)) throw problem;
      note.className = "refusal";
      note.textContent = problem.message;
    });
  });
  return {
    actions: [
      {
        id: "go-to-position",
        group: "view",
        label: tr("Go to x, y"),
        keys: ["g"],
        urgent: true,
        needs: "cells",
        run: ask,
      },
    ],
  };
}
