"""A challenge in a room: picturing the guests' copies, and judging them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

from engine import formats
from engine.errors import LimitError, PetriError
from engine.export import still
from engine.export.thumbnail import THUMBNAIL
from engine.jobs import Job
from engine.kinds import draw
from engine.pattern import Pattern
from engine.sentences import tr
from webapp.capacity.quotas import BoardQuota
from webapp.challenges.judge import judge
from webapp.live.lanes import in_a_lane
from webapp.protocol import rooms
from webapp.protocol.challenges import Challenge
from webapp.rooms.background import in_background
from webapp.rooms.presence import Attempt, RoomPresence
from webapp.settings import MEGABYTE
from webapp.sharing.links import Opening

LinkOpener = Callable[[Mapping[str, str]], Job[tuple[Pattern, Opening]]]


class AttemptChecker:
    """Runs the judge itself, as a page cannot be trusted to say that it has solved."""

    def __init__(self, presence: RoomPresence, open_link: LinkOpener) -> None:
        self._presence = presence
        self._open_link = open_link
        self._opened: tuple[str, Challenge, Pattern] | None = None

    def open(self, query: str, quota: BoardQuota) -> Job[tuple[Challenge, Pattern]]:
        """Return the challenge in a link, and its start."""
        opened = self._opened
        if not opened or opened[0] != query:
            start, opening = yield from in_background(self._open_link(_parameters(query)), quota)
            if not opening.challenge:
                raise PetriError(tr("That link has no question or challenge."))
            opened = self._opened = query, opening.challenge, start
        return opened[1:]

    def submit(
        self, member: int, command: rooms.Attempt, sent: rooms.RoomChallenge, quota: BoardQuota
    ) -> Job[None]:
        """Put a guest's copy on the wall, unless their solution is there already."""
        most_cards = 2 * quota.limits.room_guests
        most_bytes = quota.limits.room_mb * MEGABYTE // most_cards
        if len(command.text.encode()) > most_bytes:
            raise LimitError(
                tr("The wall takes copies of up to {kilobytes} KB.", kilobytes=most_bytes // 1024)
            )
        if member not in self._presence.attempts and len(self._presence.attempts) >= most_cards:
            raise LimitError(tr("The wall is full."))
        if self._presence.has_solved(member, sent.id):
            return
        challenge, start = yield from self.open(sent.query, quota)

        def work() -> Job[Attempt]:
            pattern, is_solved = formats.read_stored(command.text), False
            if command.check and challenge.goal:
                is_solved = (yield from in_a_lane(lambda: judge(challenge, start, pattern))).solved
            picture = yield from draw(replace(still(pattern), dark=True), THUMBNAIL)
            return Attempt(sent.id, member, command.text, picture, is_solved)

        self._presence.hand_in((yield from in_background(work(), quota)))


def _parameters(query: str) -> dict[str, str]:
    """Read a link's query, or its path from the site's root, as `share` gives it."""
    if not query.startswith("s/"):
        return dict(parse_qsl(query.removeprefix("?")))
    parts = urlsplit(query)
    return dict(parse_qsl(parts.query)) | {"s": parts.path.removeprefix("s/")}
