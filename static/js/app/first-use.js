// Features whose code is fetched when one of their ways in is first used.

import { Problem } from "../core/protocol.js";
import { tr } from "../core/sentences.js";
import { mountButtons } from "../ui/buttons.js";
import { element } from "../ui/dom.js";
import { hideUnavailable } from "../ui/layout.js";
import { lazily } from "../ui/lazy.js";

/**
 * @import { Context } from "../editor/context.js"
 * @import { Contribution, Feature, Workings } from "../features/feature.js"
 * @import { Action } from "../ui/actions.js"
 * @import { Section, Slot, Tab } from "../ui/panel.js"
 *
 * @typedef {Omit<Action, "run" | "pressed"> & {toggles?: boolean}} DeclaredAction one that
 *   `toggles` has a button that stays down
 *
 * @typedef {object} LazyFeature what the page must know of a feature before it has its code
 * @property {() => Promise<{default: (context: Context) => Workings}>} load a dynamic import
 * @property {DeclaredAction[]} [actions]
 * @property {Omit<Tab, "build">[]} [tabs]
 * @property {Slot[]} [slots] those that it has a section for. It loads with their tab
 */

const FAILURE = tr(
  "This part of the page could not be fetched. Reload to try again; nothing is lost.",
);

/**
 * Starts the features that are needed at once, and stands in for the others.
 * @param {Context} context
 * @param {(Feature | LazyFeature)[]} features
 * @returns {Contribution[]}
 */
export function startFeatures(context, features) {
  const standIns = features
    .filter((feature) => typeof feature !== "function")
    .map((feature) => new StandIn(context, feature));

  /** A slot's name begins with the id of its tab. @param {string} tab */
  function loadTab(tab) {
    const needed = standIns.filter(
      ({ feature: { tabs = [], slots = [] } }) =>
        tabs.some(({ id }) => id === tab) || slots.some((slot) => slot.startsWith(`${tab}-`)),
    );
    return Promise.all(needed.map(({ load }) => load()));
  }

  return features.flatMap((feature) =>
    typeof feature === "function"
      ? feature(context)
      : (standIns.find((each) => each.feature === feature)?.contribution(loadTab) ?? []),
  );
}

class StandIn {
  #context;
  /** @type {Workings} */
  #workings = {};

  /** @param {Context} context @param {LazyFeature} feature */
  constructor(context, feature) {
    this.#context = context;
    this.feature = feature;
    this.load = lazily(feature.load, FAILURE, (module) => {
      this.#workings = module.default(context);
    });
  }

  /** @param {(tab: string) => Promise<unknown>} loadTab @returns {Contribution} */
  contribution(loadTab) {
    const { actions = [], tabs = [], slots = [] } = this.feature;
    return {
      actions: actions.map((action) => this.#action(action)),
      tabs: tabs.map((tab) => this.#tab(tab, loadTab)),
      sections: slots.map((slot) => this.#section(slot)),
    };
  }

  /** @param {DeclaredAction} declared @returns {Action} */
  #action(declared) {
    const working = () => this.#workings.actions?.[declared.id];
    return {
      ...declared,
      pressed: declared.toggles ? () => working()?.pressed?.() ?? false : undefined,
      run: async (key) => {
        await this.load();
        return working()?.run(key);
      },
    };
  }

  /** @param {Slot} slot @returns {Section} */
  #section(slot) {
    return { slot, build: () => this.#workings.sections?.[slot]?.() ?? [] };
  }

  /** @param {Omit<Tab, "build">} declared @param {(tab: string) => Promise<unknown>} loadTab */
  #tab(declared, loadTab) {
    const { actions, board, layout } = this.#context;
    const waiting = element("p", { class: "muted", "aria-busy": "true" }, tr("Loading…"));

    /** @param {Parameters<Tab["build"]>[0]} fill */
    const show = async (fill) => {
      try {
        await loadTab(declared.id);
      } catch (problem) {
        if (!(problem instanceof Problem)) throw problem;
        waiting.ariaBusy = "false";
        waiting.textContent = problem.message;
        return;
      }
      const pane = /** @type {HTMLElement} */ (waiting.parentElement);
      waiting.replaceWith(this.#workings.tabs?.[declared.id](fill) ?? "");
      mountButtons(pane, actions);
      hideUnavailable(pane, board);
    };

    /** @type {Tab["build"]} */
    function build(fill) {
      let wasShown = false;
      layout.watch(["tab", "panelOpen"], ({ tab, panelOpen }) => {
        if (wasShown || !panelOpen || tab !== declared.id) return;
        wasShown = true;
        show(fill);
      });
      return waiting;
    }
    return { ...declared, build };
  }
}
