import { dialogNamed } from "../../ui/dialog.js";
import { find } from "../../ui/dom.js";
import { Outcome } from "../../ui/outcome.js";
import { listenToTabKeys, selectTab } from "../../ui/tabs.js";
import { LinkPane } from "./link-pane.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Credits } from "./credits.js"
 */

const LINK = "link";

/** The share dialog's frame. The link is one pane, and other features have the others. */
export class ShareDialog {
  #actions;
  #dialog;
  #tabs;
  #outcome;
  #linkPane;

  /**
   * @param {HTMLElement} root
   * @param {Parts<"api" | "board" | "stage" | "notices" | "actions">} parts
   * @param {Credits} credits
   */
  constructor(root, parts, credits) {
    this.#actions = parts.actions;
    this.#dialog = dialogNamed(root, "share");
    this.#outcome = new Outcome(this.#dialog);
    this.#linkPane = new LinkPane(this.#dialog, parts, credits);
    this.#tabs = [...this.#dialog.querySelectorAll("button")].filter((tab) => tab.dataset.shows);
    for (const tab of this.#tabs) {
      tab.addEventListener("click", () => {
        this.#select(tab);
        this.#outcome.attempt(() => this.#fill(tab));
      });
    }
    listenToTabKeys(this.#tabs);
  }

  /** Opens at the link, unless a feature has marked its tab `data-first`. */
  async open() {
    const tab = this.#tabs.find(({ dataset }) => "first" in dataset) ?? this.#tabs[0];
    await this.#fill(tab);
    this.#select(tab);
    this.#outcome.say("");
    this.#dialog.showModal();
    if (tab.dataset.shows === LINK) this.#linkPane.selectLink();
    else tab.focus();
  }

  /** @param {HTMLElement} chosen */
  #select(chosen) {
    for (const tab of this.#tabs) {
      const pane = find(this.#dialog, `[data-pane="${tab.dataset.shows}"]`, HTMLElement);
      selectTab(tab, pane, tab === chosen);
    }
  }

  /** @param {HTMLElement} tab */
  async #fill({ dataset: { shows } }) {
    await (shows === LINK ? this.#linkPane.refresh() : this.#actions.get(`share-${shows}`).run(""));
  }
}
