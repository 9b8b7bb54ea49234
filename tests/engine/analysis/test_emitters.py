"""What guns and puffers emit, and how fast patterns grow. The figures are the Life Lexicon's."""

import pytest

import engine
from engine.analysis import summary, words
from tests.engine.analysis.test_fate import BLOCK, GLIDER, famous, identify, moved
from tests.support import reference

A_GLIDER = {"xq4_153": 1}


@pytest.mark.parametrize(
    ("name", "headline", "emits"),
    [
        ("Gosper glider gun", "Gun, period 30", A_GLIDER),
        ("New gun", "Gun, period 46", A_GLIDER),
        ("simkin-glider-gun", "Gun, period 120", A_GLIDER),  # its eater holds a boat by turns
        ("p256-gun", "Gun, period 256", A_GLIDER),
        ("Space rake", "Rake, c/2 orthogonal", A_GLIDER),
        ("Blinker puffer 1", "Puffer, c/2 orthogonal", {"xp2_7": 1}),
    ],
)
def test_an_emitter_says_what_it_emits(name, headline, emits):
    fate = engine.identify(engine.named(name))
    assert (words.headline_of(fate), fate.emits, fate.growth) == (headline, emits, "linear")


@pytest.mark.parametrize(("across", "way"), [(1, "down and right"), (-1, "down and left")])
def test_output_goes_the_way_that_its_gun_points(across, way):
    gun = {(across * x, y) for x, y in famous("Gosper glider gun")}
    farthest_x, _ = max(reference.run(gun, 150), key=lambda cell: cell[1])
    assert farthest_x * across > 36
    rows = summary.census_rows(identify(gun))
    assert rows == [(1, "Glider", f"c/4 diagonal, going {way}", "xq4_153")]


def test_bystanders_change_neither_a_guns_period_nor_its_output():
    gun, leaving = famous("Gosper glider gun"), {(-40 - x, -40 - y) for x, y in GLIDER}
    for others in (famous("Figure eight", -40), moved(BLOCK, -(10**6), 0), leaving):
        fate = identify(gun | others)
        assert (fate.kind, fate.period, fate.emits) == ("gun", 30, A_GLIDER)


@pytest.mark.parametrize("distance", [400, 10**6])
def test_a_stream_that_has_yet_to_hit_something_is_no_proof_of_a_gun(distance):
    gun = famous("Gosper glider gun")
    x, y = max(reference.run(gun, 150), key=lambda cell: cell[1])
    in_the_way = moved(BLOCK, x + distance, y + distance)
    assert identify(gun | in_the_way, max_gens=1000).kind == "unknown"


def test_a_gun_that_fires_at_a_distant_one_is_no_proof_of_a_gun():
    gun = famous("Gosper glider gun")
    assert identify(gun | moved(gun, 10**5 + 14, 10**5), max_gens=1000).kind == "unknown"


@pytest.mark.parametrize(
    ("rle", "rule", "growth"),
    [
        ("o!", "B12345678/S012345678", "quadratic"),  # a square of side 2t + 1
        ("o!", "W90", "other"),  # Sierpinski's triangle, whose exponent is 1.58
        ("o!", "W2", "linear"),  # a diagonal line
    ],
)
def test_kinds_of_growth(rle, rule, growth):
    fate = engine.identify(engine.loads(rle, rule=rule), max_gens=12_000)
    assert (fate.kind, fate.growth, words.headline_of(fate)) == ("grows", growth, "Keeps growing")


def test_a_breeder_that_outgrows_a_list_of_cells():
    assert words.headline_of(engine.identify(engine.named("Glider train breeder"))) == "Breeder"


def test_a_breeder(golly):
    fate = engine.identify(engine.load(golly.data / "Patterns/Life/Breeders/breeder.lif"))
    assert (fate.kind, fate.growth, words.headline_of(fate)) == ("grows", "quadratic", "Breeder")
