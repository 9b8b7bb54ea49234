"""Searching the library: by name, alias, kind, period, speed and rule."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import cast

from engine import library
from engine.analysis.fate import Fate, Kind
from engine.analysis.words import headline_of, speed_in_c, speed_of
from engine.library import Entry, golly
from engine.library.catalogue import key_of
from engine.library.collection import File
from engine.rules import name_of
from engine.sentences import dotted, tr

Item = Entry | File

_PERIOD = re.compile(r"\b(?:p|period[ -]?)(\d{1,9})\b")
_SPEED = re.compile(r"(?<!\S)(?:\((\d{1,9}), ?(\d{1,9})\)|(\d{0,9}))c/(\d{1,9})\b")
_LEAST_INSIDE_A_WORD = 4  # letters; fewer are found inside too many names
_LEAST_LIKENESS = 0.8  # of a misspelt word to a known one
_LONGEST_CORRECTED = 6  # words
_BEFORE_SHOWPIECES = 12  # of the best-known patterns

# What else people call a kind of pattern.
_SYNONYMS = {
    "still life": "still lives stable static",
    "oscillator": "oscillating periodic",
    "spaceship": "ships space ships moving",
    "gun": "infinite growth",
    "puffer": "puffer trains infinite growth",
    "grows": "growing infinite growth",
    "dies": "dying vanishes",
}


@dataclass(frozen=True)
class Group:
    """A filter that the page offers."""

    label: str
    holds: Callable[[Item], bool]


def _of_kind(kind: str) -> Callable[[Item], bool]:
    return lambda item: isinstance(item, Entry) and item.kind == kind


def _is_methuselah(item: Item) -> bool:
    """A few cells that take long to settle."""
    return isinstance(item, Entry) and item.population <= 20 and (item.settles_at or 0) >= 100


def is_gollys(item: Item) -> bool:
    return isinstance(item, File) and item.prefix == golly.PREFIX


GROUPS = {
    "all": Group(tr("All"), lambda item: True),
    "showpieces": Group(
        tr("Showpieces"), lambda item: isinstance(item, Entry) and bool(item.script)
    ),
    "files": Group(tr("My files"), lambda item: isinstance(item, File) and not is_gollys(item)),
    "still-lifes": Group(tr("Still lifes"), _of_kind("still life")),
    "oscillators": Group(tr("Oscillators"), _of_kind("oscillator")),
    "spaceships": Group(tr("Spaceships"), _of_kind("spaceship")),
    "guns": Group(tr("Guns"), _of_kind("gun")),
    "puffers": Group(tr("Puffers"), _of_kind("puffer")),
    "long-lived": Group(tr("Long-lived"), _is_methuselah),
    "other-rules": Group(
        tr("Other rules"), lambda item: isinstance(item, Entry) and bool(item.family)
    ),
    "golly": Group("Golly", is_gollys),
}


def facts_of(entry: Entry) -> str:
    """Return what the engine found, after the rule if that is not Life."""
    kind = cast(Kind, entry.kind)
    emits = dict.fromkeys(entry.sends, 1)  # the headline asks only whether there are ships
    fate = Fate(kind, False, entry.period, entry.dx, entry.dy, entry.settles_at, emits=emits)
    rule = (name_of(entry.own_rule) or entry.rule) if entry.family else ""
    return dotted(rule, "" if kind == "unknown" else headline_of(fate))


def search(text: str, files: Iterable[File]) -> list[Item]:
    """Return what has all the words of a query, the best first, or else of its likely spelling."""
    if not text.strip():
        return [*built_in(), *files]
    cards = [*_cards(), *map(_file_card, files)]
    query = _Query.parse(text)
    return query.matches(cards) or query.corrected().matches(cards)


@dataclass(frozen=True)
class _Card:
    """What something is found by. Each word follows a space, so that its start is a substring."""

    item: Item
    keys: frozenset[str]
    names: str
    words: str
    description: str

    @classmethod
    def of(
        cls, item: Item, names: list[str], more: str, code: str | None = None, description: str = ""
    ) -> "_Card":
        keys = frozenset(map(key_of, names))
        named = _spaced(" ".join([*names, *keys]))
        keys |= {key_of(code)} if code else set()
        return cls(item, keys, named, named + _spaced(more), _spaced(description))


@cache
def _cards() -> list[_Card]:
    return [
        _Card.of(each, [each.name, *each.aliases], _words_for(each), each.apgcode, each.description)
        for each in built_in()
    ]


@cache
def built_in() -> list[Entry]:
    named = library.entries()
    return [*named[:_BEFORE_SHOWPIECES], *library.showpieces(), *named[_BEFORE_SHOWPIECES:]]


@lru_cache(maxsize=5000)
def _file_card(file: File) -> _Card:
    return _Card.of(file, [file.name], f"golly {file.path}" if is_gollys(file) else file.path)


@cache
def _known_words() -> list[str]:
    return sorted({word for card in _cards() for word in card.words.split() if word.isalpha()})


def _words_for(entry: Entry) -> str:
    words = [f"{entry.kind}s", _SYNONYMS.get(entry.kind, "")]
    for name in filter(None, map(library.name_for, entry.sends)):
        words += [f"{name}s", *(alias for alias in library.find(name).aliases if alias.isupper())]
    if entry.kind == "puffer" and entry.sends:
        words.append("rakes")
    if sorted([abs(entry.dx), abs(entry.dy)]) == [1, 2]:
        words.append("knightships")
    if entry.family:
        words += [entry.family, entry.rule, name_of(entry.own_rule.on(None)) or ""]
    if entry.script:
        words.append("showpieces gallery")
    if _is_methuselah(entry):
        words.append("methuselahs long-lived")
    if entry.period:
        words.append(f"p{entry.period}")
    if entry.period and (entry.dx or entry.dy):
        speed, _, direction = speed_of(entry.period, entry.dx, entry.dy).partition(" ")
        words += [key_of(speed), direction or "oblique"]
    return " ".join(words)


def _spaced(text: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub("['\u2019]", "", text.casefold()))
    return f" {' '.join(words)} "


@dataclass(frozen=True)
class _Query:
    key: str
    parts: list[str]

    @classmethod
    def parse(cls, text: str) -> "_Query":
        rest = " ".join(text.casefold().split())
        # Periods and speeds must match whole: p3 is not p30.
        whole = [_speed_key(*found) for found in _SPEED.findall(rest)]
        rest = _SPEED.sub(" ", rest)
        whole += [f"p{int(period)}" for period in _PERIOD.findall(rest)]
        starts = _spaced(_PERIOD.sub(" ", rest)).split()
        return cls(key_of(text), [f" {w} " for w in whole] + [f" {w}" for w in starts])

    def corrected(self) -> "_Query":
        """Return it with each word that no card has replaced by the nearest that one does."""

        def nearest(part: str) -> str:
            if part.endswith(" ") or any(part in card.words for card in _cards()):
                return part
            found = get_close_matches(part.strip(), _known_words(), 1, _LEAST_LIKENESS)
            return f" {found[0]}" if found else part

        if len(self.parts) > _LONGEST_CORRECTED:
            return self
        parts = list(map(nearest, self.parts))
        return _Query(key_of("".join(parts)), parts)

    def matches(self, cards: list[_Card]) -> list[Item]:
        ranked = [(rank, card.item) for card in cards if (rank := self._rank(card))]
        # Unless they are asked for by name, Golly's files come last, as their cards take reading.
        ranked.sort(key=lambda pair: (pair[0] > 1 and is_gollys(pair[1]), pair[0]))
        return [item for _, item in ranked]

    def _rank(self, card: _Card) -> int | None:
        if self.key in card.keys:
            return 1
        if not self.parts:
            return None
        if not all(part in card.words for part in self.parts):
            return 4 if all(_is_mentioned(part, card) for part in self.parts) else None
        if f" {self.key}s " in card.words:  # it is one of what was asked for, such as a rake
            return 2
        # "p3" asks for a period, and a name that happens to hold it is no better an answer.
        return 2 if all(part in card.names and part[-1] != " " for part in self.parts) else 3


def _is_mentioned(part: str, card: _Card) -> bool:
    """Say whether a card has a word anywhere: also inside a name, or in its description."""
    word = part.strip()
    is_long = len(word) >= _LEAST_INSIDE_A_WORD and word.isalpha()
    return part in card.words or (is_long and (word in card.names or part in card.description))


def _speed_key(dx: str, dy: str, cells: str, period: str) -> str:
    """Spell a speed as the cards do, so that 2c/4 is c/2."""
    generations, across, down = int(period), int(dx or cells or 1), int(dy or 0)
    if not (generations and (across or down)):
        return "no speed"
    return key_of(speed_in_c(generations, across, down))
