"""The JSON bodies and answers of the routes under `/api`."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine import formats, scripts
from engine.credits import shown_comment, shown_name
from engine.kinds.kind import Capability
from engine.quadtree import Turn
from engine.sentences import tr
from webapp.protocol import descriptions
from webapp.protocol.challenges import Challenge
from webapp.protocol.comparison import Comparison
from webapp.protocol.fields import Big, Bounds, Count, Speed, edges
from webapp.protocol.scripts import BoardLabel, Playback

MAX_KNOWN_FINDS = 200
_MOST_COMMENT_LETTERS = 2000


class Failure(Struct):
    """The answer that goes with any 4xx or 5xx status."""

    error: str


class LinkOpening(Struct, omit_defaults=True, kw_only=True):
    """How a link's board opens. What the link leaves out is null."""

    generation: Big | None
    x: str | None  # this and the next two are decimal text
    y: str | None
    zoom: str | None
    speed: Speed | None
    play: bool
    compare: Comparison | None = None
    w: str | None = None  # this and the next are decimal text
    h: str | None = None
    challenge: Challenge | None = None


class Swapped(Struct):
    """What a reading would have with its live and dead cells exchanged."""

    text: str
    population: Big
    bounds: Bounds
    warnings: tuple[str, ...]

    @classmethod
    def of(cls, reading: formats.Reading) -> "Swapped":
        pattern = reading.swapped()
        population, bounds = str(pattern.cells.population), edges(pattern.cells.bounds)
        return cls(
            formats.compact(pattern), population, bounds, (tr("Alive and dead are swapped."),)
        )


class Reading(Struct, omit_defaults=True):
    """A pattern that has been read. A rule file alone is an empty one of the format `rule file`."""

    text: str  # suits a `load` edit
    name: str
    author: str
    has_comments: bool
    member: str  # its file's name inside a zip
    rule: str
    notation: str
    kind: str
    capabilities: list[Capability]
    rule_source: str | None
    states: int
    grid: descriptions.Grid | None
    lattice: descriptions.Lattice
    format: str
    generation: Big
    population: Big
    bounds: Bounds
    warnings: tuple[str, ...]
    link: LinkOpening | None = None  # if the text that `/api/read` was given is a link
    comment: str = ""  # the beginning of its comments, without scripts
    playback: Playback | None = None  # if it has a script that says how to open it
    swapped: Swapped | None = None  # if it was a guess which of its cells are alive

    @classmethod
    def of(cls, reading: formats.Reading, link: LinkOpening | None = None) -> "Reading":
        pattern = reading.pattern
        rule, prose = descriptions.rule(pattern.rule), scripts.prose_in(pattern.comments)
        return cls(
            text=formats.compact(pattern),
            name=shown_name(pattern.name),
            author=pattern.author,
            has_comments=any(prose),
            member=reading.member,
            rule=rule.text,
            notation=rule.notation,
            kind=rule.kind,
            capabilities=rule.capabilities,
            rule_source=rule.source,
            states=rule.states,
            grid=rule.grid,
            lattice=rule.lattice,
            format=reading.format,
            generation=str(pattern.generation),
            population=str(pattern.cells.population),
            bounds=edges(pattern.cells.bounds),
            warnings=reading.warnings,
            link=link,
            comment=shown_comment("\n".join(prose)[:_MOST_COMMENT_LETTERS]),
            playback=Playback.of(reading),
            swapped=Swapped.of(reading) if reading.is_guess else None,
        )


class ScriptRequest(Struct):
    """The body of `POST /api/script`."""

    text: str  # comments


class Script(Struct):
    """The answer of `POST /api/script`: what a script shows on the board."""

    labels: list[BoardLabel]
    colours: list[tuple[int, str]]  # a state and its `#rrggbb`


class Readings(Struct):
    """The answer of `POST /api/read?name=FILE`.

    The body is a file's bytes, or a multipart form with the file `file` and any number of rule
    files `rule`.
    """

    patterns: list[Reading]


class Link(LinkOpening, kw_only=True):
    """The answer of `GET /api/link` with a link's query or `s=<id>`, and of `/api/worlds/<id>`."""

    pattern: Reading | None


class QrRequest(Struct):
    """The body of `POST /api/qr`."""

    text: str


class QrCode(Struct):
    """The answer of `POST /api/qr`: a string of 0s and 1s for each row, with no border."""

    rows: list[str]


class GhostRequest(Struct):
    """The body of `POST /api/ghost`, which reshapes a pattern that floats over the board."""

    text: str
    turn: Turn = "none"
    advance_under: str | None = None  # a rule to run one generation of
    backwards: bool = False  # whether to go to the phase before, under that rule, instead
    shown_under: str | None = None  # the rule whose states the picture is to have
    rule_source: str | None = None  # the text of those rules' file


class GhostPicture(Struct):
    """A view of a whole ghost."""

    width: int
    height: int
    scale: int
    pixels: bytes  # 8 bits each


class Reshaped(Struct):
    """The answer of `POST /api/ghost`: the new pattern, its size and its top left."""

    text: str
    generation: Big
    population: Big
    width: Big
    height: Big
    left: Big
    top: Big
    dx: Big  # how far its top left has moved
    dy: Big
    picture: GhostPicture


class RuleRequest(Struct):
    """The body of `POST /api/rule`."""

    text: str
    sources: tuple[str, ...] = ()  # the texts of rule files


class CheckedRule(Struct):
    """The answer of `POST /api/rule` for a sound rule."""

    rule: descriptions.Rule
    problem: None


class RuleProblem(Struct):
    """The answer of `POST /api/rule` for any other text. Its status is 200 too."""

    rule: None
    problem: str


class RulePreset(Struct):
    """A well-known rule to offer."""

    name: str
    text: str
    description: str


class RuleCatalogue(Struct):
    """The answer of `GET /api/rules`."""

    presets: list[RulePreset]
    names: list[str]  # all that are well known
    files: list[str]  # the names in the `--rules` folder


class CountRequest(Struct):
    """The body of `POST /api/count`."""

    text: str  # a typed matrix, or a call of `life_counter`
    ticks: str = ""  # to use if the text gives none


class Counted(Struct):
    """The answer of `POST /api/count` for a sound matrix."""

    populations: list[int]  # from tick 0
    text: str  # the pattern file
    problem: None


class CountProblem(Struct):
    """The answer of `POST /api/count` for any other text. Its status is 200 too."""

    problem: str


class ExportFormat(Struct):
    """A kind of file. A `pattern` goes to the command `write`, and the others to `export`."""

    name: str
    suffix: str
    kind: Literal["pattern", "picture", "animation"]
    lattice: str | None  # the only one that it holds, if any
    is_rule: bool = False  # whether it holds a rule file and no cells


class ExportFormats(Struct):
    """The answer of `GET /api/exports`."""

    formats: list[ExportFormat]
    max_frames: int


class DrawingFile(Struct):
    """A saved board as the text of a `.petri` file, with its title or its file's name."""

    name: str
    text: str


class DrawingFiles(Struct):
    """The body of `POST /api/zip`, which may be gzipped, and the answer of `POST /api/unzip`."""

    files: list[DrawingFile]


class WorldPreset(Struct):
    """A preset. `GET /api/worlds/<id>` opens it, and `<id>.png[?moving]` is its picture."""

    id: str
    name: str
    line: str


class WorldGroup(Struct):
    """Presets under a heading."""

    title: str
    has_editor: bool
    presets: list[WorldPreset]


class Worlds(Struct):
    """The answer of `GET /api/worlds`."""

    groups: list[WorldGroup]


class DiscoverRequest(Struct):
    """The body of `POST /api/discover`, which searches for a moment from the soup `first` on."""

    rule: str
    source: str | None  # the text of the rule's file
    symmetry: str
    root: Annotated[str, Meta(max_length=200)]
    first: Count
    known: Annotated[list[str], Meta(max_length=MAX_KNOWN_FINDS)]  # codes not to describe again


class FindDescription(Struct):
    """What a code in a census stands for."""

    nature: Literal["still", "oscillator", "spaceship", "growth"]
    name: str
    sort: str
    cells: int
    picture: list[list[int]]  # rows of pixels; none for growth
    text: str | None  # as RLE, without the rule's file; null for growth


class Find(Struct):
    """How many of one object some soups left, and the first that did."""

    apgcode: str
    count: int
    soup: int
    about: FindDescription | None  # null if it is known


class LongLived(Struct):
    """A soup, and about how many generations it took to settle."""

    generations: int
    soup: int


class Discoveries(Struct):
    """The answer of `POST /api/discover`. If the server is busy it may be of no soups."""

    soups: int
    finds: list[Find]
    unresolved: list[int]
    longest: LongLived | None
    problem: str | None = None  # why the search cannot go on; the status is 200 all the same
    minutes_an_hour: int | None = None  # of searching that an address may have, if that is limited


class FlowCurves(Struct):
    """The answer of `GET /api/flow?rule=`: lists of density and flow."""

    measured: Sequence[tuple[float, float]]
    exact: Sequence[tuple[float, float]] | None  # null if unknown
    has_speeds: bool  # whether a car's state is its speed plus 1


class LibraryEntry(Struct):
    """A pattern in the library, which `/api/link?pattern=<id>` opens."""

    id: str
    name: str
    facts: str
    description: str
    # A `data:` address. `GET /api/library/<id>.png` has the same for a built-in pattern.
    picture: str | None
    moves: bool  # whether `<id>.png?moving` animates it
    has_cells: bool = True  # which a rule file lacks
    is_gollys: bool = False


class LibraryPage(Struct):
    """The answer of `GET /api/library?q=&group=&offset=&limit=`. All parameters are optional."""

    patterns: list[LibraryEntry]
    skipped: list[str]  # why files of this page were left out
    total: int
    next: int | None  # the next page's offset
    groups: list[tuple[str, str]]  # each filter's `group` and label
    problem: str  # why a folder of files is not listed whole
