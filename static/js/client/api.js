import { Problem } from "../core/protocol.js";
import { LANGUAGE, tr } from "../core/sentences.js";

/**
 * @import { CheckedRule, Counted, CountProblem, DrawingFile, ExportFormats,
 *   Discoveries, DiscoverRequest,
 *   FlowCurves, GhostRequest, LibraryPage,
 *   Link, QrCode, Reading, Reshaped, RuleCatalogue, RuleProblem, Script,
 *   FoundRoom, NewRoom, RoomRequest, WorldGroup } from "../core/protocol.js"
 * @import { Attempt, Briefing, ChallengeLevel, Posed, Result } from "../core/protocol.js"
 */

/** The server's addresses and HTTP routes. */
export class Api {
  #root;

  /** @param {string} root the site's address, ending in a slash; on a page its path will do */
  constructor(root) {
    this.#root = new URL(root, globalThis.location?.href);
  }

  /** @param {string} path relative to the site's root */
  url(path) {
    return new URL(path, this.#root).href;
  }

  /**
   * The address of a page to go to, which keeps a language that this page's address names.
   * A link to give to others is a plain `url`, so that it opens in their language.
   * @param {string} path
   */
  pageUrl(path) {
    const isNamed = new URLSearchParams(location.search).has("lang");
    return isNamed ? withLanguage(this.url(path)) : this.url(path);
  }

  get socketUrl() {
    return withLanguage(this.url("ws")).replace(/^http/, "ws");
  }

  /**
   * The query that describes the board at an address, or "" if there is none.
   * @param {URL | Location} address
   */
  linkQuery(address) {
    const stored = address.pathname.slice(this.#root.pathname.length).match(/^s\/([^/]+)/);
    const parts = [stored ? `s=${stored[1]}` : "", ...address.search.slice(1).split("&")];
    return parts.filter((part) => part && !part.startsWith("lang=")).join("&");
  }

  /**
   * The live room that an address names, by its id or by a join code.
   * @param {URL | Location} address
   * @returns {{id?: string, code?: string} | undefined}
   */
  roomAt(address) {
    const path = address.pathname.slice(this.#root.pathname.length);
    return path.match(/^(?:r\/(?<id>[^/]+)|j\/(?<code>[^/]+))/)?.groups;
  }

  /** @param {string} query @returns {Promise<Link>} */
  link(query) {
    return this.#fetch(`api/link?${query}`);
  }

  /** @param {RoomRequest} request @returns {Promise<NewRoom>} */
  createRoom(request) {
    return this.#post("api/rooms", request);
  }

  /** @param {string} code @returns {Promise<FoundRoom>} */
  findRoom(code) {
    return this.#post("api/rooms/find", { code });
  }

  /** @returns {Promise<WorldGroup[]>} */
  async worlds() {
    return (await this.#fetch("api/worlds")).groups;
  }

  /** @param {string} id @returns {Promise<Link>} */
  world(id) {
    return this.#fetch(`api/worlds/${id}`);
  }

  /** @returns {Promise<WorldGroup["presets"]>} */
  async designExamples() {
    return (await this.#fetch("api/designs")).presets;
  }

  /** A soup under a random design that neither dies nor explodes. @returns {Promise<Link>} */
  surprise() {
    return this.#post("api/designs/surprise", {});
  }

  /**
   * What the next soups of a search leave.
   * @param {DiscoverRequest} request
   * @param {AbortSignal} signal gives up its place in the server's queue
   * @returns {Promise<Discoveries>}
   */
  discover(request, signal) {
    return this.#post("api/discover", request, signal);
  }

  /** @param {string} rule @returns {Promise<FlowCurves>} */
  flow(rule) {
    return this.#fetch(`api/flow?${new URLSearchParams({ rule })}`);
  }

  /** @param {string} id @returns {Promise<Reading>} */
  async libraryPattern(id) {
    return (await this.#fetch(`api/link?pattern=${encodeURIComponent(id)}`)).pattern;
  }

  /**
   * @param {{q: string, group: string, offset: number, limit: number}} search
   * @returns {Promise<LibraryPage>}
   */
  library({ q, group, offset, limit }) {
    const words = new URLSearchParams({ q, group });
    return this.#fetch(`api/library?${words}&offset=${offset}&limit=${limit}`);
  }

  /** @returns {Promise<ChallengeLevel[]>} */
  async challenges() {
    return (await this.#fetch("api/challenges")).levels;
  }

  /** @param {Posed} posed @returns {Promise<Briefing>} */
  briefing(posed) {
    return this.#post("api/challenges/briefing", posed);
  }

  /** @param {Attempt} attempt @returns {Promise<Result>} */
  check(attempt) {
    return this.#post("api/challenges/check", attempt);
  }

  /** @returns {Promise<ExportFormats>} */
  exports() {
    return this.#fetch("api/exports");
  }

  /**
   * The patterns in a file or a paste. One that came as a link says how that opens.
   * @param {Blob | string} content
   * @param {string} name
   * @param {string[]} sources rule files that it may need
   * @returns {Promise<Reading[]>}
   */
  async read(content, name, sources = []) {
    const form = new FormData();
    form.append("file", new Blob([content]));
    for (const source of sources) form.append("rule", new Blob([source]));
    const body = sources.length ? form : new Blob([content], { type: "application/octet-stream" });
    const path = `api/read?name=${encodeURIComponent(name)}`;
    return (await this.#fetch(path, { method: "POST", body })).patterns;
  }

  /** Packs drawing files into a zip. @param {DrawingFile[]} files */
  async zip(files) {
    // Compressed, they are within the server's limit whenever their zip is.
    const json = new Blob([JSON.stringify({ files })]).stream();
    const body = await new Response(json.pipeThrough(new CompressionStream("gzip"))).blob();
    return (await this.#respond("api/zip", { method: "POST", body })).blob();
  }

  /** @param {Blob} body a zip @returns {Promise<DrawingFile[]>} */
  async unzip(body) {
    return (await this.#fetch("api/unzip", { method: "POST", body })).files;
  }

  /** The labels and colours of a LifeViewer script. @param {string} text @returns {Promise<Script>} */
  script(text) {
    return this.#post("api/script", { text });
  }

  /** @param {GhostRequest} request @returns {Promise<Reshaped>} */
  ghost(request) {
    return this.#post("api/ghost", request);
  }

  /** @param {string} text @returns {Promise<QrCode>} */
  qrCode(text) {
    return this.#post("api/qr", { text });
  }

  /** @returns {Promise<RuleCatalogue>} */
  rules() {
    return this.#fetch("api/rules");
  }

  /**
   * What a typed rule means, or what is wrong with it.
   * @param {string} text
   * @param {string[]} sources rule files that it may name
   * @returns {Promise<CheckedRule | RuleProblem>}
   */
  rule(text, sources) {
    return this.#post("api/rule", { text, sources });
  }

  /**
   * The population of a typed matrix at each tick, or what is wrong with what was typed.
   * @param {string} text a matrix, or a call of life_counter
   * @param {string} ticks counts only if the text gives none
   * @returns {Promise<Counted | CountProblem>}
   */
  count(text, ticks) {
    return this.#post("api/count", { text, ticks });
  }

  /** @param {string} path @param {object} request @param {AbortSignal} [signal] */
  #post(path, request, signal) {
    const headers = { "Content-Type": "application/json" };
    return this.#fetch(path, { method: "POST", headers, body: JSON.stringify(request), signal });
  }

  /** @param {string} path @param {RequestInit} [request] */
  async #fetch(path, request) {
    const response = await this.#respond(path, request);
    return response.json().catch(() => {
      throw new Problem(tr("The server's answer was cut off."));
    });
  }

  /** A response that is no refusal. @param {string} path @param {RequestInit} [request] */
  async #respond(path, request) {
    const response = await fetch(withLanguage(this.url(path)), request).catch(() => {
      throw new Problem(tr("Petri's server cannot be reached."));
    });
    if (response.ok) return response;
    const answer = await response.json().catch(() => null);
    const { status } = response;
    throw new Problem(answer?.error ?? tr("The server answered with status {status}.", { status }));
  }
}

/** Has the server answer in the page's language, whatever the browser asks for. @param {string} url */
function withLanguage(url) {
  const address = new URL(url);
  address.search += `${address.search ? "&" : ""}lang=${LANGUAGE}`;
  return address.href;
}
