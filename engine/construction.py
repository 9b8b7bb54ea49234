"""Changes to a part of a pattern: pasting in a mode, inverting, and running the part alone."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, assert_never

from engine.errors import PatternError
from engine.jobs import Job, holding
from engine.memory import Loan, borrowed
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import Rule
from engine.rules.history import History
from engine.rules.life_super import WALL, Super
from engine.sentences import tr
from engine.steppers import Resources
from engine.view import Box, View
from engine.world import World

PasteMode = Literal["or", "copy", "xor", "and"]

MAX_PERIOD = 4096  # of what can be taken back a phase
_GLIMPSE_SIDE = 256  # pixels
_TRIES_AS_A_GUN = 8
# Under History and Super rules, what Invert makes of the states that carry a lasting mark.
_INVERSE_OF_MARKED = {3: 4, 4: 3, 5: 4, WALL: WALL, 7: 8, 8: 7}


def pasted(
    beneath: Quadtree, above: Quadtree, mode: PasteMode, outline: Callable[[], Quadtree]
) -> Quadtree:
    """Put some cells over others. `outline` gives every place that they take up, gaps included."""
    with Loan() as loan:
        match mode:
            case "or":
                return beneath.pasted(above)
            case "copy":
                return loan.keep(beneath.erased(loan.keep(outline()))).pasted(above)
            case "xor":
                alike = loan.keep(above.erased(loan.keep(beneath.unlike(above))))
                return loan.keep(beneath.pasted(above)).erased(alike)
            case "and":
                return beneath.erased(loan.keep(loan.keep(outline()).erased(above)))
            case _:
                assert_never(mode)


def inverted(cells: Quadtree, box: Box, state: int, rule: Rule) -> Quadtree:
    """Exchange the empty cells of a box with those of one state. Other states stay.

    Under History and Super rules, state 1 exchanges all live cells with all dead ones.
    """
    with Loan() as loan:
        filled = loan.keep(Quadtree.filled(box).recoloured([0, state]))
        others = loan.keep(filled.erased(cells))
        if isinstance(rule, History | Super) and state == 1:
            states = [_INVERSE_OF_MARKED.get(each, 1 - each % 2) for each in range(1, rule.states)]
            inside = loan.keep(loan.keep(cells.cropped(box)).recoloured([0, *states]))
            return loan.keep(loan.keep(cells.cleared(box)).pasted(inside)).pasted(others)
        alike = loan.keep(filled.erased(loan.keep(cells.unlike(filled))))
        return loan.keep(cells.erased(alike)).pasted(others)


def run_alone(pattern: Pattern, box: Box, outside: bool = False) -> Job[Quadtree]:
    """Return what the cells in a box, or those outside it, would become if there were no others.

    That is after one generation, or two under a rule that alternates: the pattern's generation
    does not change, so only then is the part in step with it again.
    """
    rule = pattern.rule

    def part_of(cells: Quadtree) -> Quadtree:
        return cells.cleared(box) if outside else cells.cropped(box)

    world = World(replace(pattern, cells=part_of(pattern.cells)), Resources(threads=1))
    later = yield from _after(world, 2 if rule.cycle == 2 else 1)
    # Otherwise the space that the other cells were taken out of would come alive over them.
    return part_of(later.cells) if rule.fills_empty_space else later.cells


def next_phase(pattern: Pattern) -> Job[Pattern]:
    """Return a pattern one generation on."""
    return _after(World(pattern, Resources(threads=1)), 1)


def previous_phase(pattern: Pattern) -> Job[Pattern]:
    """Return the phase of an oscillator, a spaceship or a gun that leads to this one, in place."""
    rule, start = pattern.rule, pattern.cells
    world = World(pattern, Resources(threads=1))
    view = View.around(start.bounds or Box(0, 0, 0, 0), _GLIMPSE_SIDE, _GLIMPSE_SIDE)
    glimpse, tries = start.render(view), 0
    for period in range(1, MAX_PERIOD + 1):
        yield from holding(world.nbytes, world.advance(1))
        if not (start.bounds and world.population):
            break
        if not rule.cycle or period % rule.cycle:
            continue
        if world.population == start.population:
            now = (yield from _after(world, 0)).cells
            assert now.bounds
            dx, dy = now.bounds.left - start.bounds.left, now.bounds.top - start.bounds.top
            if now.shape == start.shape and rule.allows_shift(dx, dy):
                last = yield from _after(World(pattern, Resources(threads=1)), period - 1)
                return replace(last, cells=last.cells.moved(-dx, -dy))
        elif tries < _TRIES_AS_A_GUN and (world.render(view) >= glimpse).all():
            tries += 1
            if found := (yield from _before_firing(pattern, period)):
                return found
    raise PatternError(
        tr(
            "This pattern does not repeat within {most:,} generations, so it has no previous "
            "phase.",
            most=MAX_PERIOD,
        )
    )


def _before_firing(gun: Pattern, period: int) -> Job[Pattern | None]:
    """Return the last phase of a period without the output, if that leads to the gun as it is."""
    with Loan() as loan:
        last = yield from _after(World(gun, Resources(threads=1)), period - 1)
        loan.keep(last.cells)
        output = loan.keep((yield from next_phase(last)).cells.erased(gun.cells))
        # A generation earlier, the output lay within a cell or two of where it is now.
        for _ in range(2):
            for dx, dy in ((1, 0), (0, 1)):
                output = loan.keep(output.pasted(output.moved(dx, dy)))
                output = loan.keep(output.pasted(output.moved(-dx, -dy)))
                yield None
            earlier = replace(last, cells=loan.keep(last.cells.erased(output)))
            if (yield from next_phase(earlier)).cells == gun.cells:
                return earlier
    return None


def _after(world: World, generations: int) -> Job[Pattern]:
    yield from holding(world.nbytes, world.advance(generations))
    with borrowed(world.nbytes()):
        return world.snapshot()
