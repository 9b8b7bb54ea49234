// Drives the page's client against a real server, and checks after each round that the two agree.
// tests/webapp/live/test_agreement.py runs it:
//   node --experimental-websocket agreement.js SERVER SEED ROUNDS
// The seed fixes the acts and the pauses between them, but not how far the server gets in a pause.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { Api } from "../../../static/js/client/api.js";
import { Board } from "../../../static/js/client/board.js";
import { isInterruption } from "../../../static/js/client/commands.js";
import { Problem } from "../../../static/js/core/protocol.js";
import { Random } from "../support/random.js";
import { ACTS, HISTORIES, openHistory } from "./acts.js";
import { readRle, replay } from "./reference.js";

const [serverUrl, seed, rounds] = process.argv.slice(2);
const SIDE = 96;
const CORNER = String(-SIDE / 2);
const VIEW = { left: CORNER, top: CORNER, width: SIDE, height: SIDE, scale: 0 };
const PATIENCE_MS = 60_000;
/** So small that the restores of longer drawings go in pieces. */
const MESSAGE_BYTES = 600;
const MOST_ENTRIES = 25;
const LONGEST_FILE = 1_000_000;

/** The messages of this round, to show if it fails. */
const log = [];
/** How often each type of command was refused for want of memory. */
const refusals = {};
let line;

/** A real websocket, which can be cut: whatever is still on its way is then lost. */
globalThis.WebSocket = class extends WebSocket {
  #isCut = false;
  #types = new Map();

  constructor(url) {
    super(url);
    line = this;
    this.addEventListener("message", (event) => {
      if (this.#isCut) event.stopImmediatePropagation();
      else if (typeof event.data === "string") this.#note(event.data);
    });
  }

  send(data) {
    if (typeof data === "string" && !data.includes('"credit"')) {
      const { seq, type } = JSON.parse(data);
      this.#types.set(seq, type === "assemble" ? "restore" : type);
      log.push(`> ${data}`);
    }
    super.send(data);
  }

  cut() {
    if (this.readyState !== WebSocket.OPEN) return;
    log.push("The line is cut.");
    this.#isCut = true;
    this.close();
  }

  #note(text) {
    const { type, seq, message } = JSON.parse(text);
    if (type === "done" || type === "error") log.push(`< ${text.slice(0, 200)}`);
    const command = type === "error" && message.includes("memory") && this.#types.get(seq);
    if (command) refusals[command] = (refusals[command] ?? 0) + 1;
  }
};

const random = new Random(Number(seed));
const board = new Board(new Api(serverUrl).socketUrl, { messageBytes: MESSAGE_BYTES });
function draw() {
  while (board.hasFrame) board.showNextFrame(() => {});
}
board.frameReady.listen(draw);
board.edited.listen(draw);
board.replaced.listen(() => queueMicrotask(draw));
board.setView(VIEW);

const parts = { board, random, disconnect: () => line.cut() };
const acts = Object.values(ACTS).flatMap(([weight, act]) => Array(weight).fill(act));

/** Resolves to the Problem that some work ran into, or to null. */
async function problemOf(work) {
  try {
    await work();
    return null;
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}

/** Waits until the server has answered everything, and stands still. */
async function settle() {
  for (;;) {
    board.pause();
    const problem = await problemOf(() => board.ask({ type: "pause" }));
    if (!problem) return;
    assert.ok(isInterruption(problem), problem);
    await sleep(20);
  }
}

function onScreen() {
  const { frame, about } = board.store.state;
  if (!frame) return null;
  const { bits, data } = frame.planes.cells;
  const cells = [];
  for (let at = 0; at < SIDE * SIDE; at++) {
    const state = bits === 1 ? (data[at >> 3] >> (at & 7)) & 1 : data[at];
    if (state) cells.push([(at % SIDE) - SIDE / 2, Math.floor(at / SIDE) - SIDE / 2, state]);
  }
  const [generation, population] = [frame.generation, frame.population].map(Number);
  return { rule: about?.rule.text, generation, population, cells };
}

/** The server's cells are what a plain replay of the page's drawing gives. */
async function checkServer() {
  const { text } = await board.ask({ type: "write" });
  assert.ok(text.length < LONGEST_FILE, "The server has taken more cells than its memory holds.");
  assert.deepEqual(readRle(text), replay(board.drawing));
}

/** So are those on screen, once the frames have caught up. */
async function checkScreen() {
  const { cells, ...rest } = replay(board.drawing);
  const inView = cells.filter((cell) => cell.every((at) => -SIDE / 2 <= at && at < SIDE / 2));
  const expected = { ...rest, population: cells.length, cells: inView };
  const deadline = Date.now() + PATIENCE_MS / 2;
  while (!isDeepStrictEqual(onScreen(), expected) && Date.now() < deadline) await sleep(5);
  assert.deepEqual(onScreen(), expected);
}

/**
 * Undoes or redoes all the way, unless memory ends first. The two have the same edits if they agree
 * after each, and run out together.
 */
async function checkHistory(kind, isPossible) {
  for (;;) {
    const wasPossible = isPossible();
    const problem = await problemOf(() => board.edit({ kind }));
    assert.ok(wasPossible || problem, `The server had one more ${kind} than the page.`);
    await checkServer();
    if (problem) return assert.equal(/nothing to/.test(problem.message), !wasPossible, problem);
  }
}

async function actAtRandom() {
  if (board.drawing.entries.length > MOST_ENTRIES || !random.below(4)) {
    problemOf(() => openHistory(board, random.pick(HISTORIES)));
  }
  for (let count = 1 + random.below(16); count > 0; count--) {
    problemOf(() => random.pick(acts)(parts));
    const pause = random.pick([0, 0, 0, 1, 3, 20]);
    if (pause) await sleep(pause);
  }
}

/** The first rounds only open each history, so that every kind of refusal is sure to be met. */
async function playRound(round) {
  if (round < HISTORIES.length) await problemOf(() => openHistory(board, HISTORIES[round]));
  else await actAtRandom();
  await settle();
  await checkServer();
  await checkScreen();

  const { drawing } = board;
  const { undone } = drawing;
  await checkHistory("undo", () => drawing.liveCount > 1);
  await checkHistory("redo", () => drawing.undone > 0);
  while (drawing.undone < undone && !(await problemOf(() => board.undo())));
  await checkScreen();
}

let round = 0;
process.on("uncaughtException", (error) => {
  log.push(`The page has ${JSON.stringify(board.drawing.toData())}`);
  console.error(`${log.join("\n")}\nSeed ${seed}, round ${round}:`, error);
  process.exit(1);
});
for (; round < Number(rounds); round++) {
  log.length = 0;
  const watchdog = setTimeout(() => assert.fail("The round is stuck."), PATIENCE_MS);
  await playRound(round);
  clearTimeout(watchdog);
}
console.log(JSON.stringify(refusals));
process.exit(0);
