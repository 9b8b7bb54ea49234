import { halfWidth } from "../../core/format.js";
import { tr } from "../../core/sentences.js";
import { find, part } from "../../ui/dom.js";

/** @import { Parts } from "../../editor/context.js" */

/**
 * The pattern's name, and the rule with its field.
 * @param {Parts<"root" | "board" | "notices" | "rules">} parts
 */
export function mountHeader({ root, board, notices, rules }) {
  const field = find(root, '[data-part="rule"]', HTMLInputElement);
  const presentRule = () => board.store.state.about?.rule.text ?? "";
  let edited = false;

  function fitField() {
    field.style.setProperty("--letters", String(field.value.length));
  }

  function showRule() {
    edited = false;
    field.value = presentRule();
    field.removeAttribute("aria-invalid");
    fitField();
  }

  async function applyRule() {
    const rule = halfWidth(field.value).trim();
    const changed = edited && rule !== presentRule();
    edited = false;
    const applied = !changed || (await notices.attempt(() => rules.change(rule)));
    if (edited) return;
    // A refused rule stays in the field for as long as the user is there to mend it.
    if (!applied && document.activeElement === field)
      return field.setAttribute("aria-invalid", "true");
    showRule();
    field.blur();
  }

  field.addEventListener("input", () => {
    edited = true;
    fitField();
  });
  field.addEventListener("blur", applyRule);
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") applyRule();
    if (key !== "Escape") return;
    showRule();
    field.blur();
  });

  board.store.watch(["about"], ({ about }) => {
    if (!about) return;
    document.title = about.name ? `${about.name} · Petri` : "Petri";
    part(root, "name").textContent = about.name || tr("Untitled");
    part(root, "rule-name").textContent =
      about.rule.name === about.rule.notation ? "" : about.rule.name;
    part(root, "rule-space").textContent = about.rule.space;
    if (!edited) showRule();
  });
}
