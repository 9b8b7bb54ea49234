import { HOST } from "../core/protocol.js";
import { tr } from "../core/sentences.js";
import { Store } from "../core/store.js";
import { Offline } from "./commands.js";
import { newDrawing } from "./drawing.js";
import { RoomLine } from "./room/line.js";
import { keepSecret, secretFor } from "./room/secrets.js";
import { RoomTransport } from "./room/transport.js";

/**
 * @import { Big, Card, Command, Done, Member, PartedEvent, RoomChallenge, ServerEvent, Sight }
 *   from "../core/protocol.js"
 * @import { Api } from "./api.js"
 * @import { Board } from "./board.js"
 * @import { SecretStorage } from "./room/secrets.js"
 */

/**
 * @typedef {[x: string, y: string]} Cursor in cells, as decimal text
 *
 * @typedef {object} RoomState
 * @property {"joining" | "live" | "offline" | "left" | PartedEvent["reason"]} status after
 *   `offline` and `full` the page tries again
 * @property {string} message the server's sentence on why this page is out
 * @property {Member | null} you
 * @property {Member[]} members those who are here
 * @property {boolean} isHost
 * @property {number} clock the member who runs it, besides the host
 * @property {boolean} runsClock
 * @property {boolean} mayDraw
 * @property {boolean} locked
 * @property {boolean} closed to newcomers
 * @property {string | null} code
 * @property {number | null} codeExpires in milliseconds since 1970
 * @property {number} keepDays how long the room is kept once everyone has left
 * @property {Sight | null} sight the host's view
 * @property {Map<number, Cursor>} cursors the others', by member
 * @property {RoomChallenge | null} challenge
 * @property {Card[]} wall all cards for the host, and for a guest their own
 * @property {number} boardVersion changes when a load, clear or soup is made or undone
 * @property {boolean} onBoard false while the board shows a private copy
 */

const POINT_MS = 80;
const REPORT_MS = 700;

/** The id of the room that a join code is for. @param {Api} api @param {string} code */
export async function findRoom(api, code) {
  return (await api.findRoom(code)).id;
}

/**
 * Makes a room of the present board, and keeps the secret that makes this browser its host.
 * @param {{api: Api, board: Board}} parts
 * @param {SecretStorage} storage
 */
export async function createRoom({ api, board }, storage) {
  const { speed, comparison, credits } = board.settings;
  const playing = board.wantsToPlay;
  // A board that is slow to replay goes live from the present, without its past.
  const start = !board.drawing?.base;
  const { text = "", generation } = await board.ask({ type: "write", suffix: null, start });
  const request = { text, generation, speed, playing, comparison, credits };
  const { id, secret } = await api.createRoom(request);
  keepSecret(storage, { id, secret, isHost: true });
  return { id, secret };
}

/** This page's membership of a live room. Joining puts the room's board on the page's. */
export class LiveRoom {
  store = new Store(
    /** @type {RoomState} */ ({
      status: "joining",
      message: "",
      you: null,
      members: [],
      isHost: false,
      clock: HOST,
      runsClock: false,
      mayDraw: false,
      locked: false,
      closed: false,
      code: null,
      codeExpires: null,
      keepDays: 0,
      sight: null,
      cursors: new Map(),
      challenge: null,
      wall: [],
      boardVersion: 0,
      onBoard: true,
    }),
  );

  #board;
  #line;
  #stopWatching;
  /** @type {Cursor | null} */
  #cursor = null;
  /** @type {Sight | null} */
  #sight = null;
  /** The board as it was when the room ended. @type {{text: string, generation: Big} | null} */
  #last = null;

  /**
   * @param {{api: Api, board: Board}} parts
   * @param {SecretStorage} storage
   * @param {string} id
   */
  constructor({ api, board }, storage, id, secret = secretFor(storage, id)) {
    this.id = id;
    this.link = api.url(`r/${encodeURIComponent(id)}`);
    this.#board = board;
    const url = `${api.socketUrl}&${new URLSearchParams({ room: id })}`;
    this.#line = new RoomLine(url, board.messageBytes, secret);
    this.#line.heard.listen((event) => this.#onEvent(event));
    this.#line.joined.listen((isJoined) => this.#onJoined(isJoined));
    this.showBoard();
    this.#stopWatching = board.store.listen(() => {
      const onBoard = this.#line.handlers !== null;
      if (onBoard !== this.store.state.onBoard) this.store.set({ onBoard });
    });
  }

  /** Brings the board back from a private copy. */
  showBoard() {
    if (this.#line.handlers) return;
    this.#board.showShared(this.#line, new RoomTransport(this.#line, this.#board.store));
  }

  /** Hangs up. The board keeps its last picture until a drawing is opened. */
  leave() {
    this.#close("left", tr("You have left the room."));
  }

  /** A private drawing with the room's cells. It can still be had after the host ends the room. */
  async copy() {
    const { text = "", generation } =
      this.#last ?? (await this.#ask({ type: "write", suffix: null, start: true }));
    const drawing = newDrawing({ text, generation: "0" }, generation);
    drawing.settings = { ...this.#line.drawing.settings, quiz: null };
    return drawing;
  }

  /** @param {Cursor | null} cursor */
  point(cursor) {
    this.#cursor = cursor;
    this.#sendCursor();
  }

  /** Tells guests where the host is looking. @param {Sight} sight */
  lead(sight) {
    this.#sight = sight;
    this.#sendSight();
  }

  /** @param {number} member */
  passClock(member) {
    return this.#ask({ type: "pass-clock", member });
  }

  /** @param {boolean} locked */
  lock(locked) {
    return this.#ask({ type: "lock", locked });
  }

  /** Keeps newcomers out, or admits them again. @param {boolean} closed */
  close(closed) {
    return this.#ask({ type: "close", closed });
  }

  /** @param {number} member @param {{erases?: boolean}} options whether their edits go too */
  remove(member, { erases = false } = {}) {
    return this.#ask({ type: "remove", member, erases });
  }

  renewCode() {
    return this.#ask({ type: "renew-code" });
  }

  end() {
    return this.#ask({ type: "end" });
  }

  /** @param {string | null} query of a challenge's link */
  setChallenge(query) {
    return this.#line.hideAnswersDuring(this.#ask({ type: "challenge", query }));
  }

  /** Puts a guest's copy of the challenge on the shared board. @param {number} member */
  showAttempt(member) {
    return this.#ask({ type: "show-attempt", member });
  }

  /** Shows the host this page's copy of the challenge. With `check`, the server judges it. */
  async report({ check = false } = {}) {
    if (check) await this.#sendAttempt(true);
    else this.#reportSoon();
  }

  #sendCursor = throttled(POINT_MS, () => this.#tell({ type: "point", at: this.#cursor }));

  #sendSight = throttled(POINT_MS, () => {
    if (this.#sight && this.store.state.isHost) this.#tell({ type: "lead", sight: this.#sight });
  });

  // The next edit reports again, so a picture that is lost needs no word.
  #reportSoon = throttled(REPORT_MS, () => this.#sendAttempt(false).catch(() => {}));

  /** @param {boolean} check */
  async #sendAttempt(check) {
    const { challenge, onBoard } = this.store.state;
    if (!challenge || onBoard) return;
    const { text = "" } = await this.#board.ask({ type: "write", suffix: null, start: true });
    await this.#ask({ type: "attempt", challenge: challenge.id, text, check });
  }

  /** Sends a command that has no answer. @param {Command} command */
  #tell(command) {
    if (this.store.state.status === "live") this.#line.commands.send(command);
  }

  /** @param {Command} command @returns {Promise<Done>} */
  #ask(command) {
    return new Promise((resolve, reject) => {
      if (["offline", "full"].includes(this.store.state.status)) reject(new Offline());
      else this.#line.submit(command, { resolve, reject });
    });
  }

  /** @param {RoomState["status"]} status @param {string} message */
  #close(status, message) {
    this.#line.close(message);
    this.#stopWatching();
    this.store.set({ status, message, members: [], cursors: new Map() });
  }

  /** @param {boolean} isJoined */
  #onJoined(isJoined) {
    if (isJoined) {
      this.store.set({ status: "live", message: "" });
      this.#sendSight();
      if (this.#cursor) this.#sendCursor();
    } else if (this.store.state.status !== "full") {
      this.store.set({ status: "offline", cursors: new Map() });
    }
  }

  /** @param {ServerEvent} event */
  #onEvent(event) {
    const { state } = this.store;
    switch (event.type) {
      case "room": {
        const { you, clock, locked, closed, code, code_expires, challenge } = event;
        const { runsClock } = this.#line;
        const isNewChallenge = challenge?.id !== state.challenge?.id;
        return this.store.set({
          ...{ clock, runsClock, locked, closed, code },
          ...(isNewChallenge && { challenge, wall: [] }),
          you: you.id === state.you?.id ? state.you : you,
          isHost: you.id === HOST,
          mayDraw: runsClock || !locked,
          codeExpires: code_expires && code_expires * 1000,
          keepDays: event.keep_days,
          boardVersion: event.board,
        });
      }
      case "members": {
        const here = new Set(event.members.map(({ id }) => id));
        const cursors = new Map([...state.cursors].filter(([member]) => here.has(member)));
        return this.store.set({ members: event.members, cursors });
      }
      case "sight":
        return this.store.set({ sight: event.sight });
      case "cursors": {
        const cursors = new Map(state.cursors);
        for (const [member, at] of event.moved) {
          if (at && member !== state.you?.id) cursors.set(member, at);
          else cursors.delete(member);
        }
        return this.store.set({ cursors });
      }
      case "wall": {
        const cards = [...(event.whole ? [] : state.wall), ...event.cards];
        const latest = new Map(cards.map((card) => [card.member.id, card]));
        return this.store.set({ wall: [...latest.values()] });
      }
      case "parted": {
        const { reason, message, text, generation } = event;
        if (reason === "full") return this.store.set({ status: reason, message });
        if (text && generation) this.#last = { text, generation };
        return this.#close(reason, message);
      }
    }
  }
}

/**
 * A function that calls `run` at once, or if it has just done so, once more after a wait.
 * @param {number} milliseconds
 * @param {() => void} run
 */
function throttled(milliseconds, run) {
  /** @type {"idle" | "resting" | "owed"} */
  let state = "idle";
  return function call() {
    if (state !== "idle") {
      state = "owed";
      return;
    }
    state = "resting";
    setTimeout(() => {
      const isOwed = state === "owed";
      state = "idle";
      if (isOwed) call();
    }, milliseconds);
    run();
  };
}
