import { Problem } from "../core/protocol.js";
import { tr } from "../core/sentences.js";

/** @import { Change, Command, Done, Refusal } from "../core/protocol.js" */

/**
 * Called as soon as the answer arrives, so before the next message is read. A promise would not be.
 * @typedef {{resolve: (done: Done) => void, reject: (problem: Problem) => void}} Callbacks
 * @typedef {Callbacks & {command: Command, seq: number | null}} Request `seq` is null until it is sent
 */

/** The connection was down, or went down before the answer came. */
export class Offline extends Problem {
  constructor() {
    super(tr("That needs the server, and Petri is offline."));
  }
}

/** Another drawing was opened before the answer came, which is nothing to tell the user. */
export class Superseded extends Problem {}

/** Whether a command failed without the server having refused it. @param {unknown} error */
export function isInterruption(error) {
  return error instanceof Offline || error instanceof Superseded;
}

/** @param {Change} change @returns {Extract<Command, {serial?: number}>} */
export function commandFor(change) {
  if (change.kind === "undo" || change.kind === "redo") return { type: change.kind };
  return { type: "edit", edit: change };
}

/** @param {Command} command @returns {Change | null} */
function changeIn(command) {
  if (command.type === "undo" || command.type === "redo") return { kind: command.type };
  return command.type === "edit" ? command.edit : null;
}

/** Queues share one count, so that a frame from a board's last socket never passes for a new one. */
let lastSeq = 0;

/** Numbers commands, matches them with their answers, and holds them back until `release`. */
export class CommandQueue {
  held = true;

  /** Those without an answer, oldest first. @type {Request[]} */
  #requests = [];
  #lastDone = 0;
  #lastAbandoned = 0;
  #transmit;

  /** @param {(message: Command & {seq: number}) => void} transmit */
  constructor(transmit) {
    this.#transmit = transmit;
  }

  /** The changes that the server has not answered yet, oldest first. */
  get pendingChanges() {
    return this.#requests.flatMap(({ command }) => changeIn(command) ?? []);
  }

  /** The type of a command that has no answer yet. @param {number} seq */
  typeOf(seq) {
    return this.#requests.find((request) => request.seq === seq)?.command.type;
  }

  /** Whether a frame with this `seq` shows the effect of every command. @param {number} seq */
  isCurrent(seq) {
    return !this.held && this.#requests.length === 0 && seq >= this.#lastDone;
  }

  /** Sends a command, or queues it while held. @param {Command} command @param {Callbacks} callbacks */
  submit(command, callbacks) {
    const seq = this.held ? null : this.send(command);
    this.#requests.push({ command, seq, ...callbacks });
    return seq;
  }

  /** Sends a command ahead of the held ones. @param {Command} command @param {Callbacks} callbacks */
  submitNow(command, callbacks) {
    this.#requests.push({ command, seq: this.send(command), ...callbacks });
  }

  /** Sends a command at once, expecting no answer. @param {Command} command */
  send(command) {
    lastSeq += 1;
    this.#transmit({ ...command, seq: lastSeq });
    return lastSeq;
  }

  release() {
    this.held = false;
    for (const request of this.#requests) request.seq ??= this.send(request.command);
  }

  /** After a lost connection: changes wait to be sent again, and everything else fails. */
  hold() {
    this.held = true;
    const failed = this.#requests.filter(({ command }) => !changeIn(command));
    this.#requests = this.#requests.filter(({ command }) => changeIn(command));
    for (const request of this.#requests) request.seq = null;
    for (const request of failed) request.reject(new Offline());
  }

  /** Stops waiting for any answer, and holds new commands back. */
  abandon() {
    this.held = true;
    this.#lastAbandoned = lastSeq;
    for (const request of this.#requests.splice(0)) request.reject(new Superseded());
  }

  /**
   * Hands an answer to whoever asked. Returns false if it is to no request, not even an abandoned one.
   * @param {Done | Refusal} answer
   */
  settle(answer) {
    const index = this.#requests.findIndex(({ seq }) => seq === answer.seq);
    if (index < 0) return answer.seq > 0 && answer.seq <= this.#lastAbandoned;
    const [request] = this.#requests.splice(index, 1);
    if (answer.type === "done") {
      this.#lastDone = answer.seq;
      request.resolve(answer);
    } else {
      request.reject(new Problem(answer.message));
    }
    return true;
  }
}
