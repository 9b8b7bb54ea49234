"""Exporting, sharing and measuring in a room. Each works on a fork, while the room goes on."""

from contextlib import closing

from engine.jobs import Job, Progress, holding, interleaved, timeout
from engine.sentences import tr
from webapp.board.board import Board
from webapp.live.lanes import in_a_lane
from webapp.protocol import commands, events
from webapp.rooms.background import in_background
from webapp.rooms.client import Client

_SECONDS_BETWEEN_REPORTS = 0.2


def answer(
    client: Client, command: commands.Query, board: Board, generation: int
) -> Job[events.Done]:
    """Answer a query about a board as it is at a generation."""
    fork = board.fork(client.quota)
    share_done = 0.0

    def work() -> Job[events.Done]:
        yield from fork.timeline.seek(generation)
        return (yield from holding(fork.timeline.world.nbytes, fork.run(command)))

    def note(progress: Progress) -> Job[None]:
        nonlocal share_done
        share_done = progress if isinstance(progress, float) else share_done
        yield progress

    is_export = isinstance(command, commands.Export)
    job = interleaved(in_a_lane(work), note) if is_export else work()
    is_report_due, has_reported = timeout(_SECONDS_BETWEEN_REPORTS), False
    try:
        with closing(in_background(job, client.quota)) as waiting:
            while True:
                try:
                    yield next(waiting)
                except StopIteration as end:
                    done: events.Done = end.value
                    return done
                fork.is_cut_short = client.is_interrupted(command)
                if is_export and fork.is_cut_short:  # it may still be waiting for a lane
                    return events.Done(command.seq, str(generation), None, data=None)
                if is_export and is_report_due():
                    is_report_due, has_reported = timeout(_SECONDS_BETWEEN_REPORTS), True
                    client.send(events.Busy(tr("Exporting"), None, None, share_done))
    finally:
        if has_reported:
            client.send(events.Idle())
