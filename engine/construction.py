"""Changes to a part of a pattern: pasting in a mode, inverting, and running the part alone."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, assert_never

from engine.errors import PatternError
from engine.jobs import Job, holding
from engine.memory import Loan, borrowed
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.sentences import tr
from engine.steppers import Resources
from engine.view import Box
from engine.world import World

PasteMode = Literal["or", "copy", "xor", "and"]

MAX_PERIOD = 4096  # of what can be taken back a phase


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


def inverted(cells: Quadtree, box: Box, state: int) -> Quadtree:
    """Exchange the empty cells of a box with those of one state. Other states stay."""
    with Loan() as loan:
        filled = loan.keep(Quadtree.filled(box).recoloured([0, state]))
        others = loan.keep(filled.erased(cells))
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
    """Return the phase of an oscillator or a spaceship that leads to this one, in its place."""
    rule, start = pattern.rule, pattern.cells
    world, last = World(pattern, Resources(threads=1)), pattern
    for period in range(1, MAX_PERIOD + 1):
        with borrowed(last.cells.nbytes):
            now = yield from _after(world, 1)
        if not (start.bounds and now.cells):
            break
        is_in_step = rule.cycle and period % rule.cycle == 0
        if is_in_step and now.cells.population == start.population and (box := now.cells.bounds):
            dx, dy = box.left - start.bounds.left, box.top - start.bounds.top
            if now.cells.shape == start.shape and rule.allows_shift(dx, dy):
                return replace(last, cells=last.cells.moved(-dx, -dy))
        last = now
    raise PatternError(
        tr(
            "This pattern does not repeat within {most:,} generations, so it has no previous "
            "phase.",
            most=MAX_PERIOD,
        )
    )


def _after(world: World, generations: int) -> Job[Pattern]:
    yield from holding(world.nbytes, world.advance(generations))
    with borrowed(world.nbytes()):
        return world.snapshot()
