"""How the families decide in which a cell's neighbours may depend on where it is."""

from functools import singledispatch

import numpy as np

from engine.explain.decision import Decision
from engine.explain.families import decide
from engine.explain.words import (
    count_clause,
    faded,
    life_of,
    middle_of,
    outcome_of,
    shown_inverted,
    with_neighbours,
)
from engine.native import Array
from engine.rules import Rule
from engine.rules.alternating import Alternating
from engine.rules.counting import DIGITS, Tiling
from engine.rules.margolus import FULL, Margolus
from engine.rules.ranged import Ranged
from engine.sentences import tr, tr_context, tr_plural

_CORNERS = (
    tr_context("corner", "top left"),
    tr_context("corner", "top right"),
    tr_context("corner", "bottom left"),
    tr_context("corner", "bottom right"),
)


@singledispatch
def decide_at(rule: Rule, states: Array, generation: int, site: int) -> Decision:
    """Decide on the middle one of a square of states, which is at a site of its rule."""
    return decide(rule, states, generation)


@decide_at.register
def _alternating(rule: Alternating, states: Array, generation: int, site: int) -> Decision:
    acting = rule.acting_at(generation)
    if generation % 2:
        note = tr("The generation is odd, so it is the turn of the second rule.")
    else:
        note = tr("The generation is even, so it is the turn of the first rule.")
    return decide_at(acting, states, generation, site).with_note(note)


@decide_at.register
def _tiling(rule: Tiling, states: Array, generation: int, site: int) -> Decision:
    neighbours = np.zeros(states.shape, bool)
    xs, ys = np.array(rule.neighbours[site]).T + rule.reach
    neighbours[ys, xs] = True
    count, alive = int(states[neighbours].sum()), middle_of(states) == 1
    lives = count in (rule.survivals if alive else rule.births)
    situation, clause = with_neighbours(alive, count), count_clause(alive, lives, DIGITS[count])
    return Decision(int(lives), neighbours, count, situation, outcome_of(alive, lives), clause)


@decide_at.register
def _ranged(rule: Ranged, states: Array, generation: int, site: int) -> Decision:
    now, then = rule.is_inverted(generation), rule.is_inverted(generation + 1)
    states, weights = states ^ now, rule.weights_at(site)
    state = middle_of(states)
    count = int((weights * np.array(rule.state_weights, np.uint8)[states]).sum())
    alive = state == 1
    letter, spans = ("S", rule.survivals) if alive else ("B", rule.births)
    met = [(low, high) for low, high in spans if low <= count <= high]
    listed = ",".join(f"{low}..{high}" if high > low else str(low) for low, high in met or spans)
    if rule.is_weighted:
        situation = tr(
            "{life}, with a weight of {weight:,} within {radius}",
            life=life_of(alive),
            weight=count,
            radius=rule.radius,
        )
    else:
        situation = tr_plural(
            "{life}, with {n:,} live cell within {radius}",
            "{life}, with {n:,} live cells within {radius}",
            count,
            life=life_of(alive),
            radius=rule.radius,
        )
    if alive and middle_of(weights):
        situation = tr("{situation}, itself included", situation=situation)
    if met:
        clause = letter + listed
    elif spans:
        clause = tr_context("rule part", "outside {part}", part=letter + listed)
    else:
        clause = tr_context("rule part", "{letter} is empty", letter=letter)
    plain = Decision(len(met), weights != 0, count, situation, outcome_of(alive, bool(met)), clause)
    return shown_inverted(faded(plain, state, rule.states), now, then)


@decide_at.register
def _margolus(rule: Margolus, states: Array, generation: int, site: int) -> Decision:
    is_odd = generation % 2 == 1
    corner = site ^ 0b11 if is_odd else site  # the cell's place in its block
    row, column = divmod(corner, 2)
    block = np.zeros(states.shape, bool)
    block[1 - row : 3 - row, 1 - column : 3 - column] = True
    now, then = rule.strobes and is_odd, rule.strobes and not is_odd
    before = int(states[block] @ [1, 2, 4, 8]) ^ (FULL if now else 0)
    after = rule.table[before]
    alive, lives = bool(before >> corner & 1), bool(after >> corner & 1)
    block[1, 1] = False
    literal = Decision(
        int(lives),
        block,
        before.bit_count() - alive,
        tr_plural(
            "{life}, at the {corner} of a block with {n:,} live cell",
            "{life}, at the {corner} of a block with {n:,} live cells",
            before.bit_count(),
            life=life_of(alive),
            corner=_CORNERS[corner],
        ),
        outcome_of(alive, lives),
        tr("block {before} becomes {after}", before=before, after=after),
    )
    key = tr("A block's number adds 1 and 2 for its top cells, and 4 and 8 for its bottom ones.")
    return shown_inverted(literal, now, then).with_note(key)
