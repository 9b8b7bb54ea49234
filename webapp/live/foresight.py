"""Keeps a page told of what its floating cells would do to the board."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from engine.analysis.foresight.lanes import Lane, lanes_of
from engine.clock import monotonic
from engine.errors import PetriError
from engine.jobs import Job, Progress, interleaved, within_work
from engine.kinds import kind_of
from engine.pattern import Pattern
from webapp.board import placing
from webapp.board.board import Board
from webapp.board.placing import Scene
from webapp.capacity.quotas import BoardQuota
from webapp.live.lanes import LANE_FOR_PLACES
from webapp.live.subject import Listener, Send, Subject
from webapp.protocol import events, foresight
from webapp.protocol.foresight import Floating

T = TypeVar("T")

_MOST_CELLS_IN_PLAY = 20_000
# A running board is sampled. Between samples the work rests, for so many times as long as it took.
_REST_PER_WORK = 4
_SHORTEST_REST, _LONGEST_REST = 0.6, 5.0
_OLDEST_SCENE_FOR_A_NUDGE = 1.0
_SECONDS_FOR_THE_VERDICT_FIRST = 0.08
_SECONDS_TO_FIRST_REPORT = 0.06
_SECONDS_BETWEEN_REPORTS = 0.25
_SECONDS_TO_FIND_PLACES = 20.0  # of work
_MOST_LANES = 100
_MOST_PLACES = 40


class Foreseer:
    """Answers one page's questions, and stops whatever work has gone stale."""

    def __init__(self, channel: Listener, board: Board, quota: BoardQuota) -> None:
        self._channel = channel
        self._board = board
        self._outcome = Subject(channel, quota)
        self._lanes = Subject(channel, quota)
        self._places = Subject(channel, quota, LANE_FOR_PLACES)
        self._scene: Scene | None = None
        self._asked: Floating | None = None
        self._sampled_at = self._worked_until = 0.0

    def update(self, floating: Floating | None, sought: Floating | None) -> None:
        """Catch up with the board and the page. This is cheap when nothing has changed."""
        world, is_playing = self._board.timeline.world, self._board.clock.playing
        if not (floating and "objects" in kind_of(world.rule).capabilities):
            if self._asked:
                self.close()
            return
        is_new, self._asked = floating != self._asked, floating
        if is_playing and world.population > _MOST_CELLS_IN_PLAY:
            self._wait_for_a_pause(floating)
            return
        earlier = self._scene
        scene = self._scene = self._scene_for(floating, is_new=is_new)
        # The last sample stays on show, under its own generation, until the next one is ready.
        is_resample = is_playing and not is_new and bool(earlier and earlier.key == scene.key)
        self._follow_outcome(scene, floating, quietly=is_resample)
        self._follow_lanes(scene, floating, is_new_board=not earlier or earlier.key != scene.key)
        self._follow_places(scene, None if is_playing else sought)

    def close(self) -> None:
        """Stop all work."""
        self._scene = self._asked = None
        for subject in (self._outcome, self._lanes, self._places):
            subject.renew(None)

    def _wait_for_a_pause(self, floating: Floating) -> None:
        self._scene = None
        self._lanes.renew(None)
        self._places.renew(None)
        if self._outcome.renew(floating):
            generation = str(self._board.timeline.world.generation)
            self._channel.send_event(events.Foreseen(floating.id, generation, "waiting"))
            self._channel.send_event(events.Lanes(floating.shape, generation, [], []))

    def _scene_for(self, floating: Floating, *, is_new: bool) -> Scene:
        timeline, scene, now = self._board.timeline, self._scene, monotonic()
        if self._outcome.is_working or self._lanes.is_working:
            self._worked_until = now
        if scene and scene.key == Scene.key_of(timeline, floating.edit, floating.fate):
            if scene.generation == timeline.world.generation:
                return scene
            if self._board.clock.playing and not self._is_sample_due(now, is_new=is_new):
                return scene
        self._sampled_at = self._worked_until = now
        return Scene(timeline, floating.edit, floating.fate)

    def _is_sample_due(self, now: float, *, is_new: bool) -> bool:
        if is_new:
            return now - self._sampled_at > _OLDEST_SCENE_FOR_A_NUDGE
        rest = _REST_PER_WORK * (self._worked_until - self._sampled_at)
        return now - self._worked_until > min(max(rest, _SHORTEST_REST), _LONGEST_REST)

    def _follow_outcome(self, scene: Scene, floating: Floating, *, quietly: bool) -> None:
        if not self._outcome.renew((scene, floating)):
            return
        looking = events.Foreseen(floating.id, str(scene.generation), "looking")
        if not quietly:
            self._channel.send_event(looking)
        work = partial(_foresee, scene, floating, looking, quietly)
        self._outcome.start(work, 0, replace(looking, status="failed"))

    def _follow_lanes(self, scene: Scene, floating: Floating, *, is_new_board: bool) -> None:
        if not self._lanes.renew((scene, floating.shape)):
            return
        none = events.Lanes(floating.shape, str(scene.generation), [], [])
        if is_new_board:
            self._channel.send_event(none)
        work = partial(_trace_lanes, scene, floating, none)
        self._lanes.start(work, _SECONDS_FOR_THE_VERDICT_FIRST, none)

    def _follow_places(self, scene: Scene, sought: Floating | None) -> None:
        if self._places.renew(sought and (scene, sought)) and sought:
            looking = events.FoundPlaces(sought.id, str(scene.generation), "looking", [], 0, 0)
            self._channel.send_event(looking)
            work = partial(_find_places, scene, sought, looking)
            self._places.start(work, 0, replace(looking, status="failed"))


def _foresee(
    scene: Scene, floating: Floating, looking: events.Foreseen, quietly: bool, send: Send
) -> Job[None]:
    before, judge = (yield from scene.before()), (yield from scene.foresight())
    try:
        after = placing.made(before, floating.edit)
    except PetriError as error:
        send(replace(looking, status="failed", problem=str(error)))
        return
    if not after.cells and not after.rule.fills_empty_space:
        send(replace(looking, status="empty"))
        return

    def report(share: float) -> None:
        if not quietly:
            send(replace(looking, searched=round(share * floating.fate)))

    fate = yield from _reporting(judge.fate_of(after), report)
    piece = placing.piece_of(before, floating.edit).cells
    outcome = yield from judge.outcome_of(after, piece, fate)
    box = piece.bounds or before.cells.bounds
    picture = foresight.afterimage(outcome.result, box) if outcome.result and box else None
    send(replace(looking, status="found", prospect=foresight.prospect(outcome), picture=picture))


def _trace_lanes(scene: Scene, floating: Floating, none: events.Lanes, send: Send) -> Job[None]:
    def described(lanes: list[Lane], pattern: Pattern, x: int, y: int) -> list[foresight.Lane]:
        box = pattern.cells.bounds
        streams_first = sorted(lanes, key=lambda lane: lane.period is None)[:_MOST_LANES]
        return [foresight.lane(each, box.left - x, box.top - y) for each in streams_first if box]

    board = described((yield from scene.lanes()), (yield from scene.foresight()).board, 0, 0)
    try:
        piece = placing.piece_of((yield from scene.before()), floating.edit)
    except PetriError:  # which the chip tells of
        send(replace(none, board=board))
        return
    own = yield from lanes_of(piece, placing.RESOURCES)
    carried = described(own, piece, *placing.position_of(floating.edit))
    send(replace(none, board=board, carried=carried))


def _find_places(
    scene: Scene, sought: Floating, looking: events.FoundPlaces, send: Send
) -> Job[None]:
    search = placing.PlaceSearch(scene, sought.edit)

    def so_far() -> events.FoundPlaces:
        places = [
            foresight.FoundPlace(edit, str(generation), foresight.prospect(outcome))
            for generation, (edit, outcome) in search.places[:_MOST_PLACES]
        ]
        return replace(looking, places=places, tried=search.tried, total=search.total)

    try:
        reporting = _reporting(search.run(), lambda _: send(so_far()))
        yield from within_work(_SECONDS_TO_FIND_PLACES, reporting)
    except PetriError as error:
        send(replace(looking, status="failed", problem=str(error)))
    else:
        send(replace(so_far(), status="found"))


def _reporting(job: Job[T], report: Callable[[float], None]) -> Job[T]:
    """Run a job, and now and then report the share of it that is done."""
    next_report = monotonic() + _SECONDS_TO_FIRST_REPORT

    def between_slices(progress: Progress) -> Job[None]:
        nonlocal next_report
        if isinstance(progress, float) and monotonic() > next_report:
            report(progress)
            next_report = monotonic() + _SECONDS_BETWEEN_REPORTS
        yield progress

    return interleaved(job, between_slices)
