"""The phrases and the adjustments of a decision that several families share."""

from engine.explain.decision import Decision
from engine.native import Array
from engine.sentences import in_english, tr, tr_context, tr_plural


def middle_of(square: Array) -> int:
    """Return the value in the middle of a square."""
    return int(square.flat[square.size // 2])


def life_of(alive: bool) -> str:
    """Return the word that begins a cell's situation."""
    return tr_context("situation", "Alive") if alive else tr_context("situation", "Dead")


def outcome_of(alive: bool, lives: bool) -> str:
    """Return what a cell does."""
    if alive:
        return tr_context("outcome", "survives") if lives else tr_context("outcome", "dies")
    return tr_context("outcome", "is born") if lives else tr_context("outcome", "stays dead")


def with_neighbours(alive: bool, count: int) -> str:
    """Return the situation of a cell that has some live neighbours."""
    return tr_plural(
        "{life}, with {n:,} live neighbour",
        "{life}, with {n:,} live neighbours",
        count,
        life=life_of(alive),
    )


def count_clause(alive: bool, lives: bool, count: str) -> str:
    """Return the part of a B/S rule that a cell meets, or that the rule lacks."""
    part = ("S" if alive else "B") + count
    return part if lives else tr_context("rule part", "no {part}", part=part)


def faded(plain: Decision, state: int, states: int) -> Decision:
    """Turn death into fading through any further states, during which nothing else matters."""
    if states == 2 or state == 0 or (state == 1 and plain.next_state):
        return plain
    after = (state + 1) % states
    if state == 1:
        return plain._replace(next_state=after, outcome=tr("starts to fade"))
    return plain._replace(
        next_state=after,
        situation=tr("Fading, in state {state}", state=state),
        outcome=tr("goes on to state {after}", after=after) if after else tr("becomes empty"),
        clause=tr_plural("{n:,} state", "{n:,} states", states),
        note=tr("A fading cell takes no notice of its neighbours."),
    )


def shown_inverted(literal: Decision, now: bool, then: bool) -> Decision:
    """Allow for this generation or the next being shown with dead and alive swapped."""
    if not (now or then):
        return literal
    shown = literal.next_state ^ then
    look = tr_context("look", "alive") if shown else tr_context("look", "dead")
    if now and then:
        note = tr(
            "This generation and the next are shown with dead and alive swapped, so it will look "
            "{look}.",
            look=look,
        )
    elif now:
        note = tr(
            "This generation is shown with dead and alive swapped, so it will look {look}.",
            look=look,
        )
    else:
        note = tr(
            "The next generation is shown with dead and alive swapped, so it will look {look}.",
            look=look,
        )
    situation = literal.situation
    if now:
        situation = tr("Really {situation}", situation=in_english(situation.lower(), situation))
    return literal._replace(next_state=shown, situation=situation, note=note)
