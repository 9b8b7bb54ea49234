"""What every rule has in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple, Self, TypeVar

from engine.native import Array
from engine.rules.grids import MAX_SIDE, Grid
from engine.rules.lattices import SQUARE, Lattice
from engine.rules.layers import Layer
from engine.sentences import Sentence, tr
from engine.view import Box

MAX_STATES = 256
MAX_SEED = 999_999_999
SEED = r"[0-9]{1,9}"

Colour = tuple[int, int, int]
Place = TypeVar("Place", int, Array)

# Both show on either theme's board, and they are far enough apart for 255 different colours.
_FADING = ((255, 190, 0), (110, 40, 255))


class Toggles(NamedTuple):
    """The numbers of live neighbours, as digits, that are all that a rule looks at."""

    births: str
    survivals: str
    neighbours: int
    template: str  # the notation, with {births} and {survivals} in place of the digits


class Parameter(NamedTuple):
    """A number in a rule's notation, from which the page builds a control."""

    name: str
    label: str
    value: float
    least: float
    most: float
    step: float = 1


class Parameters(NamedTuple):
    """A model's numbers, and its whole rule string with their names in braces."""

    template: str
    items: tuple[Parameter, ...]


def seed_parameter(seed: int) -> Parameter:
    """Return the parameter for a model's seed."""
    return Parameter("seed", tr("Seed"), seed, 0, MAX_SEED)


@dataclass(frozen=True)
class Rule(ABC):
    """How cells change. `str(rule)` is canonical and parses back to an equal rule."""

    model_name: ClassVar[str | None] = None  # what a model is called, whatever its numbers

    grid: Grid | None = field(default=None, kw_only=True)

    @property
    @abstractmethod
    def notation(self) -> str:
        """The canonical string, without the grid."""

    @property
    def states(self) -> int:
        """How many states a cell has, the empty one included."""
        return 2

    @property
    def reach(self) -> int:
        """How many cells away a neighbour can be."""
        return 1

    @property
    def lattice(self) -> Lattice:
        """The shapes and places of the cells."""
        return SQUARE

    @property
    def block_side(self) -> int:
        """The side of the blocks of cells that change together."""
        return 1

    @property
    def sites(self) -> int:
        """How many kinds of place a cell can have. They repeat within so many cells."""
        return self.lattice.sites * self.block_side**2

    def site_of(self, x: Place, y: Place) -> Place:
        """Return a cell's place in its block, in reading order, or else its lattice's site."""
        side, lattice = self.block_side, self.lattice
        site: Place = x % side + y % side * side + (x + lattice.skew * y) % lattice.sites
        return site

    @property
    def box(self) -> Box | None:
        """The cells that exist, unless all do."""
        return self.grid.box if self.grid else None

    @property
    def order(self) -> str:
        """What follows the grid in the rule string, if cells are not updated all at once."""
        return ""

    @property
    def unordered(self) -> "Rule":
        """The same rule, with all cells updated at once."""
        return self

    @property
    def cycle(self) -> int | None:
        """After how many generations the rule acts the same again; None if it never does."""
        return 1

    def acting_at(self, generation: int) -> "Rule":
        """Return the rule whose turn it is to step from a generation, if two take turns."""
        return self

    @property
    def layers(self) -> tuple[Layer, ...]:
        """The layers that the cells follow, in turn from generation 0, if it can be put so."""
        return ()

    @property
    def fills_empty_space(self) -> bool:
        """Whether cells can come of none."""
        return False

    def allows_shift(self, dx: int, dy: int) -> bool:
        """Say whether cells that are moved so far have the same future, moved."""
        box = self.box
        hits_edge = box and ((dx and box.width <= MAX_SIDE) or (dy and box.height <= MAX_SIDE))
        return not (hits_edge or self.site_of(dx, dy))

    @property
    def source(self) -> str | None:
        """The text of the rule file that the notation names, if there is one."""
        return None

    @property
    def colours(self) -> tuple[Colour, ...] | None:
        """The colours of the states from 1 on, or None to leave them to the theme."""
        return gradient(*_FADING, self.states - 1) if self.states > 2 else None

    @property
    def state_names(self) -> tuple[str, ...]:
        """What the states from 1 on stand for, where that is known."""
        return ()

    @property
    def icons(self) -> tuple[str, ...]:
        """What to draw on the states from 1 on: "right", "up", "left", "down", "diamond" or ""."""
        return ()

    @property
    def prominence(self) -> tuple[int, ...]:
        """The states from 1 on, the liveliest first. A pixel shows the first one that it covers."""
        return tuple(range(1, self.states))

    @property
    def toggles(self) -> Toggles | None:
        """Its birth and survival counts, if it is made of plain ones."""
        return None

    @property
    def whole_table(self) -> str | None:
        """The next state of each neighbourhood as a digit, if a person may set them one by one."""
        return None

    @property
    def parameters(self) -> Parameters | None:
        """The numbers of a model that people may want to vary."""
        return None

    @property
    def caveat(self) -> str | None:
        """What a person should know before trusting the picture."""
        return None

    @property
    def space(self) -> str:
        """Where the cells live, in words."""
        return self.grid.words if self.grid else tr("infinite plane")

    def state_under(self, other: "Rule", state: int) -> int:
        """Return what one of this rule's states becomes when the rule is changed."""
        return state if state < other.states else 0

    def turned_state(self, state: int, steps: int, mirrored: bool) -> int:
        """Return a state turned clockwise by some steps, after any swap of left and right."""
        return state

    def on(self, grid: Grid | None) -> Self:
        """Return the rule on another grid, or raise a RuleError if it cannot run there."""
        return replace(self, grid=grid)

    def __str__(self) -> str:
        return f"{self.notation}:{self.grid}" if self.grid else self.notation


class NamedStates(Rule):
    """A rule whose states have fixed names and colours."""

    legend: ClassVar[dict[Sentence, Colour]]  # from state 1 on

    @property
    def states(self) -> int:
        return len(self.legend) + 1

    @property
    def colours(self) -> tuple[Colour, ...]:
        return tuple(self.legend.values())

    @property
    def state_names(self) -> tuple[str, ...]:
        return tuple(self.legend)


class WholeGrid(Rule):
    """A rule that computes all the cells of its finite box at once."""

    @abstractmethod
    def next_cells(self, cells: Array, generation: int) -> Array:
        """Return the bytes, by row and column, that follow those of a generation."""

    def ending(self, cells: Array, generation: int) -> str | None:
        """If the model has stopped for good, return a sentence that says why."""
        return None


def gradient(first: Colour, last: Colour, count: int) -> tuple[Colour, ...]:
    """Return colours evenly spaced from one to another."""

    def channel(index: int, step: int) -> int:
        return first[index] + (last[index] - first[index]) * step // max(1, count - 1)

    return tuple((channel(0, step), channel(1, step), channel(2, step)) for step in range(count))
