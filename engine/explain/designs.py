"""Which of a design's sentences decides a cell."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from engine.explain.decision import Decision
from engine.native import Array
from engine.rules.designs.design import Clause, Condition, Design
from engine.rules.designs.rules import ChanceDesign, Designed
from engine.rules.neighbourhoods import BITS
from engine.sentences import (
    all_of,
    capitalised,
    in_english,
    paragraph,
    tr,
    tr_context,
    tr_plural,
    with_article,
)


def decide_by_design(rule: Designed, states: Array, generation: int, x: int, y: int) -> Decision:
    """Decide on the middle one of a square of states, which is the cell at (x, y)."""
    design, own = rule.design.shown(), int(states[1, 1])
    neighbours = np.zeros((3, 3), np.bool_)
    neighbours.flat[[8 - BITS[place] for place in design.places]] = True
    around = states[neighbours].tolist()
    luck = rule.luck(generation, x, y) if isinstance(rule, ChanceDesign) else None
    after, reason, notes = own, tr("no sentence matches"), []
    for index, clause in enumerate(design.clauses):
        if not clause.fits(own, around):
            continue
        if not luck or luck[index]:
            after, reason = (
                clause.becomes,
                tr(
                    "sentence {number}: “{sentence}”",
                    number=index + 1,
                    sentence=sentence(design, clause),
                ),
            )
            break
        notes.append(
            tr(
                "The {percent}% chance of sentence {number} does not come up.",
                percent=_percent(clause),
                number=index + 1,
            )
        )
    name = _name(design, after)
    outcome = tr("stays {state}", state=name) if after == own else tr("becomes {state}", state=name)
    situation = _situation(design, own, around)
    occupied = len(around) - around.count(0)
    return Decision(after, neighbours, occupied, situation, outcome, reason, paragraph(*notes))


def sentence(design: Design, clause: Clause) -> str:
    """Return a clause in the words of the page's designer."""
    cell, state = _subject(design, clause.was), _name(design, clause.becomes)
    if conditions := [_condition(design, each) for each in clause.conditions]:
        text = tr(
            "{cell} becomes {state} if {conditions}",
            cell=cell,
            state=state,
            conditions=reduce(_both, conditions),
        )
    else:
        text = tr("{cell} becomes {state}", cell=cell, state=state)
    if clause.chance is None:
        return text
    return tr("{sentence}, with a chance of {percent}%", sentence=text, percent=_percent(clause))


def _both(first: str, second: str) -> str:
    return tr_context("two conditions", "{first} and {second}", first=first, second=second)


def _condition(design: Design, condition: Condition) -> str:
    least, most = condition.least, condition.most
    state = (
        tr_context("state", "not empty")
        if condition.state is None
        else _name(design, condition.state)
    )
    if most is None:
        return tr_plural(
            "at least {n} neighbour is {state}",
            "at least {n} neighbours are {state}",
            least or 0,
            state=state,
        )
    if least is None:
        return tr_plural(
            "at most {n} neighbour is {state}",
            "at most {n} neighbours are {state}",
            most,
            state=state,
        )
    if least == most:
        return tr_plural(
            "exactly {n} neighbour is {state}",
            "exactly {n} neighbours are {state}",
            most,
            state=state,
        )
    return tr_plural(
        "between {least} and {n} neighbour is {state}",
        "between {least} and {n} neighbours are {state}",
        most,
        least=least,
        state=state,
    )


def _situation(design: Design, own: int, around: Sequence[int]) -> str:
    cell = _subject(design, own)
    counts = [
        tr_plural(
            "{n} {state} neighbour",
            "{n} {state} neighbours",
            around.count(state),
            state=_name(design, state),
        )
        for state in sorted(set(around) - {0})
    ]
    if not counts:
        return tr("{cell}, with only empty neighbours", cell=cell)
    return tr(
        "{cell}, with {neighbours}",
        cell=cell,
        neighbours=in_english(" and ".join(counts), all_of(counts)),
    )


def _subject(design: Design, state: int | None) -> str:
    if state is None:
        return tr("Any cell")
    return capitalised(with_article(tr("{state} cell", state=_name(design, state))))


def _name(design: Design, state: int) -> str:
    return design.states[state - 1].name if state else tr_context("state", "empty")


def _percent(clause: Clause) -> str:
    return np.format_float_positional(clause.chance or 0, trim="-")
