import { meets } from "../core/capabilities.js";
import { Problem } from "../core/protocol.js";
import { Signal } from "../core/store.js";
import { InputQueue } from "./input-queue.js";

/**
 * @import { Board } from "../client/board.js"
 * @import { Requirement } from "../core/capabilities.js"
 * @import { Rule } from "../core/protocol.js"
 * @import { Group } from "./help.js"
 * @import { Notices } from "./notices.js"
 */

/**
 * Something that the user can do. A button runs one by naming its id in `data-action`.
 * @typedef {object} ActionFields
 * @property {string} id
 * @property {string} label
 * @property {Group} [group] its heading in the help sheet, which leaves out actions with none
 * @property {string[]} [keys] values of `KeyboardEvent.key`, letters in lower case, after any of
 *   "Mod+" (Ctrl or Cmd) and "Shift+"
 * @property {number} [priority] one of `PRIORITY`, if it shares a key
 * @property {boolean} [repeats] whether holding the key down repeats it
 * @property {boolean} [urgent] it never waits in the queue: it ends the wait, or only moves the view
 * @property {boolean} [native] its keys are only listed, as the browser has an event for them
 * @property {(key: string) => unknown} run `key` is empty for a button
 * @property {() => {label: string, icon: string}} [face] for a button that changes
 * @property {() => string} [hint] its tooltip, if that says more than its label
 * @property {(rule: Rule) => boolean} [applies] for what `needs` cannot say. An action that does
 *   not apply hides its button and frees its keys
 * @property {() => boolean} [enabled] when false its button is dimmed, and its keys are free
 * @property {() => boolean} [pressed] for a button that stays down
 *
 * @typedef {ActionFields & Requirement} Action
 */

/** What an action works on. Of those that want a key, the one with the highest priority gets it. */
export const PRIORITY = {
  board: 0,
  cursor: 1,
  selection: 2,
  highlight: 3,
  ghost: 4,
  kind: 5,
  list: 6,
};

/** The registry that feeds keys, buttons and the help sheet. */
export class Actions {
  /** Some action's state may have changed. */
  changed = new Signal();
  queue = new InputQueue();

  /** @type {Map<string, Action>} */
  #byId = new Map();
  #board;
  #notices;
  /** Says why the user may not run an action, if so. @type {(action: Action) => string | null} */
  obstacleTo = () => null;

  /** @param {{board: Pick<Board, "store">, notices: Pick<Notices, "attempt">}} parts */
  constructor({ board, notices }) {
    this.#board = board;
    this.#notices = notices;
    this.dependOn(board.store);
  }

  get all() {
    return [...this.#byId.values()];
  }

  /**
   * Throws if an id is taken, or if it would be left to chance who gets a key.
   * @param {Action[]} actions
   */
  add(actions) {
    for (const action of actions) {
      if (this.#byId.has(action.id)) throw new Error(`There are two actions "${action.id}"`);
      const rival = this.all.find((other) => areTied(action, other));
      if (rival) throw new Error(`"${action.id}" and "${rival.id}" share a key and a priority`);
      this.#byId.set(action.id, action);
    }
  }

  /**
   * Has buttons follow a store that some actions read.
   * @param {{listen(listener: () => void): unknown}} store
   */
  dependOn(store) {
    store.listen(() => this.changed.emit(undefined));
  }

  /** Dims the actions that have an obstacle, and has them tell of it. @param {Actions["obstacleTo"]} obstacleTo */
  restrict(obstacleTo) {
    this.obstacleTo = obstacleTo;
    this.changed.emit(undefined);
  }

  /** @param {string} id */
  get(id) {
    const action = this.#byId.get(id);
    if (!action) throw new Error(`There is no action "${id}"`);
    return action;
  }

  /** Whether it has a use in the world on the board. @param {Action} action */
  applies(action) {
    const rule = this.#board.store.state.about?.rule;
    return meets(rule, action) && (!rule || (action.applies?.(rule) ?? true));
  }

  /** The action that a key runs at present, if any. @param {string} key */
  forKey(key) {
    const wanting = this.all.filter(
      (action) => action.keys?.includes(key) && this.applies(action) && isEnabled(action),
    );
    return wanting.toSorted((one, other) => priorityOf(other) - priorityOf(one)).at(0);
  }

  /** Runs a button's action in its turn. @param {string} id */
  click(id) {
    if (this.get(id).urgent) this.run(id);
    else this.queue.add(() => this.run(id));
  }

  /**
   * Runs whichever action has a key when its turn comes, and says whether there may be one.
   * @param {string} key
   * @param {boolean} isRepeat
   */
  press(key, isRepeat) {
    const runIt = () => {
      const action = this.forKey(key);
      if (action && (!isRepeat || action.repeats)) this.run(action.id, key);
    };
    const present = this.forKey(key);
    const candidate = this.queue.isHeld
      ? this.all.find(({ keys }) => keys?.includes(key))
      : present;
    if (!candidate || candidate.native) return false;
    if (present?.urgent) runIt();
    else this.queue.add(runIt);
    return true;
  }

  /** Runs an action if it is enabled, and shows why if it fails. @param {string} id */
  run(id, key = "") {
    const action = this.get(id);
    if (!isEnabled(action)) return;
    this.#notices.attempt(() => {
      const obstacle = this.obstacleTo(action);
      if (obstacle) throw new Problem(obstacle);
      return action.run(key);
    });
  }
}

/**
 * Gives some actions the fields that they have in common. An action's own fields win.
 * @param {Partial<Action>} common
 * @param {Action[]} actions
 * @returns {Action[]}
 */
export function withCommon(common, actions) {
  return actions.map((action) => ({ ...common, ...action }));
}

/** @param {Action} action */
export function isEnabled(action) {
  return action.enabled?.() ?? true;
}

/** @param {Action} action */
function priorityOf(action) {
  return action.priority ?? PRIORITY.board;
}

/** @param {Action} one @param {Action} other */
function areTied(one, other) {
  const neverMeet = one.kind && other.kind && one.kind !== other.kind;
  const sharesKey = one.keys?.some((key) => other.keys?.includes(key));
  return sharesKey && !neverMeet && priorityOf(one) === priorityOf(other);
}
