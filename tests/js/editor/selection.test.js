import assert from "node:assert/strict";
import { test } from "node:test";
import { areaOf, boxOf } from "../../../static/js/core/box.js";
import { Store } from "../../../static/js/core/store.js";
import { Selection } from "../../../static/js/editor/selection.js";
import { FIRST_STATE, watchFloating } from "../../../static/js/editor/state.js";
import { startMove } from "../../../static/js/editor/tools/select.js";
import { heldStill, Toolbox } from "../../../static/js/editor/tools/toolbox.js";
import { InputQueue } from "../../../static/js/ui/input-queue.js";
import { Hand } from "../../../static/js/view/hand.js";
import { SQUARES } from "../../../static/js/view/shapes.js";
import { openBoard, settled, stroke } from "../support/scripted-server.js";

const AREA = ["0", "0", "2", "0"];
const at = (x) => ({ cell: { x: BigInt(x), y: 0n } });

function openEditor(t) {
  const { board, server } = openBoard(t);
  const parts = {
    board,
    stage: { camera: { shapes: SQUARES } },
    editing: new Store({ ...FIRST_STATE, selection: boxOf(AREA) }),
    hand: new Hand(),
    actions: { queue: new InputQueue() },
    notices: { attempt: async (work) => work()?.catch(() => {}) },
  };
  const selection = new Selection(parts);
  function drag(by, release = true) {
    parts.hand.start(() => heldStill(board, startMove({ ...parts, selection }, at(0))));
    parts.hand.move(at(by));
    if (release) parts.hand.finish();
  }
  const edits = () => server.answerAll().flatMap(({ edit }) => edit ?? []);
  return { ...parts, server, selection, drag, edits };
}

test("each move or turn revises one carry, which others can watch", (t) => {
  const { selection, editing, drag, edits } = openEditor(t);
  const seen = [];
  watchFloating(editing, (floating) => seen.push(floating));
  drag(4);
  selection.turn("clockwise");
  drag(1);
  const [first, , last] = edits();
  assert.deepEqual(last, { ...first, area: AREA, pose: [1, false], dx: "5" });
  assert.deepEqual(seen.at(-1), { edit: last, box: boxOf(["6", "-1", "6", "1"]) });
  assert.deepEqual(selection.removal, { ...last, discards: true });
});

const PUTTING_DOWN = {
  "another edit": ({ board }) => board.edit(stroke(9)),
  "a step": ({ board }) => board.step(),
  play: ({ board }) => board.play(),
  "a new selection": ({ editing, selection }) => editing.set({ selection: { ...selection.box } }),
};
for (const [name, putDown] of Object.entries(PUTTING_DOWN)) {
  test(`${name} puts the cells down, even before the server has answered`, (t) => {
    const parts = openEditor(t);
    parts.drag(4);
    putDown(parts);
    parts.drag(1);
    const [first, last] = parts.edits().filter(({ kind }) => kind === "carry");
    assert.notEqual(last.lift, first.lift);
    assert.deepEqual([last.area, last.dx], [["4", "0", "6", "0"], "1"]);
  });
}

/** Asks for an advance and a deletion, and lets the server answer after something else. */
async function editsAfterAdvancing(t, meanwhile) {
  const parts = openEditor(t);
  const { selection, actions, notices, edits } = parts;
  notices.attempt(() => selection.advance());
  actions.queue.add(() => selection.clear("inside"));
  meanwhile(parts);
  const first = edits();
  await settled();
  assert.equal(actions.queue.isHeld, false);
  return [...first, ...edits()].map(({ kind }) => kind);
}

test("a key waits for the advance before it", async (t) => {
  assert.deepEqual(await editsAfterAdvancing(t, () => {}), ["advance", "erase"]);
});

const OVERTAKING = {
  "a new selection": ({ editing }) => editing.set({ selection: boxOf(["7", "7", "9", "9"]) }),
  "a drag that has only begun": ({ hand }) => hand.start(() => ({ move() {}, finish() {} })),
  "another board": ({ board }) => board.edit({ kind: "load", text: "o!" }),
  "a jump": ({ board }) => board.seek(9n),
  "a refusal": ({ server }) => server.refuse(),
};
for (const [name, overtake] of Object.entries(OVERTAKING)) {
  test(`${name} drops an advance and the keys that wait for it`, async (t) => {
    const kinds = await editsAfterAdvancing(t, overtake);
    assert.deepEqual(kinds, name === "another board" ? ["load"] : []);
  });
}

test("after a long wait for an advance, a key acts at once and the waiting ones never do", async (t) => {
  const { selection, actions, edits } = openEditor(t);
  const start = Date.now();
  const done = [];
  selection.advance();
  actions.queue.add(() => done.push("early"));
  t.mock.method(Date, "now", () => start + 4000);
  actions.queue.add(() => done.push("late"));
  assert.deepEqual(done, ["late"]);
  edits();
  await settled();
  assert.deepEqual([edits().map(({ kind }) => kind), done], [["advance"], ["late"]]);
});

test("a step in the middle of a drag takes the drag back", (t) => {
  const { board, hand, selection, drag, edits } = openEditor(t);
  drag(4, false);
  board.step();
  hand.finish();
  assert.deepEqual([edits(), areaOf(selection.box)], [[], AREA]);
});

test("undo and redo let the cells float as they did", (t) => {
  const { selection, drag, edits } = openEditor(t);
  drag(4);
  drag(4);
  selection.travel("undo");
  drag(1);
  const [first, , last] = edits();
  assert.deepEqual(last, { ...first, dx: "5" });
  selection.travel("undo");
  selection.travel("undo");
  assert.deepEqual([areaOf(selection.box), selection.isFloating], [AREA, false]);
  selection.travel("redo");
  assert.deepEqual(selection.carry, first);
});

test("a refused move leaves the cells floating where they were", async (t) => {
  const { selection, server, drag, edits } = openEditor(t);
  drag(4);
  const [first] = edits();
  drag(4);
  server.refuse();
  await settled();
  assert.deepEqual(selection.carry, first);
});

test("a playing board waits for a gesture, and stays paused if its cells float", (t) => {
  const { board, server, hand, selection, drag } = openEditor(t);
  const told = () => server.answerAll().map(({ type }) => type);
  board.play();
  told();
  drag(4, false);
  assert.deepEqual([told(), board.store.state.playing], [["pause"], true]);
  hand.cancel();
  assert.deepEqual(told(), ["play"]);
  selection.clear("inside");
  assert.deepEqual(told(), ["pause", "edit", "play"]);
  drag(4);
  assert.deepEqual([told().at(-1), board.wantsToPlay], ["edit", false]);
});

for (const [addsCells, underDrag, atEnd] of [
  [false, [], ["edit", "play"]],
  [true, ["play"], ["pause", "edit", "play"]],
]) {
  test(`a playing board ${addsCells ? "runs under a pen" : "waits for an eraser"}`, (t) => {
    const { board, server, editing } = openEditor(t);
    const told = () => server.answerAll().map(({ type }) => type);
    const tools = new Toolbox({ board, editing });
    tools.add([{ addsCells, start: () => ({ move() {}, finish: () => board.edit(stroke(1)) }) }]);
    board.play();
    told();
    const gesture = tools.start(at(0));
    assert.deepEqual(told(), ["pause"]);
    gesture.move(at(1));
    assert.deepEqual(told(), underDrag);
    gesture.finish();
    assert.deepEqual(told(), atEnd);
  });
}

test("a paste mode revises the carry that floats, and goes with later moves", (t) => {
  const { selection, drag, edits } = openEditor(t);
  selection.setMode("xor");
  assert.deepEqual(edits(), []);
  drag(4);
  selection.setMode("copy");
  selection.setMode("or");
  const made = edits();
  assert.deepEqual(
    made.map(({ mode, dx, lift }) => [mode, dx, lift]),
    ["xor", "copy", undefined].map((mode) => [mode, "4", made[0].lift]),
  );
});

test("select all takes in a stroke that the server has yet to answer", (t) => {
  const { board, selection, editing } = openEditor(t);
  board.edit({ kind: "stroke", x: "10", y: "-5", state: 1, points: [0, 0, -2, 3, 1, 1] });
  selection.selectAll();
  assert.deepEqual(areaOf(editing.state.selection), ["8", "-5", "11", "-2"]);
});
