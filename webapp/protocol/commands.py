"""The commands that a page sends."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, ClassVar, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.errors import PetriError
from engine.sentences import tr
from engine.view import View
from webapp.protocol.challenges import Challenge
from webapp.protocol.comparison import Comparison
from webapp.protocol.edits import AnyEdit
from webapp.protocol.fields import Area, Coordinate, Count, Decimal, Generation, Side, Speed
from webapp.protocol.foresight import Floating

T = TypeVar("T")

Label = Annotated[str, Meta(max_length=1000)]
Horizon = Annotated[int, Meta(ge=1, le=1_600_000)]  # a search keeps every population in memory


class Command(Struct, tag_field="type", kw_only=True):
    """Something that the page asks for."""

    interrupts: ClassVar[bool] = False  # whether it cuts a jump short
    seq: Count = 0  # counted up from 1; `credit` has none

    @property
    def nbytes(self) -> int:
        """About how much memory it holds, if that can be much."""
        return 0


class Entry(Struct):
    """An edit, and the generation at which it was made."""

    generation: Generation
    edit: AnyEdit


class Base(Struct):
    """Pattern files of where one entry has led, so that a restore need not replay that far."""

    entry: Count  # its index; the page drops the base when it drops that entry
    patterns: list[str]


class Restore(Command, tag="restore"):
    """Replace the whole board, paused."""

    interrupts: ClassVar[bool] = True
    entries: list[Entry]  # the first is a `load`
    generation: Generation
    undone: Count = 0  # how many of the last entries
    base: Base | None = None

    @property
    def nbytes(self) -> int:
        texts = self.base.patterns if self.base else []
        return sum(entry.edit.nbytes for entry in self.entries) + sum(map(len, texts))


class Assemble(Command, tag="assemble"):
    """Join the binary messages before this one, and run them as one large `restore`."""

    interrupts: ClassVar[bool] = True


class Alteration(Command, kw_only=True):
    """A command that changes the edits."""

    # In a live room, where it may be sent again on any connection and must count only once.
    serial: Count = 0


class Edit(Alteration, tag="edit"):
    """Apply an edit now, and drop the undone entries."""

    interrupts: ClassVar[bool] = True
    edit: AnyEdit

    @property
    def nbytes(self) -> int:
        return self.edit.nbytes


class Play(Command, tag="play"):
    """Start playing, or if it is, take other places to stop at."""

    stop: Generation | None = None  # pause on reaching this one
    loop: tuple[Generation, Generation] | None = None  # in place of the first, go to the second


class Pause(Command, tag="pause"):
    """Stop playing."""

    interrupts: ClassVar[bool] = True
    # The one on screen. A playing board goes back to it, but not past an edit or where play began.
    generation: Generation | None = None


class Step(Command, tag="step"):
    """Pause, then go one generation on."""


class Seek(Command, tag="seek"):
    """Pause, then go to a generation."""

    interrupts: ClassVar[bool] = True
    generation: Generation


class Reset(Command, tag="reset"):
    """Pause, then return to the start: the last load or edit."""

    interrupts: ClassVar[bool] = True


class StepBack(Command, tag="back"):
    """Pause, then go one generation back."""


class Undo(Alteration, tag="undo"):
    """Pause, take back the last entry in force (never the first), and go to its generation."""

    interrupts: ClassVar[bool] = True


class Redo(Alteration, tag="redo"):
    """Pause, and go to just after the first undone entry."""

    interrupts: ClassVar[bool] = True


class Cancel(Command, tag="cancel"):
    """Only cut work short."""

    interrupts: ClassVar[bool] = True


class SetSpeed(Command, tag="speed"):
    """Set the generations a second."""

    speed: Speed


class Compare(Command, tag="compare"):
    """Replace the second board, which outlasts a `restore` and goes into `share`."""

    comparison: Comparison | None = None


class SetView(Command, tag="view"):
    """Choose what frames show."""

    left: Coordinate  # this and `top` are multiples of 2^`scale`
    top: Coordinate
    width: Side  # in pixels
    height: Side
    scale: Annotated[int, Meta(ge=0, le=1100)]  # a pixel covers 2^`scale` cells a side

    @property
    def view(self) -> View:
        return View(int(self.left), int(self.top), self.width, self.height, self.scale)


class Credit(Command, tag="credit"):
    """Allow one more frame."""


CREDIT = '{"type":"credit"}'  # as a page writes it


class Selection(Struct, frozen=True):
    """Some cells, and for how many generations to look for their fate."""

    area: Area
    fate: Horizon


class Watch(Command, tag="watch"):
    """Replace what is explained. At first nothing is."""

    fate: Horizon | None = None  # how many generations to search for the start's fate
    selection: Selection | None = None
    objects: bool = False  # whether to name the objects in view
    envelope: bool = False  # whether to send the cells in view that have been alive
    next: bool = False  # whether frames have the plane `next`
    cell: tuple[Coordinate, Coordinate] | None = None  # the one whose change frames explain
    foresee: Floating | None = None  # an edit whose outcome and lanes to tell
    find_place: Floating | None = None  # with `foresee`: an edit near which to try others

    def within(self, generations: int) -> "Watch":
        """Return the same, looking no further for a fate than some generations."""
        selection = self.selection
        return replace(
            self,
            fate=self.fate and min(self.fate, generations),
            selection=selection and replace(selection, fate=min(selection.fate, generations)),
            foresee=self.foresee and self.foresee.within(generations),
        )


class Excerpt(Command, kw_only=True):
    """A command about some of a board's cells, which may give them another name and credit."""

    start: bool = False  # the start, and not the present
    area: Area | None = None  # only the cells in it
    name: Label | None = None
    author: Label | None = None
    comment: Annotated[str, Meta(max_length=100_000)] | None = None


class Share(Excerpt, tag="share", kw_only=True):
    """Make a link."""

    x: Decimal
    y: Decimal
    zoom: Decimal
    speed: Speed
    play: bool = False
    start: bool = True
    w: Decimal | None = None
    h: Decimal | None = None
    store: bool = True  # if not, a board that is too large for its link gets no `path`
    challenge: Challenge | None = None
    posed_on: str | None = None  # a pattern file for the challenge, in place of the board's cells

    @property
    def nbytes(self) -> int:
        return len(self.posed_on or "")


class Write(Excerpt, tag="write"):
    """Write a pattern file."""

    suffix: Label | None = ".rle"  # None for the shortest form, as links and edits hold it
    carried: bool = False  # only the cells that a `carry` has just put down, if one has


class Assess(Excerpt, tag="assess"):
    """Say what a pattern file would keep and where it would open, without writing it."""

    suffix: Label


class Export(Excerpt, tag="export"):
    """Draw a picture or an animation. The board ends where it was.

    A GIF follows the timeline, so edits in its range show. No frames are sent meanwhile.
    """

    suffix: Label  # `.png`, `.svg` or `.gif`
    first: Generation | None = None  # of a GIF; by default the excerpt's generation
    last: Generation | None = None  # by default `first`
    dark: bool = False
    without_escaped: bool = False  # frame the pattern without the ships that have left it


class Measure(Command, tag="measure"):
    """Get the box around the present cells in an area."""

    area: Area | None = None  # by default all
    advanced: bool = False  # around what an `advance` of the area would make of them


class Past(Command, tag="past"):
    """Get an area of up to 256 cells a side at its last few generations."""

    area: Area
    count: Annotated[int, Meta(ge=1, le=256)]


Travel = Restore | Pause | Undo | Redo | Step | StepBack | Seek | Reset
Setting = Play | SetSpeed | Compare | Cancel
Query = Share | Write | Assess | Export | Measure | Past
BoardCommand = Edit | Travel | Setting | Query  # these run in order, and each gets an answer
AnyCommand = BoardCommand | Assemble | SetView | Watch | Credit


def cuts_short(waiting: Iterable[Command], current: BoardCommand | None) -> bool:
    """Say whether waiting commands end the one that is running, or with None, a played step."""
    must_finish = isinstance(current, Pause | Step | StepBack | Share | Write | Assess)
    for later in waiting:
        if isinstance(later, Cancel | Restore):
            return True
        is_cell_edit = isinstance(later, Edit) and not later.edit.starts_afresh
        if is_cell_edit and isinstance(current, Restore | Undo | Redo):
            # It is meant for the board that these are on their way to, whatever follows it.
            must_finish = True
        elif later.interrupts and not must_finish:
            return True
    return False


DECODER: msgspec.json.Decoder[AnyCommand] = msgspec.json.Decoder(AnyCommand)
_DECODING_ERRORS = (msgspec.DecodeError, UnicodeError, RecursionError)


class BadCommandError(PetriError):
    """A message is not a command. `seq` is its number if that much could be read."""

    def __init__(self, message: str, seq: int) -> None:
        super().__init__(message)
        self.seq = seq


class _Numbered(Struct):
    seq: Count = 0


def decode(message: str | bytes, decoder: msgspec.json.Decoder[T]) -> T:
    """Return the command in a message."""
    try:
        return decoder.decode(message)
    except _DECODING_ERRORS as error:
        reason, seq = str(error)[:200], 0
    with suppress(*_DECODING_ERRORS):
        seq = msgspec.json.decode(message, type=_Numbered).seq
    raise BadCommandError(
        tr("The server did not understand a message: {reason}", reason=reason), seq
    )
