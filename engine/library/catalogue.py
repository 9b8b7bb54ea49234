"""The patterns that come with Petri. tools/build_library.py and build_showpieces.py write them.

Links refer to them by id, so an id is never removed or given other cells.
"""

import re
from dataclasses import replace
from functools import cache
from importlib.resources import files

import msgspec

from engine import formats, scripts
from engine.credits import shown_name
from engine.errors import PatternError
from engine.pattern import Pattern
from engine.rules import LIFE, Rule, RuleFiles, parse_rule
from engine.sentences import tr
from engine.view import Box

CREDIT = "From the Life Lexicon by Stephen Silver, Dave Greene and David Bell, CC BY-SA 3.0."
CREDIT_FOR_PARTS = CREDIT.replace("From", "Built of parts from")
_LIFE = str(LIFE)


class Entry(msgspec.Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A pattern of the library, with the fields of the fate that the engine found for it."""

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    description: str = ""
    kind: str = "unknown"
    period: int | None = None
    dx: int = 0
    dy: int = 0
    settles_at: int | None = None
    population: int = 0  # at the start
    apgcode: str | None = None
    sends: tuple[str, ...] = ()  # the apgcodes of the ships that a gun or a puffer keeps making
    rule: str = _LIFE
    rule_source: str | None = None  # the text of the rule's file, if it needs one
    family: str = ""  # of a rule other than Life
    in_lexicon: bool = True
    at: tuple[int, int] = (0, 0)
    script: tuple[str, ...] = ()  # a showpiece's labels, counted from `at`
    pictured_at: int = 0  # the generation on its card
    pictured_area: Box | None = None  # the part on its card, if not all
    rle: str

    @property
    def own_rule(self) -> Rule:
        return parse_rule(self.rule, RuleFiles().including(self.rule_source))

    def pattern(self, rule: Rule | None = None, at: tuple[int, int] | None = None) -> Pattern:
        """Return its cells, under its own rule unless another is given."""
        at = at or self.at
        reading = formats.read(self.rle, rule=rule or self.own_rule, at=at)[0]
        credit = CREDIT_FOR_PARTS if self.script else CREDIT
        script = scripts.moved(self.script, *at)
        comments = (self.description, credit if self.in_lexicon else "", *script)
        return replace(reading.pattern, name=self.name, comments=tuple(filter(None, comments)))


@cache
def entries() -> tuple[Entry, ...]:
    """Return the named patterns, the best known first."""
    return _read("patterns.json")


@cache
def showpieces() -> tuple[Entry, ...]:
    """Return the labelled machines and galleries that Petri's own scripts have built."""
    return _read("showpieces.json")


def _read(name: str) -> tuple[Entry, ...]:
    data = files(__package__).joinpath(name).read_bytes()
    return msgspec.json.decode(data, type=tuple[Entry, ...])


def find(name: str) -> Entry:
    """Return the entry with an id, a name or an alias."""
    if entry := _by_key().get(key_of(name)):
        return entry
    raise PatternError(tr("The library has no pattern called {name!r}.", name=name[:60]))


def name_for(apgcode: str) -> str | None:
    """Return the name of the Life object with a canonical apgcode."""
    return _names_by_code().get(apgcode)


def key_of(name: str) -> str:
    """Leave out what people spell in different ways: case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name.casefold())


@cache
def _by_key() -> dict[str, Entry]:
    every = (*entries(), *showpieces())
    aliases = {key_of(alias): entry for entry in reversed(every) for alias in entry.aliases}
    return aliases | {key_of(name): entry for entry in every for name in (entry.name, entry.id)}


@cache
def _names_by_code() -> dict[str, str]:
    in_life = (each for each in entries() if each.rule == _LIFE)
    return {each.apgcode: shown_name(each.name) for each in in_life if each.apgcode}
