import { Problem } from "../../core/protocol.js";
import { tr, trContext } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";

/**
 * @import { Bounds, Grid } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 *
 * @typedef {object} Settings
 * @property {number} width
 * @property {number} height
 * @property {boolean} level whether the top and the bottom are the pair that is singled out
 * @property {string} shift with its sign, or empty
 *
 * @typedef {object} Shape
 * @property {string} label
 * @property {string} about
 * @property {(level: boolean) => string[]} fields
 * @property {string} [pair] what happens to the pair of edges that is singled out
 * @property {(settings: Settings) => string} suffix in Golly's notation
 */

const LEAST_USUAL_SIDE = 64;
const LONGEST_SIDE = 2_000_000_000;

/**
 * By the letter of their notation, but for the tube, which is a torus with no end.
 * @type {Record<string, Shape>}
 */
const SHAPES = {
  none: { label: tr("None: the infinite plane"), about: "", fields: () => [], suffix: () => "" },
  P: {
    label: tr("Bounded plane"),
    about: tr("Beyond the edges all is empty."),
    fields: () => ["width", "height"],
    suffix: ({ width, height }) => `:P${width},${height}`,
  },
  T: {
    label: tr("Torus"),
    about: tr("What leaves by one edge comes back by the opposite one."),
    fields: () => ["width", "height", "pair", "shift"],
    pair: tr("Shifted edges"),
    suffix: ({ width, height, level, shift }) =>
      level ? `:T${width}${shift},${height}` : `:T${width},${height}${shift}`,
  },
  tube: {
    label: tr("Tube"),
    about: tr("Two edges are joined, and the other way it has no end."),
    fields: (level) => [level ? "height" : "width", "pair"],
    pair: tr("Joined edges"),
    suffix: ({ width, height, level }) => (level ? `:T0,${height}` : `:T${width},0`),
  },
  K: {
    label: tr("Klein bottle"),
    about: tr("Like a torus, but crossing one pair of edges mirrors a pattern."),
    fields: () => ["width", "height", "pair", "shift"],
    pair: tr("Twisted edges"),
    suffix: ({ width, height, level, shift }) =>
      level ? `:K${width}*${shift},${height}` : `:K${width},${height}*${shift}`,
  },
  C: {
    label: tr("Cross-surface"),
    about: tr("Opposite edges are joined, and crossing any mirrors a pattern."),
    fields: () => ["width", "height"],
    suffix: ({ width, height }) => `:C${width},${height}`,
  },
  S: {
    label: tr("Sphere"),
    about: tr("A square whose top is joined to its left, and its bottom to its right."),
    fields: () => ["width"],
    suffix: ({ width }) => `:S${width}`,
  },
};

/**
 * The shape and size of the board's grid. Each change applies at once.
 * @param {Parts<"board" | "stage" | "notices" | "rules">} parts
 */
export function boundaryForm({ board, notices, rules, stage }) {
  const shape = select(Object.entries(SHAPES).map(([id, { label }]) => [id, label]));
  shape.setAttribute("aria-label", tr("Boundary"));
  const about = element("small");
  const [width, height] = [0, 1].map(() => element("input", { type: "number", min: "0" }));
  const shift = element("input", { type: "number" });
  const pair = select([
    ["level", tr("Top, bottom")],
    ["upright", tr("Left, right")],
  ]);
  const pairName = element("span");
  const labels = {
    width: labelled(element("span", {}, tr("Width")), width),
    height: labelled(element("span", {}, tr("Height")), height),
    pair: labelled(pairName, pair),
    shift: labelled(element("span", {}, trContext("of joined edges", "Shift")), shift),
  };
  const sizes = element("div", { class: "two-columns" }, ...Object.values(labels));
  const form = element("form", { class: "boundary" }, shape, about, sizes);

  function showFields() {
    const chosen = SHAPES[shape.value];
    const rule = board.store.state.about?.rule;
    const fields = chosen
      .fields(pair.value === "level")
      .filter(
        (name) => rule?.shifts || shape.value === "tube" || !["pair", "shift"].includes(name),
      );
    for (const option of shape.options) {
      const kind = option.value === "tube" ? "T" : option.value;
      option.hidden = option.disabled = !rule?.boundaries.includes(kind);
    }
    for (const [name, label] of Object.entries(labels)) label.hidden = !fields.includes(name);
    about.textContent = chosen.about;
    pairName.textContent = chosen.pair ?? "";
    about.hidden = sizes.hidden = !fields.length;
  }

  /** @param {HTMLInputElement} field @param {number} value @param {boolean} overwrite */
  function fill(field, value, overwrite) {
    if (overwrite || document.activeElement !== field) field.value = String(value);
  }

  /** @param {boolean} overwrite even the field that is being typed in */
  function show(overwrite) {
    if (board.pendingChanges.some(({ kind }) => kind === "rule")) return;
    const grid = board.store.state.about?.rule.grid;
    const isTube = grid?.kind === "T" && !(grid.width && grid.height);
    shape.value = isTube ? "tube" : (grid?.kind ?? "none");
    fill(width, grid?.width ?? 0, overwrite);
    fill(height, grid?.height ?? 0, overwrite);
    fill(shift, grid?.shift_x || grid?.shift_y || 0, overwrite);
    pair.value = (grid && pairOf(grid)) ?? pair.value;
    showFields();
  }

  /** @param {boolean} isNewShape */
  async function apply(isNewShape) {
    const { about: present, frame } = board.store.state;
    if (!present) return;
    if (isNewShape) {
      [width, height].forEach((field, axis) => {
        if (!field.valueAsNumber) field.valueAsNumber = roomFor(frame?.bounds ?? null, axis);
        // Joined edges must meet in the same sites.
        const { sites, skew } = stage.camera.shapes;
        if (!axis || skew) field.valueAsNumber = Math.ceil(field.valueAsNumber / sites) * sites;
      });
      if (shape.value === "S") width.valueAsNumber = Math.max(+width.value, +height.value);
    }
    showFields();
    if (![width, height].every(({ value }) => /^\d+$/.test(value))) {
      throw new Problem(tr("A grid's width and height are whole numbers of cells."));
    }
    const by = Math.trunc(Number(shift.value));
    const suffix = SHAPES[shape.value].suffix({
      width: width.valueAsNumber,
      height: height.valueAsNumber,
      level: pair.value === "level",
      shift: by ? `${by > 0 ? "+" : ""}${by}` : "",
    });
    const text = present.rule.notation + suffix;
    const { bounds } = await rules.changeKeepingOrder(text, present.rule.source);
    await rules.showGrid(text, bounds);
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", async ({ target }) => {
    if (!(await notices.attempt(() => apply(target === shape || target === pair)))) show(true);
  });
  board.store.watch(["about"], () => show(false));
  return form;
}

/** The pair of edges that a grid treats specially, if any. @param {Grid} grid */
function pairOf({ kind, width, height, shift_x, shift_y, twist_x }) {
  if (kind === "K") return twist_x ? "level" : "upright";
  if (!width || shift_x) return "level";
  return !height || shift_y ? "upright" : null;
}

/**
 * A round side for a grid, which is centred on the origin, that keeps every cell.
 * @param {Bounds} bounds
 * @param {number} axis 0 for x
 */
function roomFor(bounds, axis) {
  const reach = bounds ? Math.max(-Number(bounds[axis]), Number(bounds[axis + 2]) + 1) : 0;
  const side = Math.ceil((2 * reach) / LEAST_USUAL_SIDE) * LEAST_USUAL_SIDE;
  return Math.min(Math.max(side, LEAST_USUAL_SIDE), LONGEST_SIDE);
}

/** @param {string[][]} options each a value and its label */
function select(options) {
  const choices = options.map(([value, label]) => element("option", { value }, label));
  return element("select", {}, ...choices);
}

/** @param {HTMLElement} name @param {HTMLElement} field */
function labelled(name, field) {
  return element("label", { class: "labelled" }, name, field);
}
