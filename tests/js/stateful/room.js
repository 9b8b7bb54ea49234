// Several of the page's clients edit, undo, play and reconnect at once in one live room, each
// connection going to either of two servers. After each round all must have the same cells.
// tests/webapp/rooms/test_agreement.py runs it, and kills a server when this prints "kill N":
//   node --experimental-websocket room.js SEED ROUNDS SERVER SERVER
//
// Each stroke also puts a block in a place of its own, far from the rest. Which blocks are there
// shows whether a change was lost, was made twice, or took back someone else's edit.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { Api } from "../../../static/js/client/api.js";
import { Board } from "../../../static/js/client/board.js";
import { isInterruption } from "../../../static/js/client/commands.js";
import { newDrawing } from "../../../static/js/client/drawing.js";
import { createRoom, LiveRoom } from "../../../static/js/client/room.js";
import { Problem } from "../../../static/js/core/protocol.js";
import { Random } from "../support/random.js";
import { readRle } from "./reference.js";

const [seed, rounds] = process.argv.slice(2, 4).map(Number);
const servers = process.argv.slice(4);
const GUESTS = 3;
const VIEW = { left: "-32", top: "-32", width: 64, height: 64, scale: 0 };
const BLOCKS_Y = -1_000_000;
const BLOCKS = ["-1", String(BLOCKS_Y), "1000000", String(BLOCKS_Y + 1)];
const PATIENCE_MS = 120_000;
/** In the last rounds the host also rewrites the past, so the blocks are no longer foreseen. */
const WILD_ROUNDS = Math.floor(rounds / 3);

const random = new Random(seed);
const routes = new Random(seed + 1);
const api = new Api(servers[0]);
const counts = { edit: 0, undo: 0, redo: 0, cut: 0, resent: 0 };
const lines = new Set();

/** A real websocket behind a balancer. When it is cut, whatever is still on its way is lost. */
globalThis.WebSocket = class extends WebSocket {
  #isCut = false;
  #unanswered = new Set();

  constructor(url) {
    super(Object.assign(new URL(url), { port: new URL(routes.pick(servers)).port }));
    if (url.includes("room=")) lines.add(this);
    this.addEventListener("message", (event) => {
      if (this.#isCut) event.stopImmediatePropagation();
      else if (typeof event.data === "string") this.#unanswered.delete(JSON.parse(event.data).seq);
    });
    this.addEventListener("close", () => {
      lines.delete(this);
      counts.resent += this.#unanswered.size;
    });
    // Node has no `close` for a connection that never opened.
    this.addEventListener("error", () => {
      if (this.readyState !== WebSocket.CONNECTING) return;
      Object.defineProperty(this, "readyState", { value: WebSocket.CLOSED });
      this.dispatchEvent(new Event("close"));
    });
  }

  send(data) {
    const { serial, seq } = JSON.parse(data);
    if (serial) this.#unanswered.add(seq);
    super.send(data);
  }

  cut() {
    if (this.readyState !== WebSocket.OPEN) return;
    counts.cut += 1;
    this.#isCut = true;
    this.close();
  }
};

/** Someone with a browser, and the blocks that the server has told them are theirs. */
class Person {
  blocks = [];
  undone = [];
  work = [];
  #kept = new Map();
  storage = {
    getItem: (key) => this.#kept.get(key),
    setItem: (key, value) => this.#kept.set(key, value),
  };

  load() {
    this.room?.leave();
    this.board?.stayConnected(false);
    const board = new Board(api.socketUrl);
    const draw = () => {
      while (board.hasFrame) board.showNextFrame(() => {});
    };
    board.frameReady.listen(draw);
    board.edited.listen(draw);
    board.setView(VIEW);
    this.board = board;
  }

  join(id) {
    this.room = new LiveRoom({ api, board: this.board }, this.storage, id);
  }

  /** Starts some work that may be refused. */
  begin(work) {
    this.work.push(problemOf(work));
  }

  change(change, applied) {
    this.begin(async () => {
      await this.board.edit(change);
      counts[change.kind in counts ? change.kind : "edit"] += 1;
      applied?.();
    });
  }
}

async function problemOf(work) {
  try {
    await work();
    return null;
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}

async function patiently(work) {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!isInterruption(error)) throw error;
      await sleep(20);
    }
  }
}

let lastBlock = 0;

function draw(person, state = 1) {
  lastBlock += 4;
  const x = lastBlock;
  const block = [x, BLOCKS_Y, x + 1, BLOCKS_Y, x, BLOCKS_Y + 1, x + 1, BLOCKS_Y + 1];
  const scribble = Array.from({ length: 24 }, () => random.below(12) - 6);
  const release = random.below(2) ? person.board.hold() : null;
  person.change({ kind: "stroke", x: "0", y: "0", state, points: [...block, ...scribble] }, () => {
    person.blocks.push(x);
    person.undone = [];
  });
  release?.();
}

const undo = (who) => who.change({ kind: "undo" }, () => who.undone.push(who.blocks.pop()));
const redo = (who) => who.change({ kind: "redo" }, () => who.blocks.push(who.undone.pop()));
const area = () => [-8, -8, random.below(8), random.below(8)].map(String);
const cut = () => random.pick([...lines])?.cut();

const people = Array.from({ length: 1 + GUESTS }, () => new Person());
const [host] = people;
const ACTS = [
  ...[draw, draw, draw, draw, draw, undo, undo, undo, redo, redo, cut],
  (person) => draw(person, 2), // which Life refuses
  (person) => person.board.play(), // as is this, from a guest
  () => host.board.play(),
  () => host.board.pause(),
  () => host.begin(() => host.board.step()),
  () => host.board.setSpeed(random.pick([10, 60, 500])),
];
const WILD_ACTS = [
  ...ACTS,
  () => host.begin(() => host.board.seek(BigInt(random.below(200)))),
  () => host.begin(() => random.pick([() => host.board.back(), () => host.board.reset()])()),
  () => host.change({ kind: "rule", rule: random.pick(["B3/S23", "B36/S23", "23/3/3"]) }),
  () => random.below(3) || host.change({ kind: "clear" }),
  (person) => person.change({ kind: "erase", area: area() }),
  (person) => {
    const carry = { kind: "carry", lift: random.below(2), area: area(), pose: [1, false] };
    person.change({ ...carry, dx: String(random.below(9)), dy: "0" });
  },
];

async function cellsOf({ board }, excerpt = {}) {
  return (await patiently(() => board.ask({ type: "write", ...excerpt }))).text;
}

function screenOf({ board }) {
  const { generation, population, playing, planes } = board.store.state.frame ?? {};
  return { generation, population, playing, cells: planes?.cells.data.join() };
}

/** Another process hears of the last change a moment later, so this looks until all agree. */
async function checkAllAgree() {
  const look = async (person) => [await cellsOf(person), screenOf(person)];
  const deadline = Date.now() + PATIENCE_MS / 2;
  for (;;) {
    const [first, ...others] = await Promise.all(people.map(look));
    const differing = others.find((other) => !isDeepStrictEqual(other, first));
    if (!differing && first[1].playing === false) return;
    if (Date.now() > deadline) assert.deepEqual(differing ?? "a paused board", first);
    await sleep(20);
  }
}

async function checkBlocks() {
  const { cells } = readRle(await cellsOf(host, { area: BLOCKS }));
  const found = cells.filter(([x, y]) => x % 4 === 0 && y === BLOCKS_Y).map(([x]) => x);
  assert.deepEqual(
    found,
    people.flatMap(({ blocks }) => blocks).sort((one, other) => one - other),
  );
}

async function playRound(round, id) {
  const isWild = round >= rounds - WILD_ROUNDS;
  for (let count = 0; count < 40; count++) {
    random.pick(isWild ? WILD_ACTS : ACTS)(random.pick(people));
    if (round === 2 && count === 20) console.log(`kill ${seed % 2}`);
    const pause = random.pick([0, 0, 1, 5, 30]);
    if (pause) await sleep(pause);
  }
  await Promise.all(people.flatMap(({ work }) => work.splice(0)));
  await patiently(() => host.board.ask({ type: "pause" }));
  const reloaded = random.pick(people);
  reloaded.load();
  reloaded.join(id);
  await checkAllAgree();
  if (!isWild) await checkBlocks();
}

let round = 0;
process.on("uncaughtException", (error) => {
  console.error(`Seed ${seed}, round ${round}:`, error);
  process.exit(1);
});
for (const person of people) person.load();
await host.board.open(newDrawing({ text: "x = 3, y = 3\nb2o$2o$bo!\n", generation: "0" }));
const { id } = await createRoom({ api, board: host.board }, host.storage);
for (const person of people) person.join(id);
for (; round < rounds; round++) {
  const watchdog = setTimeout(() => assert.fail("The round is stuck."), PATIENCE_MS);
  await playRound(round, id);
  clearTimeout(watchdog);
}
console.log(JSON.stringify(counts));
process.exit(0);
