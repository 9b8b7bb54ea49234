"""Verdicts under History and Super rules, and the envelope."""

import random

import pytest

import engine
from engine.analysis.envelope import Envelope
from engine.analysis.marks import unmarked
from engine.jobs import finish
from engine.pattern import Pattern
from engine.rules import parse_rule
from engine.steppers import Resources
from engine.view import View
from tests.support import reference
from tests.support.cells import tree


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_a_marked_glider_is_a_glider(rule):
    fate = engine.identify(engine.loads("DA$2BC$EAA3.D!", rule=rule))
    assert (fate.kind, fate.period, fate.name, fate.population) == ("spaceship", 4, "Glider", 5)


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper", "B36/S23History:T16,16"])
def test_the_live_cells_among_walls_run_the_same_without_their_marks(rule):
    chance, states = random.Random(rule), parse_rule(rule).states
    rows = [[chance.choice([0, 1, chance.randrange(states)]) for _ in range(12)] for _ in range(12)]
    rows[3][3] = 6
    marked = engine.from_array(rows, rule=rule, at=(-6, -6))
    bare = engine.World(unmarked(marked.snapshot()))
    for _ in range(20):
        alive = [{(x, y) for x, y, state in each.cells() if state % 2} for each in (marked, bare)]
        assert alive[0] == alive[1]
        marked.step()
        bare.step()


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_walls_count_only_if_something_meets_them(rule):
    def fate_of(name, wall):
        world = engine.from_array(engine.named(name).to_array(), rule=rule)
        world[wall] = 6
        return engine.identify(world, max_gens=1000)

    gun = fate_of("Gosper glider gun", (0, 30))
    assert (gun.kind, gun.period, gun.emits) == ("gun", 30, {"xq4_153": 1})
    assert fate_of("glider", (100, 0)).name == "Glider"
    assert fate_of("glider", (100, 100)).kind == "settles"


@pytest.mark.parametrize("rule", ["B3/S23", "R1,C2,S2-3,B3"])
def test_an_envelope_is_every_cell_that_has_been_alive(rule):
    cells = reference.picture(".oo oo. .o.")
    envelope = Envelope(Pattern(tree(cells), parse_rule(rule)), Resources())
    finish(envelope.advance_to(40))
    ys, xs = envelope.render(View(-50, -50, 100, 100)).nonzero()
    expected = set().union(*(reference.run(cells, n) for n in range(41)))
    assert set(zip(xs - 50, ys - 50, strict=True)) == expected
