"""A rule as the page is told of it."""

from dataclasses import asdict
from functools import lru_cache
from string import digits
from typing import Literal

from msgspec import Struct, convert

from engine import rules
from engine.errors import RuleError
from engine.explain.families import living_states
from engine.kinds import kind_of
from engine.kinds.kind import Capability
from engine.rules import grids
from engine.rules.designs.design import Design
from engine.rules.designs.rules import design_of
from engine.rules.extensions import Extension
from engine.rules.history import History, history_of
from engine.rules.models.order import ordered
from engine.rules.rule import Parameters
from webapp.protocol.fields import Bounds, Edges, edges

# One grid of each kind, with sides that suit every lattice.
_BOUNDARIES = {
    "none": None,
    "P": grids.Grid("P", 600, 600),
    "T": grids.Grid("T", 600, 600),
    "K": grids.Grid("K", 600, 600, twist_x=True),
    "C": grids.Grid("C", 600, 600, twist_x=True, twist_y=True),
    "S": grids.Grid("S", 600, 600),
}
# What a kind of world need not mention.
_USUAL = {"is_road": False, "solid": None, "soup_density": None, "relations": ()}


class Grid(Struct, frozen=True):
    """A rectangle of cells, and how its edges are joined. A side of 0 has no end."""

    kind: str  # P, T, K, C or S
    width: int
    height: int
    shift_x: int
    shift_y: int
    twist_x: bool
    twist_y: bool
    bounds: Edges


class Lattice(Struct, frozen=True):
    """The shapes and places of cells.

    Cell (x, y) is drawn as `outlines[(x + skew * y) mod their number]`, moved by
    `x * axes[0] + y * axes[1]`.
    """

    name: str
    axes: tuple[tuple[float, ...], ...]
    outlines: tuple[tuple[tuple[float, ...], ...], ...]
    skew: int
    turns: int  # so many turns about the pivot make a full one
    pivot: tuple[float, ...]


class Counts(Struct, frozen=True):
    """The numbers of live neighbours that are all that a rule looks at."""

    births: str  # as digits
    survivals: str
    neighbours: int  # the highest possible count
    template: str  # the notation, with `{births}` and `{survivals}` to fill in


class Parameter(Struct, frozen=True):
    """A number in a model's notation, from which the page builds a control."""

    name: str
    label: str
    value: float
    least: float
    most: float
    step: float


class ModelParameters(Struct, frozen=True):
    """The numbers of a model that people may vary."""

    template: str  # the rule's `text`, with each parameter's name in braces
    items: list[Parameter]
    sets_grid: bool  # whether the grid's size is one of them


class Rule(Struct, frozen=True):
    """All that the page needs to know of a rule."""

    kind: str  # of world, such as `plane` or `line`
    capabilities: list[Capability]
    text: str  # the canonical string: `notation`, `grid_text` and `order`
    notation: str
    grid_text: str  # such as `:T200,200`; may be empty
    name: str | None  # if it is well known
    space: str  # words such as "infinite plane"
    states: int
    colours: list[str] | None  # `#rrggbb` for the states from 1 on; null leaves it to the theme
    state_names: tuple[str, ...]  # from state 1 on; may be empty
    icons: tuple[str, ...]  # the same: right, up, left, down, diamond, or "" for the whole cell
    block_side: int  # above 1 if blocks of cells change together; they shift by 1 each generation
    soup_states: int  # the `states` that suits a `soup` or a `fill`
    living: list[int]  # the states that count as alive when births and deaths are marked
    counts: Counts | None
    # The next state of each neighbourhood as a digit: 512 in a MAP's order, or an elementary
    # rule's 8 from `000` up.
    table: str | None
    caveat: str | None  # a sentence on how the picture differs from the literal rule
    base: str | None  # the notation of the two-state rule that it adds states to, as Super does
    history_switch: str | None  # the notation of its History rule, or of a History rule's base
    order: str  # what follows the grid in `text`, such as `@sweep`; usually empty
    order_name: Literal["together", "sweep", "random"]
    takes_order: bool  # whether it can have an update order on its grid
    parameters: ModelParameters | None
    source: str | None  # the text of its rule file
    design: Design | None  # its sentences, if it was made of any
    grid: Grid | None
    box: Bounds  # of the cells that exist; null if all do
    boundaries: list[str]  # the kinds of grid that it runs on, `none` among them
    shifts: bool  # whether joined edges can be shifted
    lattice: Lattice  # in 3D, the cut through a slice
    # The rest is filled in by the kind of world, with `Kind.describe`.
    is_road: bool  # whether `/api/flow` has its curves
    solid: Lattice | None  # in 3D, with three axes and the corners of solids
    soup_density: float | None  # the `density` that suits a `soup`; null for the usual
    # If the states form a circle: a verb, and how many further on the state is that each acts on.
    relations: tuple[tuple[str, int], ...]


@lru_cache(maxsize=32)
def rule(rule: rules.Rule) -> Rule:
    """Describe a rule."""
    # Where further states only fade or mark, a soup is of live cells alone.
    if rule.source:
        mixes_states = "alive" not in rule.state_names  # as the file's author named them
    else:
        is_extension = isinstance(rule.unordered.acting_at(0), Extension)
        mixes_states = bool(rule.state_names) and not is_extension
    kind = kind_of(rule)
    has_grids = "grids" in kind.capabilities
    design = (stored := design_of(rule)) and stored.shown()
    described = {
        "kind": kind.name,
        "capabilities": sorted(kind.capabilities),
        "text": str(rule),
        "notation": rule.notation,
        "grid_text": str(rule.unordered).removeprefix(rule.notation),
        "name": design.name if design else rules.name_of(rule),
        "space": rule.space,
        "states": rule.states,
        "colours": ["#" + bytes(colour).hex() for colour in rule.colours] if rule.colours else None,
        "state_names": rule.state_names,
        "icons": rule.icons,
        "block_side": rule.block_side,
        "soup_states": rule.states - 1 if mixes_states else 1,
        "living": list(living_states(rule)),
        "counts": rule.toggles and Counts(*rule.toggles),
        "table": rule.whole_table,
        "caveat": rule.caveat,
        "base": _base(rule.unordered),
        "history_switch": _history_switch(rule.unordered),
        "order": rule.order,
        "order_name": rule.order.strip("@" + digits) or "together",
        "takes_order": has_grids and _takes_order(rule),
        "parameters": _parameters(rule.parameters),
        "source": rule.source,
        "design": design,
        "grid": Grid(**asdict(rule.grid), bounds=edges(rule.grid.box)) if rule.grid else None,
        "box": edges(rule.box),
        "boundaries": [
            name for name, grid in _BOUNDARIES.items() if has_grids and _runs_on(rule, grid)
        ],
        "shifts": has_grids and _runs_on(rule, grids.Grid("T", 600, 600, shift_x=6)),
        "lattice": rule.lattice.flat,
    }
    return convert(described | _USUAL | kind.describe(rule), Rule, from_attributes=True)


def _runs_on(rule: rules.Rule, grid: grids.Grid | None) -> bool:
    try:
        return rule.unordered.on(grid) is not None
    except RuleError:
        return False


def _takes_order(rule: rules.Rule) -> bool:
    try:
        return ordered(rule.unordered, "sweep") is not None
    except RuleError:
        return False


def _parameters(parameters: Parameters | None) -> ModelParameters | None:
    if not parameters:
        return None
    template, items = parameters
    sets_grid = "{" in template.partition(":")[2].partition("@")[0]
    return ModelParameters(template, [Parameter(*item) for item in items], sets_grid)


def _base(rule: rules.Rule) -> str | None:
    return rule.base.notation if isinstance(rule, Extension) else None


def _history_switch(rule: rules.Rule) -> str | None:
    other = rule.base if isinstance(rule, History) else history_of(rule)
    return other.notation if other else None
