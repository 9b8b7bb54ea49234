"""Presets: the designer's examples, and the steps by which the tour builds one of them."""

from msgspec.structs import replace

from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.randomness import soup
from engine.rules.designs.design import Clause, Condition, Design, NamedState
from engine.rules.designs.rules import rule_of
from engine.rules.grids import Grid
from engine.view import Box
from webapp.presets.preset import Group, Preset, Start, drawn
from webapp.sharing.links import Opening

_EMPTY = 0
_ANY = None
_TORUS = Grid("T", 160, 120)
_TOUR_GRID = Grid("P", 96, 60)
_CLOSE_UP = Box.at(-40, -30, 80, 60)


def _design(name: str, colours: dict[str, str], *clauses: Clause) -> Design:
    states = tuple(NamedState(*state) for state in colours.items())
    return Design(1, name, "moore", 1, states, clauses)


def _turns(was: int | None, to: int, *conditions: Condition, chance: float | None = None) -> Clause:
    return Clause(was, to, conditions, chance)


def _at_least(count: int, state: int | None) -> Condition:
    return Condition(state, count, None)


_FIRE, _TREE = 1, 2
FOREST_FIRE = _design(
    "Forest fire",
    {"fire": "f4602c", "tree": "34a860"},
    _turns(_TREE, _FIRE, _at_least(1, _FIRE)),
    _turns(_FIRE, _EMPTY),
    _turns(_EMPTY, _TREE, chance=0.5),
    _turns(_TREE, _FIRE, chance=0.002),
)

_SICK, _HEALTHY, _IMMUNE = 1, 2, 3
EPIDEMIC = _design(
    "Epidemic",
    {"sick": "f0505a", "healthy": "58b8a0", "immune": "5a6ee0"},
    _turns(_HEALTHY, _SICK, _at_least(1, _SICK), chance=35.0),
    _turns(_SICK, _IMMUNE, chance=20.0),
    _turns(_IMMUNE, _HEALTHY, chance=1.0),
)

_ROCK, _PAPER, _SCISSORS = 1, 2, 3
ROCK_PAPER_SCISSORS = _design(
    "Rock, paper, scissors",
    {"rock": "6a5ae0", "paper": "f0c040", "scissors": "f0607a"},
    _turns(_ROCK, _PAPER, _at_least(3, _PAPER)),
    _turns(_PAPER, _SCISSORS, _at_least(3, _SCISSORS)),
    _turns(_SCISSORS, _ROCK, _at_least(3, _ROCK)),
)

_RED, _BLUE = 1, 2
TWO_COLOUR_LIFE = _design(
    "Two-colour Life",
    {"red": "f0505a", "blue": "38a0ff"},
    _turns(_EMPTY, _RED, Condition(_ANY, 3, 3), _at_least(2, _RED)),
    _turns(_EMPTY, _BLUE, Condition(_ANY, 3, 3)),
    _turns(_ANY, _EMPTY, Condition(_ANY, None, 1)),
    _turns(_ANY, _EMPTY, _at_least(4, _ANY)),
)

_HEAD, _TAIL, _WIRE = 1, 2, 3
WIREWORLD = _design(
    "WireWorld",
    {"head": "38a0ff", "tail": "f0505a", "wire": "cd8c28"},
    _turns(_HEAD, _TAIL),
    _turns(_TAIL, _WIRE),
    _turns(_WIRE, _HEAD, Condition(_HEAD, 1, 2)),
)
# Two loops of different lengths send electrons at a diode each, one with it and one against it.
_CIRCUIT = """x = 30, y = 9
.BA3C10.2C$C5.11C.12C$.5C10.2C4$.BA5C8.2C$C7.8C.13C$.7C8.2C!"""

EXAMPLES = (FOREST_FIRE, EPIDEMIC, ROCK_PAPER_SCISSORS, TWO_COLOUR_LIFE, WIREWORLD)


def _on(design: Design, grid: Grid | None, cells: Quadtree) -> Pattern:
    return Pattern(cells, rule_of(design).on(grid))


def _mixed(design: Design, grid: Grid | None, box: Box, density: float) -> Start:
    """Return a start with as much of each state."""
    return lambda: _on(design, grid, soup(box, density, 1, len(design.states)))


def _outbreak(design: Design, grid: Grid, density: float) -> Start:
    """Return a start of cells in state 2, with a few in state 1 in their middle."""

    def start() -> Pattern:
        crowd = soup(grid.box, density, 1).recoloured([0, 2])
        return _on(design, grid, crowd.pasted(Quadtree.filled(Box.at(-1, -1, 3, 3))))

    return start


GROUP = Group(
    "Rules from sentences",
    (
        Preset(
            "forest-fire",
            FOREST_FIRE.name,
            "Trees grow by chance, lightning strikes, and fire runs through the thickest woods.",
            _outbreak(FOREST_FIRE, _TORUS, 0.5),
            pictured_at=24,
            pictured_area=_CLOSE_UP,
        ),
        Preset(
            "epidemic",
            EPIDEMIC.name,
            "A sickness spreads, leaves people immune, and comes back as that wears off.",
            _outbreak(EPIDEMIC, _TORUS, 0.9),
            pictured_at=45,
            pictured_area=_CLOSE_UP,
        ),
        Preset(
            "rock-paper-scissors",
            ROCK_PAPER_SCISSORS.name,
            "Each beats one and loses to the other, and they wind into spirals.",
            _mixed(ROCK_PAPER_SCISSORS, _TORUS, _TORUS.box, 1),
            pictured_at=150,
            pictured_area=_CLOSE_UP,
        ),
        Preset(
            "two-colour-life",
            TWO_COLOUR_LIFE.name,
            "Life, in which a newborn cell takes the colour of most of its parents.",
            _mixed(TWO_COLOUR_LIFE, None, Box.at(-60, -45, 120, 90), 0.35),
            pictured_at=40,
            pictured_area=Box.at(-24, -18, 48, 36),
        ),
        Preset(
            "wires",
            WIREWORLD.name,
            "Electrons run along wires, and a diode lets them through one way only.",
            lambda: drawn("WireWorld", _CIRCUIT)().under(rule_of(WIREWORLD)),
            pictured_at=30,
            opening=Opening(speed=10, play=True),
        ),
    ),
)


def _lesson(sentences: int) -> Preset:
    """Return the forest fire with only its first sentences."""
    design = replace(FOREST_FIRE, clauses=FOREST_FIRE.clauses[:sentences])
    return Preset(
        f"forest-fire-{sentences}",
        design.name,
        f"The forest fire, as far as its sentence {sentences}.",
        _outbreak(design, _TOUR_GRID, 0.55),
        opening=Opening(speed=15, play=True),
    )


LESSONS = tuple(_lesson(count) for count in range(1, len(FOREST_FIRE.clauses) + 1))
