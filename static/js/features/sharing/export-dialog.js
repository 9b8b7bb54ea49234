import { areaOf } from "../../core/box.js";
import { bytesOf } from "../../core/bytes.js";
import { formatInteger, parseGeneration } from "../../core/format.js";
import { tr } from "../../core/sentences.js";
import { dialogNamed } from "../../ui/dialog.js";
import { element, find, part } from "../../ui/dom.js";
import { download, downloadAs } from "../../ui/download.js";
import { Outcome } from "../../ui/outcome.js";

/**
 * @import { Busy, Excerpt, ExportFormat } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Credits } from "./credits.js"
 */

const USUAL_FRAMES = 60n;

/** Saves the board or the selection as a pattern file, a picture or an animation. */
export class ExportDialog {
  #parts;
  #credits;
  #dialog;
  #form;
  #outcome;
  /** @type {ExportFormat[]} */
  #formats = [];
  /** The export under way. @type {{cancelled: boolean} | null} */
  #job = null;

  /**
   * @param {HTMLElement} root
   * @param {Parts<"api" | "board" | "stage" | "notices" | "editing">} parts
   * @param {Credits} credits
   */
  constructor(root, parts, credits) {
    this.#parts = parts;
    this.#credits = credits;
    this.#dialog = dialogNamed(root, "export");
    this.#form = find(this.#dialog, "form.options", HTMLFormElement);
    this.#outcome = new Outcome(this.#dialog);
    this.#form.addEventListener("change", () => this.#showOptions());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.#job) this.#outcome.attempt(() => this.#export());
    });
    part(this.#dialog, "cancel").addEventListener("click", () => this.#cancel());
    this.#dialog.addEventListener("close", () => this.#cancel());
    parts.board.store.watch(["busy"], ({ busy }) => this.#showProgress(busy));
  }

  async open() {
    const { board, editing } = this.#parts;
    // What is on screen is then what is saved.
    const [generation] = await Promise.all([board.stop(), this.#listFormats()]);
    const { selection } = editing.state;
    this.#offerFormats();
    this.#input("[value=selection]").disabled = !selection;
    this.#input(selection ? "[value=selection]" : "[value=board]").checked = true;
    this.#input("[name=first]").value = generation;
    this.#input("[name=last]").value = String(BigInt(generation) + USUAL_FRAMES - 1n);
    const isDark = document.documentElement.dataset.theme === "dark";
    this.#input(isDark ? "[value=dark]" : "[value=light]").checked = true;
    this.#showOptions();
    this.#outcome.say("");
    this.#dialog.showModal();
    this.#input("[name=suffix]:checked").focus();
  }

  /** @param {string} selector */
  #input(selector) {
    return find(this.#form, selector, HTMLInputElement);
  }

  get #format() {
    const chosen = this.#input("[name=suffix]:checked").value;
    return this.#formats.find(({ suffix }) => suffix === chosen) ?? this.#formats[0];
  }

  async #listFormats() {
    if (this.#formats.length) return;
    const { formats, max_frames } = await this.#parts.api.exports();
    this.#formats = formats;
    const choices = formats.map(({ name, suffix }) =>
      element(
        "label",
        {},
        element("input", { type: "radio", name: "suffix", value: suffix }),
        name,
      ),
    );
    part(this.#form, "formats").replaceChildren(...choices);
    this.#input("[name=suffix]").checked = true;
    part(this.#form, "max-frames").textContent = formatInteger(String(max_frames));
  }

  /** Some can hold only one lattice, or only a rule from a file. */
  #offerFormats() {
    const rule = this.#parts.board.store.state.about?.rule;
    for (const { suffix, lattice, is_rule } of this.#formats) {
      const choice = this.#input(`[value="${suffix}"]`);
      const isUnfit = is_rule ? !rule?.source : Boolean(lattice) && lattice !== rule?.lattice.name;
      choice.closest("label")?.toggleAttribute("hidden", isUnfit);
      if (isUnfit && choice.checked) this.#input("[name=suffix]").checked = true;
    }
  }

  #showOptions() {
    const { kind } = this.#format;
    for (const option of this.#form.querySelectorAll("[data-for]")) {
      option.toggleAttribute("hidden", !option.matches(`[data-for~=${kind}]`));
    }
    if (this.#input("[name=cells]:checked").closest("[hidden]"))
      this.#input("[value=board]").checked = true;
    if (kind === "pattern") this.#outcome.attempt(() => this.#describeFile());
  }

  /** Says what this very file would keep, and where it would open. */
  async #describeFile() {
    const note = part(this.#form, "file-note");
    note.textContent = "";
    const { suffix } = this.#format;
    const { text } = await this.#parts.board.ask({ type: "assess", suffix, ...this.#excerpt });
    if (suffix === this.#format.suffix) note.textContent = text ?? "";
  }

  /** @param {Busy & {progress?: number | null} | null} busy */
  #showProgress(busy) {
    const bar = find(this.#form, "progress", HTMLProgressElement);
    if (busy?.progress) bar.value = busy.progress;
    else bar.removeAttribute("value");
  }

  async #export() {
    const { suffix, is_rule } = this.#format;
    const job = { cancelled: false };
    this.#begin(job);
    try {
      const content = await this.#content();
      if (job.cancelled || content === null) return this.#outcome.say(tr("Cancelled."));
      // Golly finds a rule only in a file of exactly its name.
      const name = is_rule
        ? downloadAs(content, /^@RULE (\S+)/i.exec(String(content))?.[1] + suffix)
        : download(content, this.#credits.name, suffix);
      this.#outcome.say(tr("Saved as {name}.", { name }));
    } finally {
      this.#begin(null);
    }
  }

  /** @param {{cancelled: boolean} | null} job */
  #begin(job) {
    this.#job = job;
    part(this.#form, "working").hidden = !job;
    part(this.#form, "download").setAttribute("aria-disabled", String(Boolean(job)));
    if (document.activeElement === part(this.#form, "cancel")) part(this.#form, "download").focus();
  }

  #cancel() {
    if (!this.#job) return;
    this.#job.cancelled = true;
    this.#parts.board.cancel();
  }

  /** The file, or null if the server was cut short. */
  async #content() {
    const { board } = this.#parts;
    const { kind, suffix } = this.#format;
    const common = { suffix, ...this.#excerpt };
    if (kind === "pattern") return (await board.ask({ type: "write", ...common })).text ?? null;
    const range =
      kind === "animation"
        ? { first: this.#generation("first"), last: this.#generation("last") }
        : {};
    const dark = this.#input("[value=dark]").checked;
    const { data } = await board.ask({
      type: "export",
      ...common,
      ...range,
      ...this.#framing,
      dark,
    });
    return data ? bytesOf(data) : null;
  }

  /** What a picture frames, if it is not all the cells of the excerpt. */
  get #framing() {
    if (this.#input("[value=view]").checked) return { area: this.#parts.stage.camera.areaIn() };
    return { without_escaped: this.#input("[value=core]").checked };
  }

  /** @returns {Excerpt} */
  get #excerpt() {
    const { selection } = this.#parts.editing.state;
    if (!selection || !this.#input("[value=selection]").checked) return this.#credits.excerpt;
    return { area: areaOf(selection) };
  }

  /** @param {"first" | "last"} end */
  #generation(end) {
    return String(parseGeneration(this.#input(`[name=${end}]`).value));
  }
}
