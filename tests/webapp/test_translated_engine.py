"""What the engine says of fates, cells, rules and files has no English left once translated."""

import re

import numpy as np
import pytest

import engine
from engine import formats
from engine.analysis import words
from engine.analysis.summary import census_rows
from engine.errors import PetriError
from engine.kinds import kind_of
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import parse_rule
from engine.rules.designs.design import Clause, Condition, Design, NamedState
from engine.rules.designs.rules import rule_of
from engine.sentences import from_data
from webapp.languages import translated
from webapp.protocol import descriptions

# Names of programs, formats and notations, which stay as they are in any language.
KEPT = re.compile(
    r"Petri|Golly|HighLife|Wolfram|Hensel|Margolus|apgcode|xs\d|macrocell|gzip|Rules"
    r"|\.\w+|--rules|@\w+|\b[BS]\d[\w/-]*"
)
FATES = [
    "o!",
    "2o$2o!",
    "3o!",
    "bo$2bo$3o!",
    "bo2bo$o$o3bo$4o!",
    "3o$bo!",
    "2o$2o8$9bo$10bo$8b3o!",
    "3o$o$bo8$9bo$10bo$8b3o!",
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
    "11bo3bo$12b2o!",
]
DESIGN = Design(
    1,
    "林",
    "moore",
    1,
    (NamedState("树", "34a860"), NamedState("火", "f0625a")),
    (
        Clause(1, 2, (Condition(2, 1, None), Condition(None, 2, 6)), 50),
        Clause(2, 0, (Condition(1, None, 4),), None),
        Clause(None, 1, (Condition(1, 3, 3),), None),
    ),
)
RULES = [
    "B3/S23:T8,8",
    "B3/S23:P8,0",
    "B2-a/S12",
    "B03/S23",
    "B3/S23|B36/S23",
    "B3/S23:K8*,8@sweep",
    "345/2/4",
    "LifeHistory",
    "LifeSuper",
    "LifeInvestigator",
    "WireWorld",
    "Hutton32",
    "Critters",
    "Bosco",
    "W30",
    "ECA30",
    "Elements3,3",
    "NaSch5,0.5:T8",
    "B2/S12L",
]
TABLE = "@RULE 表\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n"


def assert_chinese(*texts):
    for text in texts:
        chinese = translated(text, "zh")
        assert not re.search(r"[a-z]{2}", KEPT.sub("", chinese or "")), chinese


@pytest.mark.parametrize("cells", FATES)
def test_a_verdict_is_translated(cells):
    fate = engine.identify(engine.loads(cells))
    assert_chinese(words.headline_of(fate), words.story_of(fate), words.evidence_of(fate))
    for fact in words.facts_of(fate):
        assert_chinese(fact.name, fact.value, fact.meaning)
    for row in census_rows(fate):
        assert_chinese(row.name, row.sort)
    assert_chinese(*(count for _, count in words.periods_of(fate)))


def test_a_verdict_as_json_is_plain_text():
    assert type(engine.identify(engine.named("glider")).as_json()["name"]) is str


def explanations(rule):
    """Yield the text of the decisions on the cells of a small soup, in two generations."""
    random = np.random.default_rng(1)
    states = random.integers(1, rule.states, (8, 8)) * random.integers(0, 2, (8, 8))
    cells = Quadtree.from_array(states.astype(np.uint8), -4, -4)
    for generation in (0, 1):
        pattern = Pattern(cells, rule, generation).confined()
        for x in range(-4, 4):
            for y in range(-2, 2):
                decision = kind_of(rule).explain(pattern, x, y).decision
                yield from (decision.situation, decision.outcome, decision.clause, decision.note)


@pytest.mark.parametrize("text", RULES)
def test_a_rule_and_its_explanations_are_translated(text):
    rule = parse_rule(text)
    described = descriptions.rule(rule)
    assert_chinese(described.space, described.caveat, *described.state_names, *explanations(rule))


def test_the_explanations_of_a_design_and_of_a_table_are_translated():
    assert_chinese(*explanations(rule_of(DESIGN)))
    assert_chinese(*explanations(formats.read(TABLE + "1,1,0,0,2,2")[0].pattern.rule))


def test_the_five_elements_have_their_own_names():
    described = descriptions.rule(parse_rule("Elements3,3"))
    assert "".join(translated(name, "zh") for name in described.state_names) == "木火土金水"
    assert [translated(verb, "zh") for verb, _ in described.relations] == ["相生", "相克"]


@pytest.mark.parametrize(
    "text", ["B9/S23", "B3/S23:K8,0", "B3/S23:T8,8@3", "M1,2", "B03/S|B3/S", "R999,C0,S1,B1", "规"]
)
def test_the_refusal_of_a_rule_is_translated(text):
    with pytest.raises(PetriError) as refusal:
        parse_rule(text)
    assert_chinese(str(refusal.value))


@pytest.mark.parametrize(
    "data",
    [
        "",
        "just some words",
        b"%PDF-1.4",
        b"\x1f\x8b\x08 cut",
        "x = 3, y = 1\n3o?o!",
        "x = 1, y = 1, rule = B9/S\no!",
        "[[0,1,0],[1,1],[0,1,0]]",
        "[[0,1,0],[1,2,1],[0,1,0]]",
        "xs5_33",
        TABLE + "1,1",
    ],
)
def test_the_refusal_of_a_file_is_translated(data):
    with pytest.raises(PetriError) as refusal:
        formats.read(data)
    assert_chinese(str(refusal.value))


@pytest.mark.parametrize(
    "text",
    ["x = 3, y = 1\n3o", "x = 9, y = 1, rule = B3/S23:T4,4\n9o!", "1 0\n2 1\n0 2\n1 2\n2 2"],
)
def test_warnings_and_what_a_file_keeps_are_translated(text):
    reading = formats.read(text)[0]
    assert reading.warnings
    assert_chinese(*reading.warnings)
    assert_chinese(*(formats.assess(reading.pattern, end) for end in (".rle", ".cells", ".rule")))


def test_only_english_gives_a_name_an_article():
    name = words.one_of(from_data("Glider", "pattern"))
    assert [name, translated(name, "en"), translated(name, "zh")] == [
        "a glider",
        "a glider",
        "滑翔机",
    ]
