"""One page in a room: what it looks at, and sending it frames no faster than it draws them."""

from collections.abc import Hashable

from engine.analysis.forecast import Forecast
from engine.clock import monotonic
from engine.jobs import Job, within
from engine.kinds import kind_of
from engine.native import Array
from engine.rules import Rule
from engine.versions import Version
from engine.view import View
from webapp.board.board import Board
from webapp.board.carrying import CarriedPlanes, present_carry
from webapp.board.comparison_run import Twin
from webapp.board.history_rows import HistoryRows
from webapp.capacity.quotas import BoardQuota
from webapp.live.analysis import Analysis
from webapp.live.channel import Channel
from webapp.live.frame_window import FrameWindow
from webapp.live.inbox import Inbox
from webapp.live.plot_updates import ToldPlot
from webapp.protocol import commands, descriptions, events, findings, frames
from webapp.protocol.fields import edges

_SECONDS_BETWEEN_PLOTS = 0.2
_PICTURES_SHARED = 16
_SECONDS_A_REPLAY_SLICE = 0.01
_LONGEST_FRAME_DELAY = 0.4  # seconds that a frame waits for what must be worked out for it


class Moment:
    """What has been worked out about a board as it is now, for its viewers to share."""

    def __init__(self) -> None:
        self.pictures: dict[Hashable, tuple[frames.Header, bytes]] = {}
        self.plot: ToldPlot | None = None
        self.plot_messages: dict[ToldPlot, str | None] = {}  # by the plot that a page had


class Viewer:
    """The server's end of a page's canvas."""

    def __init__(self, channel: Channel, inbox: Inbox, board: Board, quota: BoardQuota) -> None:
        self.channel = channel
        self.inbox = inbox
        self.analysis = Analysis(channel, board, quota)
        self.answered = 0  # the number of its last command
        self._board = board
        self._quota = quota
        self.start_over()

    def start_over(self) -> None:
        """Forget what the page looks at, and all that it has been sent."""
        self.analysis.close()
        self.view: View | None = None
        self.watch = commands.Watch()
        self.board_changed = False  # since the last frame
        self.view_changed = False  # likewise, or that frame lacked some rows
        self._window = FrameWindow()
        self._carried = CarriedPlanes()
        self._forecast: Forecast | None = None
        self._rows: HistoryRows | None = None
        self._frame_due: float | None = None
        self._next_plot = 0.0
        # What the page has been told.
        self._version: Version | None = None
        self._about: events.About | None = None
        self._twin_rule: Rule | None = None
        self._plot = ToldPlot()

    def nbytes(self) -> int:
        """Return about how much memory it holds."""
        rows = self._rows.nbytes() if self._rows else 0
        return self.inbox.nbytes + rows + self._carried.nbytes()

    @property
    def is_ready(self) -> bool:
        """Whether a frame can be sent now."""
        has_room = self._window.is_open and not self.channel.is_backed_up
        return has_room and self.view is not None and self._board.timeline.has_pattern

    @property
    def has_spare_credit(self) -> bool:
        """Whether all that has come is a credit that can wait for the next frame."""
        return self.is_ready and self.channel.has_only(commands.CREDIT)

    def send(self, event: events.Event) -> None:
        """Queue an event."""
        self.channel.send_event(event)

    def adjust(self, command: commands.Credit | commands.SetView | commands.Watch) -> None:
        """Note that the page is done with a frame, or wants other frames."""
        if isinstance(command, commands.Credit):
            self._window.credited(self.channel.heard_at)
            return
        if isinstance(command, commands.SetView):
            self._quota.check_view(command.view)
            self.view = command.view
        else:
            self.watch = command.within(self._quota.limits.search_generations)
        self.view_changed = True

    def prepare(self) -> Job[bool]:
        """Do a little of the replay that a frame needs, and say whether it should be sent now."""
        assert self.view
        timeline, twin, rows = self._board.timeline, self._board.twin, self._history_rows()
        if not (twin or rows):
            return True
        self._frame_due = self._frame_due or monotonic() + _LONGEST_FRAME_DELAY
        if rows:
            yield from within(_SECONDS_A_REPLAY_SLICE, rows.replay(self.view))
        if twin:
            generation = timeline.world.generation
            yield from within(_SECONDS_A_REPLAY_SLICE, twin.follow(timeline, generation))
        lags = (twin and twin.lags(timeline)) or (rows and rows.lacks_rows(self.view))
        return not lags or monotonic() > self._frame_due

    def show(self, moment: Moment | None = None) -> Job[None]:
        """Send the board as it is. Viewers that are given the same moment share their work."""
        timeline, twin, moment = self._board.timeline, self._board.twin, moment or Moment()
        self._tell_about()
        self._tell_plot(moment)
        if twin and twin.is_level_with(timeline) and twin.world.rule != self._twin_rule:
            self._twin_rule = twin.world.rule
            self.send(events.Twin(descriptions.rule(twin.world.rule)))
        # Play waits for a frame that is owed, and so for the twin.
        self.board_changed = bool(twin and twin.lags(timeline))
        self.view_changed, self._frame_due = False, None
        if self._rows:
            header, data = yield from self._picture()
        else:
            key = self.view, self.watch.next, self.watch.cell, self.channel.is_remote
            header, data = moment.pictures.get(key) or (yield from self._picture())
            if len(moment.pictures) < _PICTURES_SHARED:
                moment.pictures[key] = header, data
        header.seq = self.answered
        self.channel.send(frames.encode(header, data, self.channel.language))
        self._window.sent(monotonic())

    def _picture(self) -> Job[tuple[frames.Header, bytes]]:
        assert self.view
        view, watch, board = self.view, self.watch, self._board
        timeline, world, twin = board.timeline, board.timeline.world, board.twin
        header = frames.header_of(
            world,
            view,
            seq=self.answered,
            span=timeline.span,
            start=timeline.running.begins,
            playing=board.clock.playing,
            rate=board.clock.rate,
        )
        kind = kind_of(world.rule)
        header.ending = kind.ending(world)
        planes = {"cells": frames.picture_of(world, view)}
        if watch.next and view.scale == 0:
            planes |= yield from self._next_plane(view)
        if rows := self._history_rows():
            rows.draw(view, *planes.values())
            header.stacked = edges(rows.bounds())
            self.view_changed |= rows.lacks_rows(view)
        header.carry = present_carry(timeline)
        planes |= self._carried.render(timeline, view)
        if watch.cell:
            x, y = map(int, watch.cell)
            explanation = kind.explain(world, x, y)
            header.why = findings.reasons(explanation, x, y) if explanation else None
        if twin:
            header.compare = self._compare(twin, view, planes)
        states = max(world.rule.states, twin.world.rule.states if twin else 0)
        bits = 1 if view.scale == 0 and states == 2 else 8
        parts = kind.frame_parts(world)
        deflate = self.channel.is_remote
        return header, frames.pack(header, planes, bits=bits, deflate=deflate, parts=parts)

    def _tell_about(self) -> None:
        version = self._board.timeline.running
        if version is not self._version:
            self._version = version
            if (about := events.About.of(version.blank)) != self._about:
                self._about = about
                self.send(about)

    def _tell_plot(self, moment: Moment) -> None:
        now = monotonic()
        if self._board.clock.playing and now < self._next_plot:
            return
        # On the same beat for all viewers, so that they have the same plot and share the work.
        self._next_plot = now - now % _SECONDS_BETWEEN_PLOTS + _SECONDS_BETWEEN_PLOTS
        old = self._plot
        self._plot = moment.plot = moment.plot or ToldPlot.of(self._board.timeline.plot)
        if old not in moment.plot_messages:
            moment.plot_messages[old] = self._plot.message_since(old)
        if message := moment.plot_messages[old]:
            self.channel.send(message)

    def _compare(self, twin: Twin, view: View, planes: dict[str, Array]) -> frames.Compared:
        """Add the twin's planes if it is level with the board, and return its header field."""
        timeline, world = self._board.timeline, twin.world
        compared = frames.Compared(str(world.generation), twin.problem)
        if not twin.is_level_with(timeline):
            return compared
        differing = twin.differing(timeline)
        planes |= {"twin": frames.picture_of(world, view), "differing": differing.render(view)}
        compared.population, compared.count = str(world.population), str(differing.population)
        return compared

    def _history_rows(self) -> HistoryRows | None:
        timeline = self._board.timeline
        if "history" not in kind_of(timeline.world.rule).capabilities:
            self._rows = None
        elif not self._rows or self._rows.timeline is not timeline:
            self._rows = HistoryRows(timeline)
        return self._rows

    def _next_plane(self, view: View) -> Job[dict[str, Array]]:
        world = self._board.timeline.world
        if not self._forecast or self._forecast.rule != world.rule:
            self._forecast = Forecast(world.rule)
        job = self._forecast.next_states(world, view.box)
        states = yield from within(_LONGEST_FRAME_DELAY, job)
        return {} if states is None else {"next": states}
