"""What some added cells do to a board, in plain words.

The board is run with them, and compared with the board and the cells each run alone.
"""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from engine.analysis.cell_lists import fits_a_list, keys_of
from engine.analysis.fate import Fate
from engine.analysis.objects import Object, batches, objects_in
from engine.analysis.words import mid_sentence, name_of, one_of
from engine.jobs import Job
from engine.pattern import Pattern
from engine.sentences import all_of, tr
from engine.world import World

_MOST_KINDS_NAMED = 3
_MOST_OBJECTS_NAMED = 8
# An eater is out of shape while it bites, so it is looked at several times in a period.
_LOOKS_A_PERIOD = 4

Keys = set[int]


class Interest(IntEnum):
    """How likely an effect is to be what someone is looking for, the likeliest first."""

    TOOL = 0
    ONE_PRODUCT = 1
    PRODUCTS = 2
    OTHER = 3
    NONE = 4


class Effect(NamedTuple):
    words: str
    interest: Interest


class Stream(NamedTuple):
    """All that a gun sends out."""

    period: int
    rates: dict[tuple[str | None, int, int], Fraction]  # a generation, by apgcode and direction

    @classmethod
    def of(cls, fate: Fate) -> "Stream | None":
        """Return a gun's stream, or None for any other fate."""
        if fate.kind != "gun" or not fate.period:
            return None
        emitted = [(example.orbit, number) for example, number in fate.output]
        rates = {(o.apgcode, o.dx, o.dy): Fraction(number, fate.period) for o, number in emitted}
        return cls(fate.period, rates)


class Runs(NamedTuple):
    """Three worlds at one generation."""

    together: World
    board: World
    added: World


class _Look(NamedTuple):
    """The cells of the three runs, counted from `origin`."""

    origin: tuple[int, int]
    generation: int
    together: Keys
    board: Keys
    added: Keys

    @property
    def is_clean(self) -> bool:
        """Whether the added cells are whole, and nothing new has been made."""
        return bool(self.added) and self.added <= self.together <= self.board | self.added

    def outside(self, objects: Sequence[Object], cells: Keys) -> Job[list[Object]]:
        """Return the objects that are not wholly among some cells."""
        found = []
        for batch in batches(objects):
            for each in batch:
                if not cells.issuperset(each.keys_at(self.generation, *self.origin).tolist()):
                    found.append(each)
            yield None
        return found


def effect_of(runs: Runs, fate: Fate, stream: Stream | None) -> Job[Effect | None]:
    """Compare runs that have gone on until `fate` holds. `stream` is the board's, if it has one."""
    look = _look_at(runs)
    if not look:
        return None
    if look.together == look.board:
        return Effect(tr("Vanishes without a trace"), Interest.OTHER)
    if look.together == look.board | look.added:
        return Effect(tr("Misses the stream") if stream else tr("Disturbs nothing"), Interest.NONE)
    if not look.together:
        return Effect(tr("Leaves nothing at all"), Interest.TOOL)
    if stream:
        return (yield from _effect_on_a_gun(runs, fate, stream))
    if not fate.objects:
        return None
    if made := (yield from look.outside(fate.objects, look.board | look.added)):
        return _making(made)
    return (yield from _removing(look, runs.board.snapshot()))


def _look_at(runs: Runs) -> _Look | None:
    patterns = [world.snapshot() for world in runs]
    box = next((each.cells.bounds for each in patterns if each.cells), None)
    if not box or not all(fits_a_list(each.cells) for each in patterns):
        return None
    lists = [set(keys_of(each.cells, box.left, box.top).tolist()) for each in patterns]
    return _Look((box.left, box.top), runs.together.generation, *lists)


def _effect_on_a_gun(runs: Runs, fate: Fate, stream: Stream) -> Job[Effect | None]:
    if after := Stream.of(fate):
        if after.rates == stream.rates:
            return Effect(tr("The stream breaks through"), Interest.OTHER)
        if after.rates.items() < stream.rates.items() and (yield from _is_clean(runs, stream)):
            return Effect(tr("Eats one of the streams"), Interest.TOOL)
        if after.rates.keys() == stream.rates.keys():
            is_thinner = sum(after.rates.values()) < sum(stream.rates.values())
            words = tr("Thins the stream") if is_thinner else tr("Adds to the stream")
            return Effect(words, Interest.TOOL)
        if _rates_by_ship(after) == _rates_by_ship(stream):
            return Effect(tr("Turns the stream"), Interest.TOOL)
        return Effect(tr("Changes what is sent out"), Interest.PRODUCTS)
    if fate.kind == "puffer":
        return None
    periods = [fate.period or 1, *(found.orbit.period for found in fate.objects)]
    if all(period % stream.period for period in periods):
        # Without objects, a verdict that it settles does not tell what still runs.
        is_known = fate.objects or fate.kind != "settles"
        return Effect(tr("Destroys the gun"), Interest.OTHER) if is_known else None
    if not (yield from _is_clean(runs, stream)):
        return Effect(tr("Stops the stream, but not cleanly"), Interest.PRODUCTS)
    # As where one glider leaves a boat, and the next takes it away.
    if any(period > stream.period and not period % stream.period for period in periods):
        return Effect(tr("Catches the stream in a longer cycle"), Interest.ONE_PRODUCT)
    return Effect(tr("Eats the stream"), Interest.TOOL)


def _rates_by_ship(stream: Stream) -> list[tuple[str, Fraction]]:
    return sorted((code or "", rate) for (code, _, _), rate in stream.rates.items())


def _is_clean(runs: Runs, stream: Stream) -> Job[bool]:
    for _ in range(_LOOKS_A_PERIOD):
        if (look := _look_at(runs)) and look.is_clean:
            return True
        for world in runs:
            yield from world.advance(max(1, stream.period // _LOOKS_A_PERIOD))
    return False


def _making(made: Sequence[Object]) -> Effect:
    names = _names_of(made)
    if not names:
        return Effect(tr("Makes a mess"), Interest.OTHER)
    interest = Interest.ONE_PRODUCT if len(made) == 1 else Interest.PRODUCTS
    return Effect(tr("Makes {objects}", objects=names), interest)


def _removing(look: _Look, board: Pattern) -> Job[Effect | None]:
    lost = yield from look.outside((yield from objects_in(board)), look.together)
    if not (names := _names_of(lost)):
        return None
    if look.is_clean:
        return Effect(tr("Eats {objects}", objects=names), Interest.TOOL)
    return Effect(tr("Removes {objects}", objects=names), Interest.TOOL)


def _names_of(objects: Sequence[Object]) -> str | None:
    """List objects, as in "a pond and 2 x glider", unless they are none or too many."""
    counts = Counter(name_of(found.orbit) for found in objects)
    if not counts or len(counts) > _MOST_KINDS_NAMED or len(objects) > _MOST_OBJECTS_NAMED:
        return None
    return all_of(_counted(name, counts[name]) for name in sorted(counts))


def _counted(name: str, number: int) -> str:
    if number == 1:
        return one_of(name)
    return tr("{number} \u00d7 {name}", number=number, name=mid_sentence(name))
