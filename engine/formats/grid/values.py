"""The values that a grid's cells take, and which of the two is alive."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.sentences import all_of, in_english, tr, tr_context

Row = Sequence[str]  # a string, if every cell is one character. A blank cell is "" or " "

BLANKS = ("", " ")
BRACKETS = "\ue000"  # a private character, which stands for a cell that is drawn as []
# Of two values, the later one in these lists is alive.
_DOTS = [*".·・∙‧_-–—~,'`=▫◦░□◻◽☐"]  # noqa: RUF001
_NOES = [*"0bFfNnDd○◯", "-1", "false", "dead", "off", "no", "none", "null", "nil", "empty"]
_YESES = [*"TtYyAaLl12", "255", "true", "alive", "live", "on", "yes"]
_INKS = [*"⬜⚪oO+•*@xX#✓✔▒▓▪◼◾●■█⚫⬛"]
_BLACK_EMOJI = [*"⬛⚫◼◾"]
_WEIGHTS = {value: weight for weight, value in enumerate([*_DOTS, *_NOES, *_INKS, *_YESES])}
_CONVENTIONS = [{"0", "1"}, {"false", "true"}, {"dead", "alive"}, {".", "O", "o", "*"}]

WORDS = {value for value in _WEIGHTS if len(value) > 1}
_QUALIFIER = re.compile(r"^\w+(?:\.|::)(?=[A-Za-z]+$)")  # as in Cell.DEAD


class Table(NamedTuple):
    """Rows of values, the lines that they stand on, and what was assumed in finding them."""

    rows: list[Row]
    numbers: Sequence[int]  # of each row's line, from 1
    span: tuple[int, int]  # the first and the last line, with any labels and size
    notes: tuple[str, ...] = ()
    is_picture: bool = False  # if so, a row may stop at its last live cell


def value_of(field: str) -> str:
    """A field without quotes, and in lower case if it is a word."""
    field = field.strip(" \t\"'")
    word = _QUALIFIER.sub("", field).lower()
    return word if word in WORDS else field


def values_of(fields: list[str]) -> Row:
    """The values of a row's fields."""
    joined = "".join(fields)
    if len(joined) == len(fields) and all(fields) and not re.search("[\"'\t]", joined):
        return joined
    known = {field: value_of(field) for field in set(fields)}
    return [known[field] for field in fields]


def is_value(value: str) -> bool:
    return len(value) < 2 or value in WORDS


def is_usual(value: str) -> bool:
    """Whether people commonly write cells with it."""
    return value in _WEIGHTS or (len(value) == 1 and value >= "\u2580" and not value.isalpha())


def is_ink(value: str) -> bool:
    """Whether it would be taken for alive with no other value beside it."""
    return value not in _DOTS and value not in _NOES


def tally(rows: Iterable[Row]) -> Counter[str]:
    """How often each value occurs, blanks aside."""
    counts: Counter[str] = Counter()
    for row in rows:
        if isinstance(row, str) and len(signs := set(row)) < 9:  # far faster for a long row
            counts.update({sign: row.count(sign) for sign in sorted(signs, key=row.index)})
        else:
            counts.update(row)
    for blank in BLANKS:
        del counts[blank]
    return counts


class Marks(NamedTuple):
    """The ways in which a grid writes its dead and its live cells, blanks aside."""

    dead: frozenset[str]
    alive: frozenset[str]

    @classmethod
    def among(cls, counts: Counter[str], has_blanks: bool = False) -> "Marks":
        """Choose the two commonest values, and decide which is alive."""
        spellings = _spellings(counts, has_blanks)
        totals = Counter({key: sum(map(counts.__getitem__, s)) for key, s in spellings.items()})
        ranked = sorted(filter(is_value, totals), key=lambda key: (-totals[key], not is_usual(key)))
        pair = sorted(ranked[:2], key=_weight)
        if len(pair) < 2:
            only = frozenset(spellings[pair[0]] if pair else ())
            is_alive = pair and (is_ink(pair[0]) or (has_blanks and pair[0] == "0"))
            return cls(frozenset(), only) if is_alive else cls(only, frozenset())
        light, heavy = pair
        if heavy in _BLACK_EMOJI and _is_coloured(light):
            light, heavy = heavy, light
        # Either of X and O may be the background, which is then much the commoner.
        if is_ink(light) and totals[heavy] > 2 * totals[light]:
            light, heavy = heavy, light
        return cls(frozenset(spellings[light]), frozenset(spellings[heavy]))

    @property
    def all(self) -> frozenset[str]:
        return self.dead | self.alive

    @property
    def are_conventional(self) -> bool:
        """Whether there is no doubt which is alive."""
        return any(self.all <= usual for usual in _CONVENTIONS) and self.alive != {"0"}

    def strangers(self, row: Row) -> set[str]:
        """The values of a row that are neither dead nor alive."""
        return set(row).difference(self.dead, self.alive, BLANKS)

    @property
    def assumption(self) -> str:
        """A sentence that says which were taken for which."""
        alive = quoted({"[]" if value == BRACKETS else value for value in self.alive})
        return tr(
            "Petri read {alive} as alive and {dead} as dead.",
            alive=alive or tr_context("no marks", "nothing"),
            dead=quoted(self.dead) or tr_context("no marks", "blanks"),
        )


def quoted(values: Iterable[str]) -> str:
    """List some values for a sentence."""
    listed = [repr(value) for value in sorted(values)]
    return in_english(" and ".join(listed), all_of(listed))


def _is_coloured(value: str) -> bool:
    """Whether it is an emoji other than the black and white ones."""
    return value not in _WEIGHTS and value >= "\u2600" and unicodedata.category(value) == "So"


def _weight(value: str) -> float:
    return _WEIGHTS.get(value, _WEIGHTS["o"] - 0.5)


def _spellings(counts: Counter[str], has_blanks: bool) -> dict[str, list[str]]:
    """Group values that mean the same: x and X, or plaintext's O, o and *."""
    if "." in counts and counts.keys() <= set(".Oo*") and len(counts) > 2:
        return {".": ["."], "O": [value for value in counts if value != "."]}
    if len(counts) == 2 and not has_blanks:
        return {value: [value] for value in counts}
    groups: dict[str, list[str]] = {}
    for value in counts:
        groups.setdefault(value.lower(), []).append(value)
    return {spellings[0]: spellings for spellings in groups.values()}
