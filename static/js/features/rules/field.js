import { halfWidth } from "../../core/format.js";
import { Problem } from "../../core/protocol.js";
import { tr, trPlural } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";

/**
 * @import { Rule } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 */

const TYPING_PAUSE_MS = 150;

/**
 * A field that says, as a rule is typed, what it means or what is wrong.
 * @param {Parts<"board" | "notices" | "rules">} parts
 */
export function ruleField({ board, notices, rules }) {
  const field = element("input", {
    type: "text",
    id: "rule-text",
    list: "rule-names",
    "aria-describedby": "rule-verdict",
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
  });
  const names = element("datalist", { id: "rule-names" });
  const verdict = element("small", { id: "rule-verdict", "aria-live": "polite" });
  const form = element(
    "form",
    { class: "labelled" },
    element("label", { for: field.id }, tr("Notation or name")),
    element("div", { class: "row" }, field, element("button", { class: "button" }, tr("Apply"))),
    verdict,
    names,
  );
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {string} words @param {boolean} isWrong */
  function say(words, isWrong = false) {
    verdict.textContent = words;
    field.setAttribute("aria-invalid", String(isWrong));
  }

  function showRule() {
    clearTimeout(timer);
    field.value = board.store.state.about?.rule.text ?? "";
    say("");
  }

  /**
   * Says how some work on the text went, unless it has changed since.
   * @param {(text: string) => Promise<string>} work
   */
  async function judge(work) {
    const text = field.value;
    try {
      const words = await work(halfWidth(text).trim());
      if (field.value === text) say(words);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (field.value === text) say(problem.message, true);
    }
  }

  /** @param {string} text */
  async function check(text) {
    const { rule, problem } = await rules.check(text);
    if (!rule) throw new Problem(problem);
    return describe(rule);
  }

  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(judge, TYPING_PAUSE_MS, check);
  });
  field.addEventListener("keydown", ({ key }) => key === "Escape" && showRule());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearTimeout(timer);
    notices.error("");
    judge((text) => rules.change(text).then(() => ""));
  });
  board.store.watch(["about"], showRule);
  rules.store.watch(["catalogue", "dropped"], ({ catalogue, dropped }) => {
    const all = new Set([...dropped.keys(), ...catalogue.names, ...catalogue.files]);
    names.replaceChildren(...[...all].map((value) => element("option", { value })));
  });
  return form;
}

/** @param {Rule} rule */
function describe({ name, notation, states, space }) {
  const title = name && name !== notation ? `${name} (${notation})` : notation;
  return trPlural("{title}: {n} state, {space}.", "{title}: {n} states, {space}.", states, {
    title,
    space,
  });
}
