"""The library's routes. A page of results carries its thumbnails, so it costs one request."""

from base64 import b64encode
from collections.abc import Mapping
from functools import cache, lru_cache

from flask import Blueprint, Response, request

from engine import library
from engine.credits import shown_comment, shown_name
from engine.errors import PetriError
from engine.jobs import Job, finish
from engine.library import Collection, Entry
from engine.library.collection import File
from engine.library_search import GROUPS, facts_of, is_gollys, search
from engine.pattern import Pattern
from engine.rules import LIFE, name_of
from engine.sentences import dotted, paragraph, tr, tr_plural
from webapp.protocol.api import LibraryEntry, LibraryPage
from webapp.routes import thumbnails
from webapp.routes.computing import compute
from webapp.routes.messages import answer
from webapp.routes.services import Services, services
from webapp.translated_library import search_translations

routes = Blueprint("library", __name__)

MOST_PREVIEWED_BYTES = 200_000  # a larger file is read only when it is opened
_LONGEST_QUERY = 200
_USUAL_LIMIT = 1000
_PACKED_TO_A = 20  # about how many times smaller a pattern gets in a zip or a .gz


@routes.get("/api/library")
def index() -> Response:
    return answer(compute(_page(request.args, services())))


@routes.get("/api/library/<name>.png")
def thumbnail(name: str) -> Response:
    return thumbnails.png_response(_picture(library.find(name), "moving" in request.args))


@cache
def _picture(entry: Entry, moving: bool) -> bytes:
    # The library's rules are few, and are not the visitor's choice.
    return compute(thumbnails.of_entry(entry, moving), limit_compiling=False)


def _page(parameters: Mapping[str, str], shared: Services) -> Job[LibraryPage]:
    group = GROUPS.get(parameters.get("group", "all"))
    if group is None:
        raise PetriError(f"The library's groups are {', '.join(GROUPS)}.")
    query = parameters.get("q", "")[:_LONGEST_QUERY]
    owners = {file: owner for owner in shared.collections for file in owner.files.values()}
    matches = list(filter(group.holds, search(query, owners) or search_translations(query)))
    start = min(_count(parameters, "offset", 0), len(matches))
    end = min(start + _count(parameters, "limit", _USUAL_LIMIT), len(matches))
    cards = []
    for item in matches[start:end]:
        yield None
        cards.append(
            _entry_card(item) if isinstance(item, Entry) else _file_card(item, owners[item])
        )
    absent = {"files": not shared.collection.place, "golly": not shared.golly.place}
    return LibraryPage(
        patterns=[card for card in cards if isinstance(card, LibraryEntry)],
        skipped=[card for card in cards if isinstance(card, str)],
        total=len(matches),
        next=end if end < len(matches) else None,
        groups=[(name, it.label) for name, it in GROUPS.items() if not absent.get(name)],
        problem=paragraph(*(owner.problem for owner in shared.collections)),
    )


def _count(parameters: Mapping[str, str], name: str, default: int) -> int:
    text = parameters.get(name, str(default))
    if not (text.isdecimal() and len(text) < 10):
        raise PetriError(f"The {name} must be a whole number, not {text[:40]!r}.")
    return int(text)


@cache
def _entry_card(entry: Entry) -> LibraryEntry:
    picture = _as_address(thumbnails.of_entry(entry, moving=False))
    # A few frames of a large machine would show nothing.
    moves = entry.kind != "still life" and not entry.script
    name, description = shown_name(entry.name), shown_comment(entry.description)
    return LibraryEntry(entry.id, name, facts_of(entry), description, picture, moves)


@lru_cache(maxsize=5000)
def _file_card(file: File, own: Collection) -> LibraryEntry | str:
    """Return its card, or why it has none."""
    is_packed = file.path.lower().endswith((".gz", ".zip"))
    facts: str = tr("A large file, {size:.1f} MB", size=file.size / 1e6)
    picture = None
    try:
        if file.is_rule:
            states = own.read(file.id).pattern.rule.states
            facts = tr("A rule file with {states} states", states=states)
        elif file.size * (_PACKED_TO_A if is_packed else 1) <= MOST_PREVIEWED_BYTES:
            pattern = own.read(file.id).pattern
            facts, picture = _facts_of_cells(pattern), _as_address(thumbnails.of_pattern(pattern))
        elif is_packed:
            facts = tr("A packed file, {size:,} kB", size=file.size // 1000)
    except PetriError as error:
        return tr("{file}: {error}", file=file.path, error=error)
    folder = file.folder
    if is_gollys(file):
        folder = f"Golly · {folder.removeprefix('Patterns/').replace('/', ' · ')}"
    return LibraryEntry(
        file.id,
        file.name,
        facts,
        folder,
        picture,
        moves=False,
        has_cells=not file.is_rule,
        is_gollys=is_gollys(file),
    )


def _facts_of_cells(pattern: Pattern) -> str:
    population = pattern.cells.population
    cells = (
        tr_plural("{n:,} cell", "{n:,} cells", population) if population < 10**15 else tr("Vast")
    )
    return (
        cells if pattern.rule == LIFE else dotted(name_of(pattern.rule) or str(pattern.rule), cells)
    )


def _as_address(drawing: Job[bytes]) -> str:
    return f"data:image/png;base64,{b64encode(finish(drawing)).decode()}"
