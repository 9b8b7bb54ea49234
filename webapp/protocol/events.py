"""The text messages that the server sends to a page."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from engine.credits import shown_comments, shown_name
from engine.pattern import Pattern
from webapp.languages import ENGLISH, encoder_for
from webapp.protocol import descriptions
from webapp.protocol.commands import Base
from webapp.protocol.fields import Big, Bounds
from webapp.protocol.findings import Places, Trail, Verdict
from webapp.protocol.foresight import Afterimage, FoundPlace, Lane, Prospect


class Event(Struct, tag_field="type", omit_defaults=True):
    """Something that the page is told. A field that has its default is left out."""


class Done(Event, tag="done"):
    """A command has run. This comes before the first frame that shows it."""

    seq: int
    generation: Big  # the board's; for `edit`, the one at which it was made, to store in its entry
    bounds: Bounds
    path: str | None = None  # for `share`: `?rle=...` or `s/<id>`, relative to the site's root
    text: str | None = None  # for `write`: a pattern file; for `assess`: some sentences
    data: str | UnsetType | None = UNSET  # for `export`: the file in base64, or null if cut short
    found: Bounds = None  # for `measure`
    # For `past`: the area at consecutive generations, the present last. Each is base64 of three
    # bytes a cell: column, row, state. The oldest are left out past 150,000 cells, and all but the
    # present if replay is slow or cut short.
    layers: list[str] | None = None


class Error(Event, tag="error"):
    """Something was refused or failed, and the board is as it was."""

    seq: int  # 0 if no command is to blame
    message: str


class About(Event, tag="about"):
    """A pattern apart from its cells. This comes before the first frame for which it differs."""

    name: str
    author: str
    comments: tuple[str, ...]  # lines
    rule: descriptions.Rule

    @classmethod
    def of(cls, pattern: Pattern) -> "About":
        name, comments = shown_name(pattern.name), shown_comments(pattern.comments)
        return cls(name, pattern.author, comments, descriptions.rule(pattern.rule))


class Plot(Event, tag="plot"):
    """The population plot has changed. The page keeps the start of each list, and appends."""

    kept_samples: int
    samples: list[tuple[Big, Big]]  # generation and population, in order; up to 512 in all
    kept_edits: int
    edits: list[Big]  # the generations at which there are edits
    kept_states: int = 0
    # Only under designed rules: a generation, and the population of each state from 1 on.
    states: tuple[tuple[Big, list[Big]], ...] = ()


class Busy(Event, tag="busy"):
    """Slow work is going on, such as compiling or a jump, until the next `idle`."""

    label: str
    generation: Big | None
    target: Big | None
    progress: float | None  # from 0 to 1, in an export


class Idle(Event, tag="idle"):
    """The slow work is over."""


class Twin(Event, tag="twin"):
    """The second board's rule. This comes before the first frame for which it differs."""

    rule: descriptions.Rule


class Full(Event, tag="full"):
    """There is no room for the board. The socket closes, and the page tries again."""

    message: str


class NewBase(Event, tag="base"):
    """Replay has grown slow: store this shortcut, and send it back with `restore`."""

    base: Base


class Search(Event):
    """How a search for a fate stands: `looking`, repeated with progress, then how it ended."""

    status: Literal["looking", "found", "empty", "failed"]
    start: Big  # the first generation
    limit: int  # how many generations may be run; on a line, a 25th of the horizon
    horizon: int  # the generations asked for, or the server's most if that is less
    searched: int | None = None  # how many have been run
    verdict: Verdict | None = None  # if found


class Fate(Search, tag="fate"):
    """The search for the fate of the board's start."""


class SelectionFate(Search, tag="selection"):
    """The search for the fate of the present cells in an area.

    During play it stays with the generation at which it was asked.
    """


class Objects(Event, tag="objects"):
    """The objects that are in view now."""

    objects: Places | None


class Envelope(Event, tag="envelope"):
    """The cells in view that have been alive since the start."""

    status: Literal["looking", "found", "failed"]
    trail: Trail | None = None  # if found


class Foreseen(Event, tag="foreseen"):
    """What would come of the watch's `foresee`. A `looking` withdraws the answer before it.

    A running board is sampled, unless it is too large and `waiting` for a pause.
    """

    id: int
    generation: Big  # at which the edit would be made
    status: Literal["looking", "found", "empty", "waiting", "failed"]
    searched: int = 0  # while looking: the generations run so far
    prospect: Prospect | None = None  # if found
    picture: Afterimage | None = None
    problem: str | None = None  # if the edit would be refused


class Lanes(Event, tag="lanes"):
    """The lanes of ships, while the watch has a `foresee`."""

    shape: int
    generation: Big
    board: list[Lane]
    carried: list[Lane]  # the floating cells' own, counted from the edit's position


class FoundPlaces(Event, tag="places"):
    """The distinct outcomes near the watch's `find_place` so far. None is sought during play."""

    id: int
    generation: Big
    status: Literal["looking", "found", "failed"]
    places: list[FoundPlace]
    tried: int  # of `total` edits; fewer at the end if time ran out
    total: int
    problem: str | None = None


AnyEvent = (
    Done | Error | About | Plot | Busy | Idle | Twin | Full | NewBase
    | Fate | SelectionFate | Objects | Envelope | Foreseen | Lanes | FoundPlaces
)  # fmt: skip


def encode(event: Event, language: str = ENGLISH) -> str:
    """Return the text message for an event."""
    return encoder_for(language).encode(event).decode()
