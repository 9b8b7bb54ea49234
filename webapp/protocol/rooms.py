"""The messages of a live room, besides those that it shares with a private board."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from webapp.protocol import commands
from webapp.protocol.commands import Command, Label
from webapp.protocol.comparison import Comparison
from webapp.protocol.events import Event
from webapp.protocol.fields import Big, Count, Decimal, Generation, Speed

HOST = 0  # the host's number as a member

Token = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{16,128}$")]
Query = Annotated[str, Meta(max_length=100_000)]
Parting = Literal["ended", "removed", "missing", "closed", "full"]


class Credits(Struct, frozen=True, omit_defaults=True):
    """What stands in place of a pattern's own text. Labels are in the comment."""

    name: Label | None = None
    author: Label | None = None
    comment: Annotated[str, Meta(max_length=100_000)] | None = None


class Sight(Struct, frozen=True, omit_defaults=True):
    """What a camera looks at, as in a link."""

    x: Decimal
    y: Decimal
    zoom: Decimal
    w: Decimal | None = None
    h: Decimal | None = None


class Join(Command, tag="join"):
    """Enter the room. This must come first."""

    secret: Token  # the host's, or one that a guest's browser has made up and keeps
    page: Token  # the same for as long as the page counts its changes


class Hold(Command, tag="hold"):
    """Make this page's edits and queries at the generation on its screen, or with null, now."""

    generation: Generation | None = None


class Look(Command, tag="look"):
    """Start or stop frames, and forget the last `view` and `watch`. There is no answer."""

    wanted: bool


class Point(Command, tag="point"):
    """Move this page's cursor, in cells, or hide it. There is no answer."""

    at: tuple[Decimal, Decimal] | None = None


class Lead(Command, tag="lead"):
    """Tell where the host is looking. There is no answer."""

    sight: Sight


class Describe(Command, tag="describe"):
    """Replace the board's credits."""

    credits: Credits

    @property
    def nbytes(self) -> int:
        return len(self.credits.comment or "")


class PassClock(Command, tag="pass-clock"):
    """Let a member run the clock. The host always may."""

    member: Count


class Lock(Command, tag="lock"):
    """Let only the host, and whoever has the clock, draw; or everyone again."""

    locked: bool


class Close(Command, tag="close"):
    """Keep out all who have not been in the room yet, or admit them again."""

    closed: bool


class Remove(Command, tag="remove"):
    """Send a guest away for good."""

    member: Count
    erases: bool = False  # whether their edits are taken back too


class RenewCode(Command, tag="renew-code"):
    """Make sure that there is a join code that has not expired."""


class End(Command, tag="end"):
    """End the room for everyone."""


class SetChallenge(Command, tag="challenge"):
    """Send a challenge to the room, or end it."""

    query: Query | None = None  # of its link


class Attempt(Command, tag="attempt"):
    """Show the host a guest's copy of the challenge."""

    challenge: Count
    text: str  # its start, as a pattern file that the server wrote
    check: bool = False  # whether to judge it

    @property
    def nbytes(self) -> int:
        return len(self.text)


class ShowAttempt(Command, tag="show-attempt"):
    """Put a guest's copy on the shared board."""

    member: Count


class Member(Struct, frozen=True):
    """Someone in a room, under a made-up handle."""

    id: int  # the host's is 0
    colour: str  # a key such as `teal`, by which the page's styles know it
    handle: str  # such as "Teal glider", in the reader's language


class RoomChallenge(Struct, frozen=True):
    """A challenge that has been sent to a room."""

    id: int
    query: str


class RoomStatus(Event, tag="room"):
    """How the room stands. This comes before `join` is answered, and at each change."""

    you: Member
    clock: int  # the member who runs it, besides the host
    locked: bool
    closed: bool
    code: str | None
    code_expires: float | None  # in seconds since 1970
    keep_days: int  # how long the room is kept once everyone has left
    challenge: RoomChallenge | None
    board: int  # changes when a load, clear or soup is made or undone
    speed: Speed
    comparison: Comparison | None
    credits: Credits


class Members(Event, tag="members"):
    """Who is here, in the order in which they first came."""

    members: list[Member]


class Cursors(Event, tag="cursors"):
    """The cursors that have moved, by member; null for one that is hidden."""

    moved: list[tuple[int, tuple[str, str] | None]]


class HostSight(Event, tag="sight"):
    """Where the host is looking."""

    sight: Sight


class Edited(Event, tag="edited"):
    """The room's edits have changed."""

    undoable: int  # how many of this member's edits can be undone
    redoable: int
    touched: bool  # whether anyone's edit is in force since the last load, clear or soup
    by_others: bool  # whether this page's own commands do not account for it


class Card(Struct, frozen=True):
    """A guest's copy of the challenge."""

    member: Member
    picture: bytes  # a PNG, like those of the library's cards
    solved: bool  # as the server has judged. It stays so, and the card then keeps the solution


class Wall(Event, tag="wall"):
    """The cards that have changed: all for the host, and for a guest their own."""

    cards: list[Card]
    whole: bool  # whether the page is to drop all other cards


class Parted(Event, tag="parted"):
    """This page is out of the room, or was not let in. Only after `full` does it try again."""

    reason: Parting
    message: str
    text: str | None = None  # once a room has ended: its last start, as a pattern file
    generation: Big | None = None  # and the generation that it had reached


class RoomRequest(Struct):
    """The body of `POST /api/rooms`."""

    text: str  # the start, as a pattern file that the server wrote
    generation: Generation
    speed: Speed
    playing: bool = False
    comparison: Comparison | None = None
    credits: Credits = Credits()


class NewRoom(Struct):
    """The answer to `POST /api/rooms`."""

    id: str
    secret: str  # the host's


class CodeRequest(Struct):
    """The body of `POST /api/rooms/find`."""

    code: Label


class FoundRoom(Struct):
    """The answer to `POST /api/rooms/find`."""

    id: str


HostCommand = PassClock | Lock | Close | Remove | RenewCode | End | SetChallenge | ShowAttempt
RoomCommand = Join | Hold | Look | Point | Lead | Describe | Attempt | HostCommand
AnyCommand = commands.AnyCommand | RoomCommand
RoomEvent = RoomStatus | Members | Cursors | HostSight | Edited | Wall | Parted
BODIES = (RoomRequest, NewRoom, CodeRequest, FoundRoom)

DECODER: msgspec.json.Decoder[AnyCommand] = msgspec.json.Decoder(AnyCommand)
