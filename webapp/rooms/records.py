"""The entries of a room's log. Rooms outlast releases, so their meaning must never change.

A record is a request. Whether it is allowed is decided when it is applied, from the records before
it alone, so every process decides alike.
"""

from typing import Literal

import msgspec
from msgspec import Struct

from webapp.protocol.comparison import Comparison
from webapp.protocol.edits import AnyEdit
from webapp.protocol.fields import Speed
from webapp.protocol.rooms import Credits


class Record(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """One entry of the log."""


class Join(Record, frozen=True, tag="join"):
    """A guest comes for the first time."""

    key: str  # a hash of their secret


class MemberRecord(Record, frozen=True):
    """Something that a member does."""

    member: int


class Change(MemberRecord, frozen=True, tag="change"):
    """An edit, or the undoing or redoing of the member's last one."""

    change: AnyEdit | Literal["undo", "redo"]
    generation: int  # the one that the member saw; for a new board, the one that it begins at
    page: str = ""  # this and `serial` make a change that is sent twice count once
    serial: int = 0


class Play(MemberRecord, frozen=True, tag="play"):
    """Start the clock, or give it other places to stop at."""

    stop: int | None = None
    loop: tuple[int, int] | None = None


class Pause(MemberRecord, frozen=True, tag="pause"):
    """Stop the clock at a generation that it has passed, but not before anyone's last edit."""

    generation: int


class Seek(MemberRecord, frozen=True, tag="seek"):
    """Stop the clock at a generation, or at so many from the present one."""

    generation: int
    is_relative: bool = False


class SetSpeed(MemberRecord, frozen=True, tag="speed"):
    """Set the generations a second."""

    speed: Speed


class Compare(MemberRecord, frozen=True, tag="compare"):
    """Replace the second board."""

    comparison: Comparison | None


class Describe(MemberRecord, frozen=True, tag="describe"):
    """Replace the board's credits."""

    credits: Credits


class PassClock(MemberRecord, frozen=True, tag="pass-clock"):
    """Let a member run the clock."""

    to: int


class HostRecord(MemberRecord, frozen=True):
    """Something that only the host may do."""


class Lock(HostRecord, frozen=True, tag="lock"):
    """Stop guests from drawing, or let them."""

    locked: bool


class Close(HostRecord, frozen=True, tag="close"):
    """Keep newcomers out, or admit them."""

    closed: bool


class Remove(HostRecord, frozen=True, tag="remove"):
    """Send a guest away, perhaps with their edits."""

    guest: int
    erases: bool


class SetCode(HostRecord, frozen=True, tag="code"):
    """Make the join code known."""

    code: str
    expires_at: float


class SetChallenge(HostRecord, frozen=True, tag="challenge"):
    """Start or end a challenge."""

    query: str | None


class Tick(Record, frozen=True, tag="tick"):
    """A process keeps the clock going, or corrects it. Ignored if the clock has changed since."""

    revision: int
    rate: float  # 0 stops it
    generation: int | None = None  # None for wherever the clock is
    loops: bool = False  # whether that is the start of a loop


class Fold(Record, frozen=True, tag="fold"):
    """Put one pattern in place of the oldest edits. Ignored if those have changed since."""

    entries: tuple[int, ...]  # their ids
    text: str


ClockRecord = Play | Pause | Seek | SetSpeed
SettingRecord = Compare | Describe | PassClock | Lock | Close | Remove | SetCode | SetChallenge
AnyRecord = Join | Change | ClockRecord | SettingRecord | Tick | Fold

encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder(AnyRecord).decode
