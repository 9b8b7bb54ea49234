"""How each rule family decides a cell's next state.

A rule family registers one function with `decide`, or with `placed.decide_at` if it needs to know
where the cell is.
"""

from functools import cache, lru_cache, singledispatch

import numpy as np

from engine.explain.decision import Decision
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
from engine.rules.elementary import Elementary
from engine.rules.extensions import Extension
from engine.rules.generations import Generations
from engine.rules.history import History
from engine.rules.investigator import COUNTED, Force, Investigator, force_on
from engine.rules.life_super import WALL, Super
from engine.rules.models.elements import Elements
from engine.rules.models.traffic import Traffic
from engine.rules.neighbourhoods import BITS, CENTRE, MOORE, NEIGHBOURS, cells_at, hensel_letters
from engine.rules.rule_files import FileRule
from engine.rules.tables import Table
from engine.rules.trees import MOORE_ORDER, Tree
from engine.rules.two_state import TwoState
from engine.rules.von_neumann import SIDES, JvN29
from engine.rules.wireworld import WireWorld
from engine.sentences import capitalised, series, tr, tr_context, tr_plural

_BIT_AT = np.arange(8, -1, -1).reshape(3, 3)


def living_states(rule: Rule) -> list[int]:
    """Return the states that a cell is born into and dies out of."""
    if rule.source or isinstance(rule.unordered, Traffic | Elements | JvN29):
        return list(range(1, rule.states))
    if isinstance(acting := rule.unordered.acting_at(0), Extension):
        return list(filter(acting.is_alive, range(rule.states)))
    return [1]


@singledispatch
def decide(rule: Rule, states: Array, generation: int) -> Decision:
    """Decide on the middle one of a square of states."""
    raise NotImplementedError(rule)


@decide.register
def _elements(rule: Elements, states: Array, generation: int) -> Decision:
    own, neighbours = int(states[1, 1]), np.arange(9).reshape(3, 3) != 4
    if not own:
        return Decision(
            0,
            neighbours,
            0,
            tr_context("situation", "Empty"),
            tr("stays empty"),
            tr("empty cells never change"),
        )
    conqueror, child = (own - 3) % 5 + 1, own % 5 + 1
    name, conqueror_name, child_name = (rule.state_names[n - 1] for n in (own, conqueror, child))
    conquerors, children = (int((states == state).sum()) for state in (conqueror, child))
    if conquerors >= rule.to_overcome:
        after, outcome = conqueror, tr("becomes {state}", state=conqueror_name)
        clause = tr("at least {count} {element}", count=rule.to_overcome, element=conqueror_name)
    elif children >= rule.to_generate:
        after, outcome = child, tr("becomes {state}", state=child_name)
        clause = tr("at least {count} {element}", count=rule.to_generate, element=child_name)
    else:
        after, outcome = own, tr("stays {state}", state=name)
        clause = tr(
            "it takes {conquerors} {conqueror} or {children} {child}",
            conquerors=rule.to_overcome,
            conqueror=conqueror_name,
            children=rule.to_generate,
            child=child_name,
        )
    situation = tr(
        "{element}, beside {conquerors} {conqueror} and {children} {child}",
        element=capitalised(name),
        conquerors=conquerors,
        conqueror=conqueror_name,
        children=children,
        child=child_name,
    )
    note = tr(
        "{conqueror} overcomes {element}, and {element} generates {child}.",
        conqueror=capitalised(conqueror_name),
        element=name,
        child=child_name,
    )
    return Decision(after, neighbours, conquerors + children, situation, outcome, clause, note)


@decide.register
def _two_state(rule: TwoState, states: Array, generation: int) -> Decision:
    if not rule.has_b0:
        return _by_table(rule, states == 1)
    # A generation whose background is alive is shown with dead and alive swapped.
    now, then = (rule.cycle == 1 or at % 2 == 1 for at in (generation, generation + 1))
    return shown_inverted(_by_table(rule, (states == 1) ^ now), now, then)


@decide.register
def _elementary(rule: Elementary, states: Array, generation: int) -> Decision:
    left, own, right = states[1].tolist()
    bit = 4 * left + 2 * own + right
    lives = rule.number >> bit & 1
    situation = tr("{life}, in the middle of the three cells {bit:03b}", life=life_of(own), bit=bit)
    outcome, clause = outcome_of(own, bool(lives)), _bit_clause(bit, str(rule.number), bool(lives))
    return Decision(lives, _places(cells_at("W E")), left + right, situation, outcome, clause)


@decide.register
def _generations(rule: Generations, states: Array, generation: int) -> Decision:
    return faded(_by_table(rule.base, states == 1), middle_of(states), rule.states)


@decide.register
def _history(rule: History, states: Array, generation: int) -> Decision:
    state, walls = middle_of(states), states == rule.states - 1
    plain = _by_table(rule.base, states % 2 == 1)
    if walls[1, 1]:
        return plain._replace(
            next_state=state,
            situation=tr("A wall"),
            outcome=tr_context("outcome", "stays"),
            clause=tr("walls never change"),
        )
    if state % 2 and walls.any():
        plain = Decision(
            0,
            plain.neighbours | walls,
            plain.counted,
            tr("Alive, beside a wall"),
            tr_context("outcome", "dies"),
            tr("walls kill"),
        )
    changes = {0: 1, 2: 1, 4: 3} if plain.next_state else {1: 2, 3: 4, 5: 4}
    after = changes.get(state, state)
    note = (
        tr("Its next state is “{state}”.", state=rule.state_names[after - 1]) if after > 1 else ""
    )
    return plain._replace(next_state=after, note=note)


@decide.register
def _super(rule: Super, states: Array, generation: int) -> Decision:
    state, around = middle_of(states), _states_around(rule, states)
    plain = _by_table(rule.base, states % 2 == 1)
    after = rule.next_state(state, bool(plain.next_state), around)
    if state == WALL:
        plain = plain._replace(
            situation=tr("A wall"),
            outcome=tr_context("outcome", "stays"),
            clause=tr("walls never change"),
        )
    elif WALL in around and (state % 2 or (state and not after)):
        situation = tr("{state}, beside a wall", state=capitalised(_named(rule, state)))
        outcome = tr_context("outcome", "dies") if state % 2 else tr_context("outcome", "vanishes")
        plain = plain._replace(situation=situation, outcome=outcome, clause=tr("walls kill"))
    is_plain = after == state or (after < 2 and state < 2)
    note = "" if is_plain else tr("Its next state is “{state}”.", state=_named(rule, after))
    return plain._replace(next_state=after, note=note)


@decide.register
def _investigator(rule: Investigator, states: Array, generation: int) -> Decision:
    state = middle_of(states)
    force = force_on(state, _states_around(rule, states))
    plain = _by_table(rule.base, np.isin(states, list(COUNTED[state == 1])))
    after = rule.next_state(state, bool(plain.next_state), force)
    if state > 1:
        situation = capitalised(_named(rule, state))
        outcome = _change(rule, state, after)
        clause = tr("it takes no notice of its neighbours")
        return Decision(after, _places(0), 0, situation, outcome, clause)
    if not force:
        return plain
    situation, clause = {
        Force.KILLS: (tr("Alive, beside a killer"), tr("whatever the count")),
        Force.SPAWNS: (tr("Dead, beside a spawner"), tr("whatever the count")),
        Force.NO_PARENT: (
            tr("Dead, beside a catalyst"),
            tr("a birth there takes a real live neighbour"),
        ),
    }[force]
    outcome = outcome_of(state == 1, after == 1)
    return Decision(after, _places(rule.base.neighbours), plain.counted, situation, outcome, clause)


def _states_around(rule: Extension, states: Array) -> frozenset[int]:
    return frozenset(states[_places(rule.base.neighbours)].tolist())


def _named(rule: Rule, state: int) -> str:
    return rule.state_names[state - 1] if state else tr_context("state", "empty")


def _change(rule: Rule, state: int, after: int) -> str:
    if after == state:
        return tr("stays as it is")
    return tr("becomes “{state}”", state=_named(rule, after))


@decide.register
def _wireworld(rule: WireWorld, states: Array, generation: int) -> Decision:
    neighbours = _places(MOORE)
    heads = int((states[neighbours] == 1).sum())
    wire = tr_plural("Wire, beside {n:,} electron head", "Wire, beside {n:,} electron heads", heads)
    after, situation, outcome, clause = [
        (0, tr_context("situation", "Empty"), tr("stays empty"), tr("empty cells never change")),
        (2, tr("An electron head"), tr("becomes a tail"), tr("a head always does")),
        (3, tr("An electron tail"), tr("becomes wire"), tr("a tail always does")),
        (1, wire, tr("becomes a head"), tr("1 or 2 heads"))
        if heads in (1, 2)
        else (3, wire, tr("stays wire"), tr("it takes 1 or 2 heads")),
    ][middle_of(states)]
    return Decision(after, neighbours, heads, situation, outcome, clause)


@decide.register
def _von_neumann(rule: JvN29, states: Array, generation: int) -> Decision:
    state, around = middle_of(states), [int(states.flat[8 - BITS[side]]) for side in SIDES]
    after, reason = rule.change(state, around)
    outcome = _change(rule, state, after)
    occupied, situation = len(around) - around.count(0), capitalised(_named(rule, state))
    return Decision(after, _places(NEIGHBOURS["V"]), occupied, situation, outcome, reason)


@decide.register
def _from_file(rule: FileRule, states: Array, generation: int) -> Decision:
    at = {name: int(states.flat[8 - bit]) for name, bit in BITS.items()}
    logic = rule.logic
    after, names, clause = _by_tree(logic, at) if isinstance(logic, Tree) else _by_lines(logic, at)
    count = sum(at[name] > 0 for name in names)
    return Decision(
        after,
        _places(cells_at(" ".join(names))),
        count,
        tr_plural(
            "State {state}, with {n:,} occupied neighbour",
            "State {state}, with {n:,} occupied neighbours",
            count,
            state=at["C"],
        ),
        tr("stays as it is") if after == at["C"] else tr("becomes state {after}", after=after),
        clause,
        tr("The rule reads {states}.", states=series(f"{name} {at[name]}" for name in names)),
    )


def _by_table(rule: TwoState, alive: Array) -> Decision:
    """Decide between dead and alive, by whichever notation the rule is written in."""
    cells, seen = int((alive << _BIT_AT).sum()), _neighbours_of(rule)
    lives, is_alive = bool(rule.table >> cells & 1), bool(cells & CENTRE)
    count, outcome, note = (cells & seen).bit_count(), outcome_of(is_alive, lives), ""
    situation = with_neighbours(is_alive, count)
    if rule.text.startswith("MAP"):
        clause: str = tr("the MAP gives {lives:d} for just these neighbours", lives=lives)
    elif rule.text.startswith("W"):
        situation = tr(
            "{life}, below the cells {cells:03b}", life=life_of(is_alive), cells=cells >> 6
        )
        clause = _bit_clause(cells >> 6, rule.text[1:], lives)
        clause = tr("cells never die in a Wolfram rule") if is_alive else clause
    else:
        shapes = {} if rule.counts else hensel_letters(count, rule.suffix)
        letter = next((letter for letter in shapes if cells & seen in shapes[letter]), "")
        if letter:
            situation = tr(
                "{situation} in the shape {shape}", situation=situation, shape=f"{count}{letter}"
            )
        clause = count_clause(is_alive, lives, f"{count}{letter}")
        if is_alive and not lives and rule.counts and (enough := rule.counts.survivals):
            note = tr("That is too few to survive.") if count < min(enough) else note
            note = tr("That is too many to survive.") if count > max(enough) else note
    return Decision(int(lives), _places(seen), count, situation, outcome, clause, note)


def _bit_clause(bit: int, number: str, lives: bool) -> str:
    return tr("bit {bit} of {number} is {lives:d}", bit=bit, number=number, lives=lives)


@lru_cache(maxsize=32)
def _neighbours_of(rule: TwoState) -> int:
    if rule.text.startswith("W"):
        return cells_at("NW N NE")
    if not rule.text.startswith("MAP"):
        return rule.neighbours
    outcomes = [rule.table >> cells & 1 for cells in range(512)]
    matters = (any(outcomes[n] != outcomes[n ^ 1 << bit] for n in range(512)) for bit in range(9))
    return MOORE & sum(does << bit for bit, does in enumerate(matters))


def _by_tree(tree: Tree, at: dict[str, int]) -> tuple[int, tuple[str, ...], str]:
    names, node = MOORE_ORDER if tree.sees_corners else MOORE_ORDER[4:], tree.root
    for name in (*names, "C"):
        node = int(tree.branches[node, at[name]])
    return node, names, tr("where its decision tree leads")


def _by_lines(table: Table, at: dict[str, int]) -> tuple[int, tuple[str, ...], str]:
    accepts = table.sets[:, [at[name] for name in ("C", *table.neighbours)]]  # [set, cell]
    rows = np.flatnonzero(accepts[table.inputs[:, 0], 0])
    for cell in range(1, accepts.shape[1]):
        columns = table.inputs[rows, 1:] if table.permutes else table.inputs[rows, cell : cell + 1]
        rows = rows[accepts[columns, cell].any(axis=1)]
    for row in rows:
        if not table.permutes or _can_pair(accepts[table.inputs[row, 1:], 1:].tolist()):
            after = int(table.outputs[row])
            centre, *around = (_spelled(table.sets[index]) for index in table.inputs[row])
            parts = {"centre": centre, "around": series(around), "after": after}
            if table.permutes:
                clause = tr("{centre} with {around} in any order → {after}", **parts)
            else:
                clause = tr("{centre} with {around} → {after}", **parts)
            return after, table.neighbours, clause
    return at["C"], table.neighbours, tr("no transition matches")


def _can_pair(accepts: list[list[bool]]) -> bool:
    """Say whether each column can be given a neighbour of its own that it accepts."""

    @cache
    def fills(free: frozenset[int]) -> bool:
        return not free or any(accepts[len(free) - 1][n] and fills(free - {n}) for n in free)

    return fills(frozenset(range(len(accepts))))


def _spelled(accepted: Array) -> str:
    if accepted.all():
        return tr_context("state", "any")
    states = [str(state) for state in np.flatnonzero(accepted)]
    return "|".join(states[:4] + ["…"] * (len(states) > 4))


def _places(cells: int) -> Array:
    places: Array = cells >> _BIT_AT & 1 == 1
    return places
