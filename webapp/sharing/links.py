"""Boards as links, and links as boards. docs/links.md has the format, which must always open."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote, urlencode

from engine import formats, scripts
from engine.errors import PetriError
from engine.formats import Reading, rle
from engine.jobs import Job, finish
from engine.library.collection import Collection
from engine.numbers import parse_generations
from engine.pattern import Pattern
from engine.rules import RuleFiles, parse_rule
from engine.sentences import tr
from webapp.capacity.blocking import off_thread
from webapp.protocol.challenges import Challenge
from webapp.protocol.comparison import Comparison, Difference
from webapp.protocol.fields import DECIMAL, MAX_SPEED, MIN_SPEED, Speed
from webapp.sharing import soup_links
from webapp.sharing.challenge_links import (
    challenge_in,
    challenge_parameters,
    posed_on,
    with_exercise,
)
from webapp.sharing.link_store import LinkStore
from webapp.translated_library import find_in_any_language

MAX_QUERY_LENGTH = 1950
USUAL_WINDOW = (1440, 860)  # in CSS pixels: what the sharer saw, if a link has no `w` and `h`
# No body of more cells than this can fit, short of solid blocks, so it is not worth writing one.
_MOST_CELLS_TO_TRY = 100_000
# A challenge is played on one board, which waits at its start.
_NOT_WITH_A_GOAL = ("gen", "play", "compare")


class LinkError(PetriError):
    """A link's parameters make no sense."""


@dataclass(frozen=True)
class Opening:
    """How a link's board opens. None leaves the choice to the page."""

    generation: int | None = None
    x: str | None = None
    y: str | None = None
    zoom: str | None = None
    speed: Speed | None = None
    play: bool = False
    compare: Comparison | None = None
    w: str | None = None  # the cells that the sharer had in view, across and down
    h: str | None = None
    challenge: Challenge | None = None


def path_for(start: Pattern, store: LinkStore, opening: Opening | None = None) -> str:
    """Return a board's link relative to the site's root, storing the board if it is large."""
    return finish(making_path(start, store, opening or Opening()))


def making_path(start: Pattern, store: LinkStore, opening: Opening) -> Job[str]:
    """Do what `path_for` does, as a job that lets others run while it waits for the database."""
    if query := query_for(start, opening):
        return query
    parameters = {"rle": formats.compact(start)} | opening_parameters(opening, start)
    link_id = yield from off_thread(store.put, parameters)
    return f"s/{link_id}"


def query_for(start: Pattern, opening: Opening) -> str | None:
    """Return a link that holds the whole board, from its "?" on, or None if it would not fit."""
    if opening.challenge and opening.challenge.id:
        return f"?{_encoded(challenge_parameters(opening.challenge))}"
    is_small = start.cells.population <= _MOST_CELLS_TO_TRY and formats.suits_rle(start.cells)
    # A rule file's text travels inside a stored pattern.
    if not is_small or start.rule.source:
        return None
    query = _encoded(_pattern_parameters(start) | opening_parameters(opening, start))
    return f"?{query}" if len(query) <= MAX_QUERY_LENGTH else None


def _encoded(parameters: Mapping[str, str]) -> str:
    return urlencode(parameters, safe="$!,/:", quote_via=quote)


def _pattern_parameters(start: Pattern) -> dict[str, str]:
    if soup := soup_links.parameters_of(start):
        return soup
    box = start.cells.bounds
    parameters = {
        "rle": rle.write_body(start.cells),
        "rule": str(start.rule),
        "at": f"{box.left},{box.top}" if box else "",
        "from": str(start.generation or ""),
        "name": start.name,
        "author": start.author,
        "comment": "\n".join(start.comments),
    }
    return {name: value for name, value in parameters.items() if value}


def opening_parameters(opening: Opening, start: Pattern) -> dict[str, str]:
    """Return those of a link's parameters that say how it opens."""
    speed = opening.speed
    parameters = {
        "gen": None if opening.generation in (None, start.generation) else str(opening.generation),
        "x": opening.x,
        "y": opening.y,
        "zoom": opening.zoom,
        "w": opening.w,
        "h": opening.h,
        "speed": speed if speed is None or speed == "max" else f"{speed:.15g}",
        "play": "1" if opening.play else None,
    }
    if compare := opening.compare:
        split = compare.split if int(compare.split) > start.generation else None
        parameters |= {"compare": compare.difference, "split": split, "twin": compare.twin}
    if opening.challenge:
        parameters |= challenge_parameters(opening.challenge)
    return {name: value for name, value in parameters.items() if value}


def open_link(
    parameters: Mapping[str, str],
    store: LinkStore,
    files: RuleFiles | None = None,
    collections: Sequence[Collection] = (),
) -> tuple[Reading | None, Opening]:
    """Return a link's start, if it has one, and how it opens."""
    given = {name: value for name, value in parameters.items() if value.strip()}
    if "s" in given:
        given = store.get(given["s"]) | given
    given = with_exercise(given)
    reading = _start(given, files, collections)
    if reading and reading.format == "library":
        given = _with_own_view(given, reading.pattern)
    if challenge := challenge_in(given):
        reading = reading or Reading(Pattern(), "link", ())
        start, challenge = posed_on(reading.pattern, challenge)
        reading = replace(reading, pattern=start)
        if challenge.goal:
            given = {name: value for name, value in given.items() if name not in _NOT_WITH_A_GOAL}
    first = reading.pattern.generation if reading else 0
    generation = _generation(given, "gen")
    if generation is not None and generation < first:
        raise LinkError(
            tr(
                "The link asks for generation {generation}, but its pattern starts from {first}.",
                generation=generation,
                first=first,
            )
        )
    return reading, Opening(
        first if reading and generation is None else generation,
        _decimal(given, "x"),
        _decimal(given, "y"),
        _positive(given, "zoom"),
        _speed(given),
        play=given.get("play", "").strip().lower() in ("1", "true"),
        compare=_comparison(given),
        w=_positive(given, "w"),
        h=_positive(given, "h"),
        challenge=challenge,
    )


def _with_own_view(given: dict[str, str], pattern: Pattern) -> dict[str, str]:
    """Add the speed and zoom that a showpiece's script asks for, unless the link has its own."""
    playback = scripts.playback_in(pattern.comments)
    is_aimed = given.keys() & {"w", "h", "gen", "goal"}
    own = {"speed": playback.speed, "zoom": None if is_aimed else playback.zoom}
    return {name: f"{value:g}" for name, value in own.items() if value} | given


def _comparison(given: Mapping[str, str]) -> Comparison | None:
    if "compare" not in given:
        return None
    try:
        Difference.parse(given["compare"])
        # Rewritten, since the page stores it and sends it back.
        twin = given.get("twin") and formats.compact(formats.read_linked(given["twin"]).pattern)
    except PetriError as error:
        raise LinkError(tr("The link's comparison is wrong. {error}", error=error)) from None
    split = str(_generation(given, "split") or 0)
    return Comparison(given["compare"].strip(), split, twin)


def _start(
    given: Mapping[str, str], files: RuleFiles | None, collections: Sequence[Collection]
) -> Reading | None:
    if len(starts := [name for name in ("rle", "pattern", "soup") if name in given]) > 1:
        raise LinkError(
            tr(
                "A link takes either {one} or {other}, and this one has both.",
                one=starts[0],
                other=starts[1],
            )
        )
    rule = parse_rule(given["rule"], files) if "rule" in given else None
    at = _position(given["at"]) if "at" in given else None
    if "rle" in given:
        reading = formats.read_linked(given["rle"], rule=rule, files=files, at=at)
    elif re.match(r"(?i)\s*x[spq][0-9]+_", given.get("pattern", "")):
        reading = formats.read(given["pattern"], rule=rule, at=at)[0]
    elif owners := [it for it in collections if given.get("pattern", "").startswith(it.prefix)]:
        reading = owners[0].read(given["pattern"], rule, at)
    elif "pattern" in given:
        reading = Reading(find_in_any_language(given["pattern"]).pattern(rule, at), "library", ())
    elif "soup" in given:
        reading = Reading(soup_links.soup_in(given, rule, at), "link", ())
    elif rule:
        reading = Reading(Pattern(rule=rule), "link", ())
    else:
        return None
    pattern, first = reading.pattern, _generation(given, "from")
    if first is not None:
        pattern = replace(pattern, generation=first)
    pattern = pattern.credited(given.get("name"), given.get("author"), given.get("comment"))
    return replace(reading, pattern=pattern)


def _position(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([-+]?[0-9]{1,400})\s*,\s*([-+]?[0-9]{1,400})\s*", text)
    if not match:
        raise LinkError(
            tr("The link's at must be two whole numbers like 10,-5, not {text!r}.", text=text[:40])
        )
    return int(match[1]), int(match[2])


def _generation(given: Mapping[str, str], name: str) -> int | None:
    try:
        return parse_generations(given[name]) if name in given else None
    except PetriError as error:
        raise LinkError(tr("The link's {name} is wrong. {error}", name=name, error=error)) from None


def _decimal(given: Mapping[str, str], name: str) -> str | None:
    if name not in given:
        return None
    # A query reads "+" as a space.
    text = given[name].strip().replace(" ", "+")
    if not re.fullmatch(DECIMAL, text):
        raise LinkError(
            tr(
                "The link's {name} must be a number, not {text!r}.",
                name=name,
                text=given[name][:40],
            )
        )
    return text


def _positive(given: Mapping[str, str], name: str) -> str | None:
    text = _decimal(given, name)
    if text and (text.startswith("-") or not re.match(r"[^eE]*[1-9]", text)):
        raise LinkError(
            tr("The link's {name} must be above 0, and {text} is not.", name=name, text=text[:40])
        )
    return text


def _speed(given: Mapping[str, str]) -> Speed | None:
    if given.get("speed", "").strip().lower() == "max":
        return "max"
    text = _decimal(given, "speed")
    if text is None:
        return None
    if float(text) <= 0:
        raise LinkError(tr("The link's speed must be above 0, and {text} is not.", text=text[:40]))
    return "max" if float(text) > MAX_SPEED else max(MIN_SPEED, float(text))
