import { tr } from "../core/sentences.js";

/** @import { ServerEvent } from "../core/protocol.js" */

const PIECE_BYTES = 1_000_000;
/** The most bytes that UTF-8 takes for one unit of a string's length. */
const BYTES_PER_UNIT = 3;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;
const LONGEST_HEALTH_CHECK_MS = 10_000;

/**
 * @typedef {object} ConnectionHandlers
 * @property {() => void} opened
 * @property {() => void} closed
 * @property {(event: ServerEvent) => void} event
 * @property {(message: ArrayBuffer) => void} frame
 */

/** A websocket that keeps reconnecting. */
export class Connection {
  #url;
  #messageBytes;
  #handlers;
  #socket;
  #retryMs = FIRST_RETRY_MS;
  #wanted = true;
  /** Whether the last socket opened. */
  #wasReached = false;
  #isChecking = false;

  /**
   * @param {string} url
   * @param {number} messageBytes the size of the largest message that the server takes
   * @param {ConnectionHandlers} handlers
   */
  constructor(url, messageBytes, handlers) {
    this.#url = url;
    this.#messageBytes = messageBytes;
    this.#handlers = handlers;
    this.#socket = this.#connect();
  }

  get isOpen() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /**
   * Sends a message, or drops it while there is no connection.
   * @param {{type: string, seq?: number}} message
   */
  send(message) {
    if (!this.isOpen) return;
    const text = JSON.stringify(message);
    const limit = this.#messageBytes;
    if (text.length * BYTES_PER_UNIT <= limit) return this.#socket.send(text);
    const bytes = new TextEncoder().encode(text);
    if (bytes.length <= limit) return this.#socket.send(text);
    if (message.type === "restore") return this.#sendInPieces(bytes, message.seq);
    // The server would hang up, and the message would be sent again for ever.
    const refusal = tr("That is more than the {megabytes} MB that this Petri takes at once.", {
      megabytes: limit / 2 ** 20,
    });
    queueMicrotask(() =>
      this.#handlers.event({ type: "error", seq: message.seq ?? 0, message: refusal }),
    );
  }

  /** Hangs up until it is wanted again. @param {boolean} wanted */
  keepOpen(wanted) {
    this.#wanted = wanted;
    if (!wanted && this.isOpen) this.#socket.close();
    this.#reconnect();
  }

  /** Hangs up, to connect again after the usual wait. */
  restart() {
    this.#socket.close();
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes a restore's JSON @param {number | undefined} seq */
  #sendInPieces(bytes, seq) {
    const size = Math.min(PIECE_BYTES, this.#messageBytes);
    for (let at = 0; at < bytes.length; at += size)
      this.#socket.send(bytes.subarray(at, at + size));
    this.send({ type: "assemble", seq });
  }

  /** Firefox delays each socket after a failed one, by up to a minute, so HTTP tries first. */
  async #reconnect() {
    const isDue = () => this.#wanted && this.#socket.readyState === WebSocket.CLOSED;
    if (!isDue() || this.#isChecking) return;
    if (!this.#wasReached && !(await this.#serverIsUp())) return this.#retryLater();
    if (isDue()) this.#socket = this.#connect();
  }

  async #serverIsUp() {
    const url = new URL("healthz", this.#url.replace(/^ws/, "http"));
    const signal = AbortSignal.timeout(LONGEST_HEALTH_CHECK_MS);
    this.#isChecking = true;
    const response = await fetch(url, { cache: "no-store", signal }).catch(() => null);
    this.#isChecking = false;
    // A proxy answers 502 to 504 for a server that is down, and may hide this address with a 404.
    return response !== null && response.status < 500;
  }

  #retryLater() {
    setTimeout(() => this.#reconnect(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    this.#wasReached = false;
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => {
      this.#wasReached = true;
      if (this.#wanted) this.#handlers.opened();
      else socket.close();
    });
    socket.addEventListener("message", ({ data }) => {
      if (typeof data === "string") return this.#handlers.event(JSON.parse(data));
      // Only a frame proves that the server is willing; it may accept a socket just to refuse it.
      this.#retryMs = FIRST_RETRY_MS;
      this.#handlers.frame(data);
    });
    socket.addEventListener("close", () => {
      this.#handlers.closed();
      this.#retryLater();
    });
    return socket;
  }
}
