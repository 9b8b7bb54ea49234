"""Golly's .rule files: where they are found, and what is refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import formats
from engine.errors import LimitError, PetriError, RuleError
from engine.rules.rule_files import read_rule_file
from tests.support import fuzzing
from tests.support.files import MANGLINGS, mutations, zipped

# Every cell moves one step to the right, and changes between states 1 and 2.
TABLE = """@RULE Drift
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={a}
var c=a
var d{a}
a,b,c,d,1,2  # the centre, N, E, S, W and the result
a,b,c,d,2,1
a,b,c,d,0,0
@COLORS
1 255 0 0
2 0 0 255 blue
"""
# Every cell dies.
TREE = """@RULE Drift
@TREE
num_states=3
num_neighbors=4
num_nodes=5
1 0 0 0
2 0 0 0
3 1 1 1
4 2 2 2
5 3 3 3
"""
PATTERN = "x = 2, y = 1, rule = Drift\nAB!\n"
DRIFTED = {(1, 0, 2), (2, 0, 1)}


def stepped(world):
    world.step(1)
    return set(world.cells())


@pytest.mark.parametrize(
    "data",
    [PATTERN + TABLE, TABLE + PATTERN, zipped({"a.rle": PATTERN, "rules/Drift.rule": TABLE})],
    ids=["after", "before", "zip"],
)
def test_a_rule_may_come_with_its_pattern(data):
    world = engine.loads(data)
    assert world.rule.colours == ((255, 0, 0), (0, 0, 255))
    assert stepped(world) == DRIFTED


@pytest.mark.parametrize(
    "how",
    [
        "utf-16",
        "CR",
        "indented",
        "non-breaking spaces",
        "code tags",
        "capital code tags",
        "HTML",
        "fenced",
        "upper case",
        "lower case",
        "gzip",
        "zip",
    ],
)
def test_a_rule_file_reads_the_same_however_it_arrives(how):
    [reading] = formats.read(MANGLINGS[how](TABLE))
    [reading] = formats.read("AB!", rule=reading.pattern.rule)
    assert stepped(engine.World(reading.pattern)) == DRIFTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_rule_is_found_in_a_folder(tmp_path, encoding):
    (tmp_path / "Drift.rule").write_text(f"{TABLE}# Zoë\n", encoding, newline="\r\n")
    assert stepped(engine.loads(PATTERN, rules_dir=tmp_path)) == DRIFTED
    assert stepped(engine.loads(PATTERN + TREE, rules_dir=tmp_path)) == set()
    with pytest.raises(RuleError, match="--rules"):
        engine.loads(PATTERN)


@pytest.mark.parametrize("suffix", [".rle", ".mc"])
def test_a_saved_pattern_carries_its_rule(tmp_path, suffix):
    engine.loads(PATTERN + TABLE).save(tmp_path / f"a{suffix}")
    assert stepped(engine.load(tmp_path / f"a{suffix}")) == DRIFTED


def test_every_rule_that_comes_with_golly_is_read(golly):
    paths = sorted((golly.data / "Rules").glob("*.rule"))
    assert paths
    assert [engine.load(path).rule.notation for path in paths] == [path.stem for path in paths]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (TABLE.replace("d,2,1", "d,3,1"), "line 11: '3'"),
        (TABLE.replace("d,2,1", "2,1"), "line 11: a transition needs 6"),
        (TABLE.replace("d,0,0", "d,0,1"), "empty space"),
        (TABLE.replace("none", "rotate8"), "symmetry"),
        (TABLE.replace("n_states:3", "n_states:257"), "2 to 256"),
        (TREE.replace("3 1 1 1", "3 1 4 1"), "line 8"),
        ("@RULE Drift\n@COLORS\n", "no @TABLE or @TREE"),
    ],
    ids=range(7),
)
def test_a_faulty_rule_is_refused_with_its_cause(source, cause):
    with pytest.raises(RuleError, match=cause):
        engine.loads(PATTERN + source)


@pytest.mark.parametrize(
    ("lines", "limit"),
    [
        ("a,a,b,b,c,c\n", "transitions"),
        ("1,1,1,1,1,1\n" * 50_000, "lines"),
        ("".join(f"var v{number}={{1}}\n" for number in range(10_001)), "variables"),
        ("#" * 2**23, "8 MB"),
    ],
    ids=range(4),
)
def test_a_table_that_explodes_is_refused(lines, limit):
    states = ",".join(map(str, range(256)))
    head = TABLE[: TABLE.index("a,b")].replace(":3", ":256").replace("0,1,2", states)
    with pytest.raises(LimitError, match=limit):
        read_rule_file(head + lines)


@settings(max_examples=fuzzing.sample(150))
@given(st.data())
@pytest.mark.parametrize("source", [TABLE, TREE], ids=["table", "tree"])
def test_a_mutated_rule_runs_or_is_refused_with_our_own_errors(source, data):
    text = data.draw(mutations(source.encode(), "0123459abd,{}=:@#\n ²"))
    try:
        world = engine.loads(PATTERN.encode() + text)
    except PetriError:
        return
    assert all(0 < state < world.rule.states for _, _, state in stepped(world))


SPROUT = "# Grows\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n"


def test_an_old_table_is_named_after_its_file(tmp_path):
    (tmp_path / "Sprout.table").write_text(SPROUT)
    assert str(engine.load(tmp_path / "Sprout.table").rule) == "Sprout"
    seed = "x = 1, y = 1, rule = Sprout\no!"
    for world in (
        engine.loads(seed, rules_dir=tmp_path),
        engine.loads(zipped({"Rules/Sprout.table": SPROUT, "one.rle": seed})),
    ):
        world.step(5)
        assert world.population == 37  # as bgolly gives


def test_an_old_tree_is_read():
    nodes = "".join(f"{level} {level - 2} {level - 2}\n" for level in range(2, 6))
    tree = f"num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n{nodes}"
    [reading] = formats.read(tree, file_name="Still.tree")
    assert (reading.format, str(reading.pattern.rule)) == ("rule file", "Still")


def test_states_have_the_names_that_a_rule_file_gives():
    table = SPROUT.replace("n_states:2", "n_states:3")
    [reading] = formats.read(f"@RULE A\n@TABLE\n{table}@NAMES\n0 air\n2 old wood # bark\n")
    assert reading.pattern.rule.state_names == ("state 1", "old wood")
