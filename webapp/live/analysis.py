"""Keeps a page told of its board's fate, its selection's, and the objects in view."""

from functools import partial
from threading import Lock

from cachetools import LRUCache
from msgspec.structs import replace

from engine.analysis import find_fate, objects_in
from engine.analysis.envelope import Envelope
from engine.analysis.marks import unmarked
from engine.analysis.objects import GLANCE, can_split
from engine.clock import monotonic
from engine.jobs import Job, Progress, Wait, holding, interleaved, sleep, until
from engine.kinds import kind_of
from engine.pattern import Pattern
from engine.rules import Rule
from engine.rules.history import History
from engine.rules.life_super import Super
from engine.steppers import Resources
from engine.view import Box, View
from webapp.board.board import Board
from webapp.capacity.quotas import BoardQuota
from webapp.live.foresight import Foreseer
from webapp.live.subject import Listener, Send, Subject
from webapp.protocol import commands, events, findings

_RESOURCES = Resources(memory=128 << 20, threads=1)
_FOR_AN_ENVELOPE = Resources(memory=32 << 20, threads=1)
_SECONDS_BETWEEN_ENVELOPES = 0.05
_SECONDS_UNTIL_WOKEN = 60
_SECONDS_FOR_ANOTHER_EDIT = 0.3
_SECONDS_FOR_ANOTHER_STEP = 0.05
_SECONDS_BETWEEN_REPORTS = 0.25
_MOST_BYTES_REMEMBERED = 20_000
_MOST_CELLS_NAMED = 50_000
_MOST_CELLS_NAMED_IN_PLAY = 2000

# By pattern and limit, so that a class that opens one link shares one search.
_verdicts: LRUCache[tuple[Pattern, int], tuple[int, findings.Verdict]] = LRUCache(32)
_verdicts_lock = Lock()


class Analysis:
    """Starts the analysis that a page has asked for, and stops whatever has gone stale."""

    def __init__(self, channel: Listener, board: Board, quota: BoardQuota) -> None:
        self._channel = channel
        self._board = board
        self._fate = Subject(channel, quota)
        self._selection = Subject(channel, quota)
        self._objects = Subject(channel, quota)
        self._envelope = Subject(channel, quota)
        self._foreseer = Foreseer(channel, board, quota)
        self._selected_at = 0
        self._view: View | None = None

    def update(self, watch: commands.Watch, view: View | None) -> None:
        """Catch up with the board. This is cheap when nothing has changed."""
        self._follow_start(watch.fate)
        self._follow_selection(watch.selection)
        self._follow_view(view if watch.objects else None)
        self._follow_envelope(view if watch.envelope else None)
        self._foreseer.update(watch.foresee, watch.find_place)

    def close(self) -> None:
        """Stop all work."""
        for subject in (self._fate, self._selection, self._objects, self._envelope):
            subject.renew(None)
        self._foreseer.close()

    def _follow_start(self, horizon: int | None) -> None:
        timeline = self._board.timeline
        version = timeline.running
        if not (self._fate.renew(horizon and (version, horizon)) and horizon):
            return
        search = self._announce(events.Fate, version.begins, horizon)

        def work(send: Send) -> Job[None]:
            start = yield from timeline.start_of(version)
            yield from _report_fate(start, search, send)

        delay = _SECONDS_FOR_ANOTHER_EDIT if version.parent else 0
        self._fate.start(work, delay, replace(search, status="failed"))

    def _follow_selection(self, selection: commands.Selection | None) -> None:
        timeline = self._board.timeline
        # During play, the verdict stays that of the cells as they were selected.
        if not self._board.clock.playing:
            self._selected_at = timeline.world.generation
        key = selection and (timeline.running, selection, self._selected_at)
        if self._selection.renew(key) and selection:
            selected = _part_of(timeline.world.snapshot(), selection.area.box)
            search = self._announce(events.SelectionFate, selected.generation, selection.fate)
            work = partial(_report_fate, selected, search)
            self._selection.start(work, _SECONDS_FOR_ANOTHER_EDIT, replace(search, status="failed"))

    def _follow_view(self, view: View | None) -> None:
        timeline, clock = self._board.timeline, self._board.clock
        world, key = timeline.world, None
        if view and can_split(_base_of(world.rule)):
            if not clock.playing:
                key = timeline.running, view, world.generation, False
            elif clock.step == 1 and world.population <= _MOST_CELLS_NAMED_IN_PLAY:
                # What one look finds holds until well after the next.
                key = timeline.running, view, world.generation // (GLANCE // 2), True
        if self._objects.renew(key) and key and view:
            work = partial(_name_objects, world.snapshot(), view.box)
            delay = 0 if clock.playing else _SECONDS_FOR_ANOTHER_STEP
            self._objects.start(work, delay, events.Objects(None))

    def _follow_envelope(self, view: View | None) -> None:
        timeline = self._board.timeline
        rule, version = timeline.world.rule, timeline.running
        is_wanted = view and rule.states == 2 and "objects" in kind_of(rule).capabilities
        self._view = view
        self._envelope.wake()
        if not (self._envelope.renew(version if is_wanted else None) and is_wanted):
            return
        self._channel.send_event(events.Envelope("looking"))

        def work(send: Send) -> Job[None]:
            start = yield from timeline.start_of(version)
            while True:
                envelope = Envelope(start, _FOR_AN_ENVELOPE)
                yield from holding(envelope.nbytes, self._trace(envelope, send))
                send(events.Envelope("looking"))
                yield from sleep(_SECONDS_BETWEEN_ENVELOPES)

        self._envelope.start(work, 0, events.Envelope("failed"), ends=False)

    def _trace(self, envelope: Envelope, send: Send) -> Job[None]:
        """Keep an envelope up with the board, until the board goes back in time."""
        shown, sent = None, None

        def has_gone_back() -> bool:
            return self._board.timeline.world.generation < goal

        goal = envelope.generation
        while not has_gone_back():
            goal = self._board.timeline.world.generation
            yield from until(has_gone_back, envelope.advance_to(goal))
            view = self._view
            if view and (view, goal) != shown and not has_gone_back():
                shown, trail = (view, goal), findings.trail(envelope, view)
                if (view, trail.runs) != sent:
                    sent = view, trail.runs
                    send(events.Envelope("found", trail))
            yield from sleep(_SECONDS_BETWEEN_ENVELOPES)
            while (self._view, self._board.timeline.world.generation) == shown:
                yield Wait(_SECONDS_UNTIL_WOKEN)

    def _announce(self, event: type[events.Search], start: int, horizon: int) -> events.Search:
        limit = kind_of(self._board.timeline.world.rule).search_limit(horizon)
        search = event("looking", str(start), limit, horizon, searched=0)
        self._channel.send_event(search)
        return search


def _base_of(rule: Rule) -> Rule:
    return rule.base if isinstance(rule, History | Super) else rule


def _part_of(pattern: Pattern, box: Box) -> Pattern:
    return Pattern(pattern.cells.cropped(box), pattern.rule, pattern.generation)


def _report_fate(pattern: Pattern, search: events.Search, send: Send) -> Job[None]:
    if not pattern.cells and not pattern.rule.fills_empty_space:
        send(replace(search, status="empty"))
        return
    next_report = monotonic() + _SECONDS_BETWEEN_REPORTS

    def report(progress: Progress) -> Job[None]:
        nonlocal next_report
        if isinstance(progress, float) and monotonic() > next_report:
            send(replace(search, searched=round(progress * search.limit)))
            next_report = monotonic() + _SECONDS_BETWEEN_REPORTS
        yield progress

    is_small = pattern.cells.nbytes <= _MOST_BYTES_REMEMBERED and not pattern.rule.source
    with _verdicts_lock:
        found = _verdicts.get((pattern, search.limit)) if is_small else None
    if not found:
        fate = yield from interleaved(find_fate(pattern, search.limit, _RESOURCES), report)
        found = fate.searched, findings.verdict(fate, pattern.generation)
    if is_small:
        with _verdicts_lock:
            _verdicts[pattern, search.limit] = found
    send(replace(search, status="found", searched=found[0], verdict=found[1]))


def _name_objects(pattern: Pattern, box: Box, send: Send) -> Job[None]:
    """Send the objects in a box, having looked as far around it as could disturb them."""
    near = unmarked(_part_of(pattern, box.grown(4 * GLANCE)))
    found = (yield from objects_in(near)) if near.cells.population <= _MOST_CELLS_NAMED else []
    inside = [each for each in found if box.overlap(Box.at(each.x, each.y, 1, 1))]
    send(events.Objects(findings.places(inside, near.generation, near.generation + GLANCE)))
