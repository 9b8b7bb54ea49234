"""Why a cell changes or stays, worked out from its rule's definition and not by a stepper."""

import numpy as np

from engine.explain.decision import Decision, Explanation
from engine.explain.designs import decide_by_design
from engine.explain.placed import decide_at
from engine.explain.surroundings import states_around
from engine.pattern import Pattern, Viewable
from engine.quadtree import Quadtree
from engine.rules.designs.rules import Designed
from engine.rules.models.order import Ordered
from engine.sentences import tr, tr_plural
from engine.view import Box, View

__all__ = ["Decision", "Explanation", "explain_cell"]


def explain_cell(world: Viewable, x: int, y: int, *, one_row: bool = False) -> Explanation:
    """Say what a cell will be in the next generation, and why. It may see only its own row."""
    rule, cell = world.rule, Box.at(x, y, 1, 1)
    if rule.grid and not rule.grid.box.overlap(cell):
        nobody = np.zeros((3, 3), np.bool_)
        outside = Decision(0, nobody, 0, tr("Outside the grid"), tr("stays empty"), rule.space)
        return Explanation(np.zeros((3, 3), np.uint8), outside)
    if isinstance(rule, Ordered):
        return _in_order(world, rule, x, y, one_row)
    states = states_around(world, cell)
    if isinstance(rule, Designed):
        decision = decide_by_design(rule, states, world.generation, x, y)
    else:
        decision = decide_at(rule, states, world.generation, rule.site_of(x, y))
    around = cell.grown(rule.reach)
    if one_row:
        around = around._replace(top=y, bottom=y)
        states[: rule.reach] = states[rule.reach + 1 :] = 0
    if rule.grid and rule.grid.box.overlap(around) != around:
        if rule.grid.kind == "P":
            note = tr("The cells beyond the edge are empty.")
        else:
            note = tr("The cells beyond the edge are those of the edge that it is joined to.")
        decision = decision.with_note(note)
    return Explanation(states, decision)


def _in_order(world: Viewable, rule: Ordered, x: int, y: int, one_row: bool) -> Explanation:
    """Explain a cell by what it sees once those before it in the order have been updated."""
    box = rule.box
    assert box
    cells = world.render(View.of(box))
    seen = rule.cells_seen_by(cells, world.generation, y - box.top, x - box.left)
    midway = Pattern(Quadtree.from_array(seen, box.left, box.top), rule.base, world.generation)
    states, decision = explain_cell(midway, x, y, one_row=one_row)
    changed = int((states != states_around(world, Box.at(x, y, 1, 1)))[decision.neighbours].sum())
    note = tr_plural(
        "This is at its turn, when {n:,} neighbour will have changed.",
        "This is at its turn, when {n:,} neighbours will have changed.",
        changed,
    )
    return Explanation(states, decision.with_note(note))
