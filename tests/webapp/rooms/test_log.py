"""A room's log without sockets: what it comes to, and that every way of reading it agrees."""

import random
from contextlib import closing
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest

from engine import formats
from engine.errors import PetriError
from engine.jobs import finish
from engine.steppers import Resources
from engine.timeline import Timeline
from engine.world import World
from tests.support import reference
from tests.support.rooms import EMPTY, block
from tests.support.waiting import wait_until
from webapp.protocol.edits import Clear, Load, Stroke
from webapp.rooms import records
from webapp.rooms.clock import LEASE_SECONDS
from webapp.rooms.clock_control import ClockController
from webapp.rooms.database_thread import DatabaseThread
from webapp.rooms.log import RoomLog
from webapp.rooms.replay import Replayer
from webapp.rooms.state import MOST_MEMBERS, RoomState
from webapp.settings import Settings
from webapp.storage.opening import database_for
from webapp.storage.room_store import Entry, Log, RoomStore, Snapshot

SAMPLE = Path(__file__).parents[1] / "saved" / "room-1.jsonl"


def stroke(cells, state=1):
    return Stroke("0", "0", state, [coordinate for cell in cells for coordinate in cell])


class Reader:
    """One process's log and board. It stands in for the database too, and keeps its snapshot."""

    def __init__(self, snapshot=None):
        self.timeline, self.snapshot = Timeline(), None
        self.log, self.replayer = RoomLog(self, 10**6), Replayer(self, Resources())
        self.log.read(Log(snapshot, [], 0))
        self.replayer.shortcut = self.log.take_shortcut()

    def save_snapshot(self, seq, content, drop_through):
        self.snapshot = Snapshot(seq, content)

    def cells(self, log):
        self.log.read(Log(None, log[self.log.state.seq :], len(log)))
        finish(self.replayer.replay(self.log.state.history.in_force()))
        finish(self.timeline.seek(self.log.state.clock.generation))
        return {(x, y) for x, y, _ in self.timeline.world.cells()}


def plain_replay(strokes, generation):
    """Strokes are (generation, cells, state). One that is made in the past drops the later ones."""
    story = []
    for made in strokes:
        story = [*(earlier for earlier in story if earlier[0] <= made[0]), made]
    cells, now = set(), 0
    for made_at, drawn, state in story:
        if made_at <= generation:
            cells, now = reference.run(cells, made_at - now), made_at
            cells = cells | drawn if state else cells - drawn
    return reference.run(cells, generation - now)


@pytest.mark.parametrize("seed", range(4))
def test_readers_that_keep_up_lag_or_start_from_a_snapshot_match_a_plain_replay(seed):
    choose, log, eager, lagging = random.Random(seed), [], Reader(), Reader()
    strokes, undone, numbers = {}, {0: [], 1: [], 2: []}, count()
    done = {member: [] for member in undone}
    folds = 0

    def accepts(record):
        try:
            eager.log.state.check(record)
        except PetriError:
            return False
        log.append(Entry(len(log) + 1, "", records.encode(record), 0.0))
        eager.cells(log)
        return True

    accepts(records.Change(0, Load(EMPTY), 0))
    for turn in range(150):
        member, act = choose.randrange(3), choose.random()
        state = eager.log.state
        if act < 0.45:
            cells = {(choose.randrange(7), choose.randrange(7)) for _ in range(12)}
            made = state.clock.generation, cells, int(choose.random() < 0.8)
            assert accepts(records.Change(member, stroke(*made[1:]), made[0]))
            done[member].append(number := next(numbers))
            strokes[number], undone[member] = made, []
        elif act < 0.6 and accepts(records.Change(member, "undo", 0)):
            undone[member].append(done[member].pop())
        elif 0.6 <= act < 0.7 and accepts(records.Change(member, "redo", 0)):
            done[member].append(undone[member].pop())
        elif 0.7 <= act < 0.93:
            accepts(records.Seek(0, choose.randint(-2, 3), is_relative=True))
        elif act >= 0.93 and (
            folded := state.history.fold_point(len(state.history.in_force()) - 4)
        ):
            version = eager.replayer.version_after(len(folded))
            text = formats.compact(finish(eager.timeline.start_of(version)))
            folds += accepts(records.Fold(tuple(entry.id for entry in folded), text))
        in_force = sorted(number for own in done.values() for number in own)
        expected = plain_replay([strokes[number] for number in in_force], state.clock.generation)
        assert eager.cells(log) == expected
        if turn % 11 == 0:
            assert lagging.cells(log) == expected
            assert Reader(eager.snapshot).cells(log) == expected
            eager.log.save_snapshot(eager.replayer.make_shortcut())
    assert folds


def test_a_late_reader_replays_nothing_that_the_snapshot_has_passed():
    first = Reader()
    acts = [records.Change(0, Load("x = 3, y = 3\nb2o$2o$bo!\n"), 0), records.Seek(0, 5000)]
    log = [Entry(seq, "", records.encode(act), 0.0) for seq, act in enumerate(acts, 1)]
    cells = first.cells(log)
    first.log.save_snapshot(first.replayer.make_shortcut())
    late = Reader(first.snapshot)
    assert late.cells(log) == cells
    assert len(cells) == 116  # the R-pentomino's final population
    assert late.timeline.seconds_worked == 0


def state_after(*timed_records):
    state = RoomState()
    for seq, (time, record) in enumerate([(0, records.Change(0, Load(EMPTY), 0)), *timed_records]):
        state.apply(record, seq + 1, time)
    return state


def test_a_clock_that_nobody_renews_stands_still():
    clock = state_after((100, records.Play(0))).clock
    assert [clock.at(100 + seconds) for seconds in (-1, 0.5, 2)] == [0, 15, 60]
    assert clock.at(10**6) == 30 * LEASE_SECONDS


def test_renewing_keeps_the_beat_and_only_the_first_tick_counts():
    state = state_after((0, records.SetSpeed(0, 0.5)), (100, records.Play(0)))
    revision = state.clock.revision
    state.apply(records.Tick(revision, 0.5), 4, 103.5)
    state.apply(records.Tick(revision, 0, 0), 5, 103.6)
    assert [state.clock.at(time) for time in (103.9, 104, 106)] == [1, 2, 3]


def test_a_stall_slows_the_clock_by_degrees():
    ticks, log = [], SimpleNamespace(state=state_after((100, records.Play(0))))
    log.post = ticks.append
    controller, stuck = ClockController(log), World(formats.read_stored(EMPTY))
    for now in (100.5, 101.6):
        controller.review(stuck, now, is_consistent=True)
    assert [(tick.generation, tick.rate) for tick in ticks] == [(0, 7.5)]


def test_a_fault_on_the_database_thread_is_passed_to_the_room(tmp_path):
    settings = Settings(tmp_path)
    with closing(database_for(settings)) as database:
        store = RoomStore(database, settings.limits)
        thread = DatabaseThread(store, store.create("").id, lambda: None)
        thread.save_snapshot(99, b"past the end of the log", 0)
        thread.start()
        wait_until(lambda: any(isinstance(u, ValueError) for u in thread.updates.copy()), "a fault")


def test_an_edit_is_never_put_before_the_last_one_nor_after_the_clock():
    edits = [(102, records.Change(1, stroke({(0, 0)}), seen)) for seen in (50, 40, 10**9)]
    entries = state_after((100, records.Play(0)), *edits).history.entries
    assert [entry.generation for entry in entries] == [0, 50, 50, 60]


def test_a_request_that_was_overtaken_in_the_log_is_refused():
    state = state_after((0, records.Join("a")), (0, records.Lock(0, locked=True)))
    before = msgspec.json.encode(state.history)
    for late in (records.Change(1, stroke({(0, 0)}), 0), records.Change(1, Clear(), 0)):
        with pytest.raises(PetriError, match="locked"):
            state.apply(late, state.seq + 1, 0)
    assert msgspec.json.encode(state.history) == before


def test_a_flood_of_newcomers_does_not_grow_the_state():
    state = state_after(*((0, records.Join(str(key))) for key in range(2 * MOST_MEMBERS)))
    assert len(state.members) == MOST_MEMBERS


@pytest.mark.parametrize("from_snapshot", [False, True])
def test_a_room_stored_by_the_first_version_opens(from_snapshot):
    """The sample is a snapshot, and then a log with every kind of record."""
    content, *lines = SAMPLE.read_bytes().splitlines()
    log = [Entry(seq, "", line, 1000.0 + seq) for seq, line in enumerate(lines, 1)]
    reader = Reader(Snapshot(len(log), content) if from_snapshot else None)
    assert reader.cells(log) == block(0, 0) | block(4, 0) | block(12, 0)
    state = reader.log.state
    assert (state.clock.generation, state.clock.speed, state.clock_holder) == (7, 10, 1)
    assert (state.locked, state.closed, state.removed) == (True, True, [2])
    assert (state.history.start.credits.name, state.challenge.query) == ("Lesson", "ask=Why")
    assert state.history.undo_counts() == ({1: 1, 0: 1, -1: 1}, {1: 1})
