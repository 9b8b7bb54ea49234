import { MAX_NAME_LENGTH, MAX_NAMED_STATES } from "../../core/protocol.js";
import { tr, trContext } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";
import { withNewState } from "./designs.js";
import { addButton, field, iconButton, rowsIn } from "./widgets.js";

/**
 * @import { NamedState } from "../../core/protocol.js"
 * @import { Notices } from "../../ui/notices.js"
 * @import { Draft } from "./draft.js"
 */

/** The names and colours of a design's states. @param {Draft} draft @param {Notices} notices */
export function stateList(draft, notices) {
  const list = element("ul", { class: "states" });
  const add = addButton(tr("Add a state"), () => {
    draft.change(withNewState(draft.design));
    const name = list.lastElementChild?.querySelector("input[type=text]");
    if (!(name instanceof HTMLInputElement)) return;
    name.focus();
    name.select();
  });
  const show = rowsIn(list, (index) => stateRow(draft, index, notices, add));
  draft.store.watch(["design"], ({ design }) => {
    show(design.states);
    add.hidden = design.states.length >= MAX_NAMED_STATES;
  });
  return element("div", {}, list, add);
}

/**
 * @param {Draft} draft
 * @param {number} index
 * @param {Notices} notices
 * @param {HTMLElement} next what takes the focus when the row is removed
 */
function stateRow(draft, index, notices, next) {
  const number = index + 1;

  /** @param {Partial<NamedState>} changes */
  function change(changes) {
    const { states } = draft.design;
    draft.change({ ...draft.design, states: states.with(index, { ...states[index], ...changes }) });
  }

  /** @param {string} text */
  function rename(text) {
    // The design's file says "empty" in any language.
    const taken = [
      "empty",
      trContext("state", "empty"),
      ...draft.design.states.map(({ name }) => name),
    ];
    if (taken.includes(text))
      notices.error(tr("There is already a state called “{name}”.", { name: text }));
    else change({ name: text });
  }

  const colour = field(
    { type: "color", "aria-label": tr("Colour of state {number}", { number }) },
    (text) => change({ colour: text.slice(1) }),
  );
  const name = field(
    {
      type: "text",
      "aria-label": tr("Name of state {number}", { number }),
      maxlength: String(MAX_NAME_LENGTH),
      autocapitalize: "off",
    },
    rename,
  );
  const remove = iconButton(tr("Remove state {number}", { number }), "close", () => {
    draft.removeState(number);
    next.focus();
  });
  remove.title = tr("Remove this state, its cells and its sentences");

  /** @param {NamedState} state */
  function show(state) {
    colour.show(`#${state.colour}`);
    name.show(state.name);
    remove.hidden = draft.design.states.length === 1;
  }

  return { node: element("li", {}, colour.node, name.node, remove), show };
}
