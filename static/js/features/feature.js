/**
 * @import { Change } from "../core/protocol.js"
 * @import { Context } from "../editor/context.js"
 * @import { Tool } from "../editor/tools/toolbox.js"
 * @import { Action } from "../ui/actions.js"
 * @import { Section, Slot, Tab } from "../ui/panel.js"
 *
 * @typedef {object} Contribution what a feature adds to the page's tables
 * @property {Action[]} [actions]
 * @property {Tool[]} [tools]
 * @property {Tab[]} [tabs]
 * @property {Section[]} [sections] for the slots of other features' tabs
 * @property {(change: Change) => Change} [constrainEdit] gives the change to make in place of one
 *   that the user asked for, or throws a Problem
 *
 * @typedef {(context: Context) => Contribution} Feature called once, as the page starts
 *
 * @typedef {object} Workings what a feature that loads on first use returns, by the ids and slots
 *   that its line in the table declares
 * @property {Record<string, Pick<Action, "run" | "pressed">>} [actions]
 * @property {Record<string, Tab["build"]>} [tabs]
 * @property {Partial<Record<Slot, Section["build"]>>} [sections]
 */

export {};
