import { HOST, Problem } from "../../core/protocol.js";
import { Signal } from "../../core/store.js";
import { commandFor, isInterruption } from "../commands.js";
import { Line } from "../line.js";
import { RoomDrawing } from "./drawing.js";
import { newToken } from "./secrets.js";

/**
 * @import { Change, Command, ServerEvent, RoomStatusEvent } from "../../core/protocol.js"
 * @import { Callbacks } from "../commands.js"
 * @import { LineHandlers } from "../line.js"
 * @import { Settings } from "../settings.js"
 */

/** @typedef {Pick<Settings, "speed" | "comparison" | "credits">} SharedSettings */

/** A live room's socket. It stays open while the board is away on a private copy. */
export class RoomLine extends Line {
  drawing = new RoomDrawing();
  /** Each event but for answers. @type {Signal<ServerEvent>} */
  heard = new Signal();
  /** The page has been let in, or has lost its connection. @type {Signal<boolean>} */
  joined = new Signal();

  #secret;
  #page = newToken();
  #serial = 0;
  #isJoined = false;
  #isSendingChallenge = false;
  /** @type {RoomStatusEvent | null} */
  #status = null;
  /** As the room has them, or will once this page's commands have run. @type {SharedSettings} */
  #told = this.drawing.settings;
  #settingsInFlight = 0;
  /** Why the line has closed for good. @type {Problem | null} */
  #end = null;

  /** @param {string} socketUrl @param {number} messageBytes @param {string} secret */
  constructor(socketUrl, messageBytes, secret) {
    super(socketUrl, messageBytes);
    this.#secret = secret;
  }

  get runsClock() {
    const status = this.#status;
    return status !== null && [HOST, status.clock].includes(status.you.id);
  }

  /** A challenge is often made from the shared board, and so holds it back until it is replaced. */
  get hidesAnswers() {
    if (this.#isSendingChallenge) return true;
    if (!this.#status) return false;
    // Both ids are places in the room's log.
    const { challenge, board } = this.#status;
    return challenge !== null && board < challenge.id;
  }

  /** Hides answers until the room has a challenge that is on its way. @param {Promise<unknown>} sent */
  async hideAnswersDuring(sent) {
    this.#isSendingChallenge = true;
    try {
      await sent;
    } finally {
      this.#isSendingChallenge = false;
      this.handlers?.changedElsewhere("settings");
    }
  }

  /** @param {LineHandlers} handlers */
  attach(handlers) {
    super.attach(handlers);
    if (this.#isJoined) this.#look();
  }

  detach() {
    super.detach();
    if (this.#isJoined) {
      this.commands.release();
      this.#look();
    } else if (this.connection.isOpen) this.#join();
  }

  /** Hangs up for good. @param {string} reason for whatever is asked from now on */
  close(reason) {
    this.#end = new Problem(reason);
    this.#isJoined = false;
    this.connection.keepOpen(false);
    this.commands.abandon();
  }

  /** @param {Command} command @param {Callbacks} callbacks */
  submit(command, callbacks) {
    if (!this.#end) return super.submit(command, callbacks);
    callbacks.reject(this.#end);
    return null;
  }

  /** @param {Change} change @param {Callbacks} callbacks */
  submitChange(change, callbacks) {
    this.#serial += 1;
    this.submit({ ...commandFor(change), serial: this.#serial }, callbacks);
  }

  syncSettings() {
    if (!this.#isJoined) return;
    const { speed, comparison, credits } = this.drawing.settings;
    const told = this.#told;
    this.#told = { speed, comparison, credits };
    if (speed !== told.speed) this.#sendSetting({ type: "speed", speed });
    if (!isSame(comparison, told.comparison)) this.#sendSetting({ type: "compare", comparison });
    if (!isSame(credits, told.credits)) this.#sendSetting({ type: "describe", credits });
  }

  onOpened() {
    super.onOpened();
    this.#join();
  }

  onClosed() {
    if (this.#end) return;
    this.#isJoined = false;
    super.onClosed();
    this.joined.emit(false);
  }

  /** @param {ServerEvent} event */
  receive(event) {
    if (this.#end) return;
    if (event.type === "room") {
      this.#status = event;
      this.drawing.board = event.board;
      this.#adoptSettings();
    } else if (event.type === "edited") {
      this.drawing.counts = event;
      this.handlers?.changedElsewhere(event.by_others ? "cells" : "settings");
    }
    super.receive(event);
    // A change that has no answer yet may be what has replaced the board, and will then say so.
    if (this.drawing.start !== this.drawing.board && !this.commands.pendingChanges.length) {
      this.drawing.start = this.drawing.board;
      this.handlers?.changedElsewhere("board");
    }
    if (event.type !== "done" && event.type !== "error") this.heard.emit(event);
  }

  #join() {
    this.commands.submitNow(
      { type: "join", secret: this.#secret, page: this.#page },
      {
        resolve: (done) => {
          this.#isJoined = true;
          this.commands.release();
          this.#adoptSettings();
          this.#look();
          this.handlers?.ready(done);
          this.joined.emit(true);
        },
        reject: (problem) => isInterruption(problem) || this.connection.restart(),
      },
    );
  }

  #look() {
    const wanted = this.handlers !== null;
    this.commands.send({ type: "look", wanted });
    if (wanted) this.resendView();
  }

  /** @param {Command} command */
  #sendSetting(command) {
    const answered = () => {
      this.#settingsInFlight -= 1;
      this.#adoptSettings();
    };
    this.#settingsInFlight += 1;
    this.submit(command, {
      resolve: answered,
      reject: (problem) => {
        answered();
        if (!isInterruption(problem)) this.handlers?.failed(problem);
      },
    });
  }

  /** Takes on the room's settings, unless that would undo what the user has just set. */
  #adoptSettings() {
    if (this.#status && !this.#settingsInFlight) {
      const { speed, comparison, credits } = this.#status;
      const before = this.drawing.settings;
      this.#told = this.drawing.settings = {
        ...before,
        speed,
        credits,
        // Features start afresh when this is another object.
        comparison: isSame(comparison, before.comparison) ? before.comparison : comparison,
      };
    }
    this.handlers?.changedElsewhere("settings");
  }
}

/** Compares flat records, in which a null is as good as no field. @param {object | null} one @param {object | null} other */
function isSame(one, other) {
  /** @param {object | null} record */
  const written = (record) =>
    JSON.stringify(
      Object.entries(record ?? {})
        .filter(([, value]) => value !== null && value !== undefined)
        .sort(),
    );
  return written(one) === written(other);
}
