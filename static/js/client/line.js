import { Problem } from "../core/protocol.js";
import { CommandQueue, commandFor, isInterruption } from "./commands.js";
import { Connection } from "./connection.js";
import { FrameQueue } from "./frames.js";

/**
 * @import { Change, Command, Done, ServerEvent, View, Watch } from "../core/protocol.js"
 * @import { Callbacks } from "./commands.js"
 * @import { Drawing } from "./drawing.js"
 * @import { Settings } from "./settings.js"
 */

/**
 * What a line tells the board that it is attached to.
 * @typedef {object} LineHandlers
 * @property {(online: boolean) => void} connected
 * @property {(done: Done) => void} ready the server has the board, and commands flow again
 * @property {(problem: Problem) => void} refused it will not take the drawing; commands stay held
 * @property {(event: ServerEvent) => void} event any but an answer
 * @property {() => void} rebased the drawing's base has changed
 * @property {() => void} frameReady
 * @property {(problem: Problem) => void} failed an error that no caller is waiting for
 * @property {(changes: Partial<Settings>) => void} configure the server cannot keep these as they are
 * @property {(what: "settings" | "cells" | "board") => void} changedElsewhere
 */

/** A board's socket, with its commands and frames. A subclass says what is at the other end. */
export class Line {
  commands = new CommandQueue((message) => this.connection.send(message));
  frames = new FrameQueue(() => this.connection.send({ type: "credit" }));
  /** @type {Drawing | null} */
  drawing = null;
  /** Null while the board is on another line. @type {LineHandlers | null} */
  handlers = null;

  /** @type {View | null} */
  view = null;
  /** @type {Partial<Watch> | null} */
  watch = null;

  /** @param {string} socketUrl @param {number} messageBytes */
  constructor(socketUrl, messageBytes) {
    this.connection = new Connection(socketUrl, messageBytes, {
      opened: () => this.onOpened(),
      closed: () => this.onClosed(),
      event: (event) => this.receive(event),
      frame: (message) => this.frames.add(message).then(() => this.handlers?.frameReady()),
    });
  }

  /** Whether this page may play, pause and jump. */
  get runsClock() {
    return true;
  }

  /** Whether the board may be the answer to a question that is being asked on another. */
  get hidesAnswers() {
    return false;
  }

  /** @param {LineHandlers} handlers */
  attach(handlers) {
    this.handlers = handlers;
    this.frames.clear();
  }

  detach() {
    this.handlers = null;
    this.commands.abandon();
  }

  /** @param {View} view */
  setView(view) {
    this.view = view;
    this.commands.send({ type: "view", ...view });
  }

  /** @param {Partial<Watch>} changes to what is watched */
  setWatch(changes) {
    this.watch = { ...this.watch, ...changes };
    this.commands.send({ type: "watch", ...this.watch });
  }

  /** Tells a new connection what the page looks at. */
  resendView() {
    if (this.view) this.setView(this.view);
    if (this.watch) this.setWatch(this.watch);
  }

  /** Sends whichever of the drawing's settings the server lacks. */
  syncSettings() {}

  /** Gives up on whatever long work keeps commands held. */
  hurry() {}

  /** @param {Command} command @param {Callbacks} callbacks */
  submit(command, callbacks) {
    return this.commands.submit(command, callbacks);
  }

  /** @param {Change} change @param {Callbacks} callbacks */
  submitChange(change, callbacks) {
    this.submit(commandFor(change), callbacks);
  }

  /**
   * Sends a command only if the server has the board. Use it for what is resent on reconnecting.
   * @param {Command} command
   * @param {(problem: Problem) => void} refused
   * @returns {number | null} its number, if it was sent
   */
  sendIfReady(command, refused = (problem) => this.handlers?.failed(problem)) {
    if (this.commands.held) return null;
    return this.submit(command, {
      resolve() {},
      reject: (problem) => isInterruption(problem) || refused(problem),
    });
  }

  onOpened() {
    this.handlers?.connected(true);
  }

  onClosed() {
    this.commands.hold();
    this.frames.clear();
    this.handlers?.connected(false);
  }

  /** @param {ServerEvent} event */
  receive(event) {
    if (event.type === "done") this.commands.settle(event);
    else if (event.type !== "error") this.handlers?.event(event);
    else if (!this.commands.settle(event)) this.handlers?.failed(new Problem(event.message));
  }
}
