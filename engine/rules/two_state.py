"""Rules in which a cell is dead or alive and sees its nearest neighbours: B/S, MAP and Wolfram."""

import base64
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.errors import RuleError
from engine.rules.lattices import HEXAGONAL, SQUARE, Lattice
from engine.rules.layers import Layer
from engine.rules.neighbourhoods import BITS, CENTRE, NEIGHBOURS, hensel_letters
from engine.rules.rule import Rule, Toggles
from engine.rules.trees import Tree, TreeRule, grow_tree
from engine.sentences import tr

_COUNTS = r"(?:\d-?[acegijkmnopqrtwyz]*)*+"
_BIRTHS, _SURVIVALS = f"(?P<births>{_COUNTS})", f"(?P<survivals>{_COUNTS})"
# Golly's spellings. Where no letter says otherwise, survival comes before birth.
_SPELLINGS = (
    rf"b{_BIRTHS}(?:[/_]?s|[/_]|$){_SURVIVALS}",
    rf"s?{_SURVIVALS}(?:[/_]?b|[/_]){_BIRTHS}",
    rf"s{_SURVIVALS}(?P<births>)",
    rf"{_BIRTHS}[/_]s{_SURVIVALS}",
)
# The cells that index a MAP, from the highest bit down, by its number of characters.
MAP_CELLS = {86: "NW N NE W C E SW S SE", 22: "S SE W C E NW N", 6: "N W C E S"}
_ALL_ALIVE = 511
_EVERY_OUTCOME = (1 << 512) - 1


class Counts(NamedTuple):
    """The numbers of live cells, among some neighbours, at which a cell is born or survives."""

    neighbours: int
    births: frozenset[int]
    survivals: frozenset[int]


@dataclass(frozen=True)
class TwoState(TreeRule, Rule):
    """A next state for each neighbourhood: bit i of `table` is that of neighbourhood i."""

    table: int
    text: str

    @property
    def notation(self) -> str:
        return self.text

    @property
    def toggles(self) -> Toggles | None:
        if self.counts is None:
            return None
        births, survivals = re.findall(r"[BS](\d*)", self.text)
        template = re.sub(r"B\d*/S\d*", "B{births}/S{survivals}", self.text)
        return Toggles(births, survivals, self.counts.neighbours.bit_count(), template)

    @property
    def whole_table(self) -> str | None:
        return f"{self.table:0512b}"[::-1] if self.lattice == SQUARE else None

    @property
    def has_b0(self) -> bool:
        """Whether empty space comes alive."""
        return bool(self.table & 1)

    @property
    def counts(self) -> Counts | None:
        """The rule as counts, if it is written with nothing else."""
        match = re.fullmatch(r"B(\d*)/S(\d*)([HV]?)", self.text)
        if not match:
            return None
        births, survivals = (frozenset(map(int, match[half])) for half in (1, 2))
        return Counts(NEIGHBOURS[match[3]], births, survivals)

    @cached_property
    def stored_tables(self) -> tuple[int, ...]:
        """The tables that the stored cells follow, in turn from generation 0.

        As in Golly, a generation whose background is alive is stored inverted.
        """
        if not self.has_b0:
            return (self.table,)
        from_inverted = int(f"{self.table:0512b}"[::-1], 2)
        if self.table >> _ALL_ALIVE:
            return (_EVERY_OUTCOME ^ from_inverted,)
        return _EVERY_OUTCOME ^ self.table, from_inverted

    @property
    def suffix(self) -> str:
        """The letter of its neighbourhood, written or not: H, V, or none for all eight."""
        if self.text.startswith("MAP"):
            return {22: "H", 6: "V"}.get(len(self.text) - len("MAP"), "")
        return re.sub("[^HV]", "", self.text)

    @property
    def neighbours(self) -> int:
        """The cells of its neighbourhood."""
        return NEIGHBOURS[self.suffix]

    @property
    def lattice(self) -> Lattice:
        return HEXAGONAL if self.suffix == "H" else SQUARE

    @property
    def cycle(self) -> int:
        return len(self.stored_tables)

    @property
    def caveat(self) -> str | None:
        if not self.has_b0:
            return None
        return b0_caveat(self.cycle)

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        return tuple(Layer(table) for table in self.stored_tables)

    @cached_property
    def trees(self) -> tuple[Tree, ...]:
        return tuple(table_tree(table) for table in self.stored_tables)


def b0_caveat(cycle: int) -> str:
    """Return the sentence for a rule that is stored inverted, always or every other generation."""
    if cycle == 1:
        return tr(
            "With B0 all of empty space comes alive. To keep the background still, every "
            "generation is shown with dead and alive swapped, as in Golly."
        )
    return tr(
        "With B0 all of empty space comes alive. To keep the background still, odd generations "
        "are shown with dead and alive swapped, as in Golly."
    )


def table_tree(table: int) -> Tree:
    """Return the decision tree of a two-state table."""
    return grow_tree(
        2,
        0,
        lambda cells, place, state: cells | state << BITS[place],
        lambda cells, centre: table >> (cells | centre * CENTRE) & 1,
    )


def parse(text: str) -> TwoState | None:
    """Read a rule; return None if the text is not of this family."""
    return parse_map(text) or _parse_wolfram(text) or parse_counts(text)


@lru_cache(maxsize=64)  # as every stamp names its rule
def parse_counts(text: str) -> TwoState | None:
    """Read birth and survival counts, which may have Hensel's letters or a suffix H or V."""
    suffix = text[-1:].upper() if text[-1:] in tuple("hHvV") else ""
    counts = text[: len(text) - len(suffix)].lower()
    match = next(filter(None, (re.fullmatch(form, counts, re.ASCII) for form in _SPELLINGS)), None)
    if match is None:
        return None
    births, survivals = (_chosen(match[half], suffix) for half in ("births", "survivals"))
    neighbours = NEIGHBOURS[suffix]
    table = sum(
        (cells & neighbours in (survivals if cells & CENTRE else births)) << cells
        for cells in range(512)
    )
    return TwoState(table, f"B{_spelled(births, suffix)}/S{_spelled(survivals, suffix)}{suffix}")


def plain_notation(table: int) -> str | None:
    """Return the shortest birth and survival counts on squares that make a table, if any do."""
    alive = [cells for cells in range(512) if table >> cells & 1]
    found = []
    for suffix in ("", "V"):
        births, survivals = (
            _spelled({c & NEIGHBOURS[suffix] for c in alive if c & CENTRE == centre}, suffix)
            for centre in (0, CENTRE)
        )
        # Counts that no letter covers are spelled as if they were whole, so the table differs.
        rule = parse_counts(f"B{births}/S{survivals}{suffix}")
        if rule and rule.table == table:
            found.append(rule.text)
    return min(found, key=len, default=None)


def _with_count(count: int, suffix: str) -> set[int]:
    neighbours = NEIGHBOURS[suffix]
    return {cells for cells in range(512) if cells.bit_count() == count and not cells & ~neighbours}


def _chosen(counts: str, suffix: str) -> set[int]:
    """Return the sets of live neighbours that half of a rule lists."""
    chosen: set[int] = set()
    most = NEIGHBOURS[suffix].bit_count()
    for digit, minus, letters in set(re.findall(r"(\d)(-?)([a-z]*)", counts)):
        count = int(digit)
        if count > most:
            raise RuleError(
                tr(
                    "a cell has {most} neighbours, so it cannot count {count}",
                    most=most,
                    count=count,
                )
            )
        if letters and suffix == "V":
            raise RuleError(
                tr("letters after a count do not go with the suffix {suffix}", suffix=suffix)
            )
        if minus and not letters:
            raise RuleError(tr("the minus after {count} must be followed by letters", count=count))
        if unknown := set(letters) - set(hensel_letters(count, suffix)):
            raise RuleError(
                tr("the count {count} has no letter {letter}", count=count, letter=min(unknown))
            )
        named = {cells for letter in letters for cells in hensel_letters(count, suffix)[letter]}
        chosen |= named if letters and not minus else _with_count(count, suffix) - named
    return chosen


def _spelled(chosen: set[int], suffix: str) -> str:
    text = ""
    for count in sorted({cells.bit_count() for cells in chosen}):
        letters = hensel_letters(count, suffix)
        present = "".join(letter for letter in letters if letters[letter] <= chosen)
        absent = "".join(letter for letter in letters if letter not in present)
        text += f"{count}{min(present, '-' + absent, key=len) if absent else ''}"
    return text


def parse_map(text: str, cells_by_length: dict[int, str] = MAP_CELLS) -> TwoState | None:
    """Read a table written in base64."""
    match = re.fullmatch(r"(?i:map)([A-Za-z0-9+/]*)(?:==)?", text)
    if match is None:
        return None
    if len(match[1]) not in cells_by_length:
        raise RuleError(
            tr("a MAP has 86, 22 or 6 characters, and this has {count}", count=len(match[1]))
        )
    data = base64.b64decode(match[1] + "==")
    places = [BITS[name] for name in cells_by_length[len(match[1])].split()]

    def outcome(cells: int) -> int:
        index = sum((cells >> place & 1) << bit for bit, place in enumerate(reversed(places)))
        return data[index // 8] >> (7 - index % 8) & 1

    table = sum(outcome(cells) << cells for cells in range(512))
    return TwoState(table, "MAP" + base64.b64encode(data).decode().rstrip("="))


def _parse_wolfram(text: str) -> TwoState | None:
    """Read Golly's Wn, in which cells never die and each row follows from the one above."""
    match = re.fullmatch(r"[Ww]([0-9]{1,9})", text)
    if match is None:
        return None
    number = int(match[1])
    if number > 254 or number % 2:
        raise RuleError(tr("a Wolfram rule's number must be even, from 0 to 254"))
    table = sum(bool(cells & CENTRE or number >> (cells >> 6) & 1) << cells for cells in range(512))
    return TwoState(table, f"W{number}")
