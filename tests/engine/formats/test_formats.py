"""Every format: what it means, and that it means the same however it arrives."""

import gzip
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import formats
from engine.errors import PatternError, PetriError, RuleError
from engine.pattern import Pattern
from engine.rules import LIFE, parse_rule
from tests.engine.formats.test_rle import HIGHLIFE, MANY_STATES, cells_of, read, states_of, tree
from tests.support.files import MANGLINGS, mutations, zipped
from tests.support.reference import picture

GLIDER = picture(".O. ..O OOO")
ROWS = ((0, 1, 0), (0, 0, 1), (1, 1, 1))
SAMPLES = {
    "RLE": "#CXRLE Pos=0,0\n#N Zoë\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n",
    "bare RLE": "bo$2bo$\n3o!\n",
    "plaintext": "!Name: Zoë\n!Rule: B36/S23\n.O\n..O\nOOO\n",
    "bare plaintext": ".*.\n..*\n***\n",
    "Life 1.05": "#Life 1.05\n#D Zoë\n#R 23/36\n#P 1 0\n*\n.*\n#P 0 2\n***\n",
    "Life 1.06": "#Life 1.06\n#R 23/36\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "macrocell": "[M2] (golly 3.3)\n#R B36/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "MCell": "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#D Zoë\n#L .A$2.A\n#L $3A\n",
    "apgcode": "xq4_456/b36s23\n",
    "tuples": "((0, 1, 0),\n (0, 0, 1),\n (1, 1, 1))\n",
    "bare CSV": "0,1,0\n0,0,1\n1,1,1\n",
    "bare TSV": "0\t1\t0\n0\t0\t1\n1\t1\t1\n",
    "bare digits": "010\n001\n111\n",
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_format_reads_the_same_however_it_arrives(name):
    def outcome(data):
        try:
            return [(cells_of(r.pattern), r.pattern.rule, r.warnings) for r in formats.read(data)]
        except PetriError as error:
            return str(error)

    rule = LIFE if name.startswith(("bare", "tuples")) else HIGHLIFE
    outcomes = {how: outcome(mangle(SAMPLES[name])) for how, mangle in MANGLINGS.items()}
    assert {how: got for how, got in outcomes.items() if got != [(GLIDER, rule, ())]} == {}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_paste_may_hold_several_patterns(name):
    other = SAMPLES[name].replace("xq4", "xq8")
    readings = formats.read(f"First\n{SAMPLES[name]}\nand second\n{other}")
    assert [cells_of(reading.pattern) for reading in readings] == [GLIDER, GLIDER]


@pytest.mark.parametrize("between", ["\n", "\nAnd another:\n", "[/code] or [code]\n"])
@pytest.mark.parametrize("first", SAMPLES)
def test_a_paste_may_hold_several_formats(first, between):
    def outcome(second):
        readings = formats.read(SAMPLES[first] + between + SAMPLES[second])
        return sorted((str(r.pattern.rule), sorted(cells_of(r.pattern))) for r in readings)

    def alone(name):
        return str(read(SAMPLES[name]).rule), sorted(GLIDER)

    others = [name for name in SAMPLES if name != first]
    if between == "\n" and first in ("plaintext", "Life 1.05"):
        others.remove("bare plaintext")  # which could be more rows of the first
    assert [n for n in others if outcome(n) != sorted([alone(first), alone(n)])] == []


@pytest.mark.parametrize(
    "text",
    [
        repr(ROWS),
        f"assert life_counter({ROWS}, 4) == 5, 'Example'",
        "life_counter(((0, 1, 0),  # top (1)\n    (0, 0, 1),\n    (1, 1, 1),), tick_n=1)",
        f">>> state = {ROWS}\n>>> life_counter(state, 1)\n5",
        json.dumps({"size": [3, 3], "cells": ROWS}, indent=2),
        json.dumps([[bool(cell) for cell in row] for row in ROWS]),
        '["010", "001", "111"]',
        "array([[0., 1., 0.],\n       [0., 0., 1.],\n       [1., 1., 1.]])",
        "0.000e+00 1.000e+00 0e+00\n0.0 0.0 1.0\n1 1 1",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "int a[3][3] = {{0,1,0},{0,0,1},{1,1,1}};",
        "A = [0 1 0; 0 0 1; 1 1 1]",
        "(0, 1, 0)\n(0, 0, 1)\n(1, 1, 1)",
        "（（０，１，０），（0、0、1），【1，1，1】）",  # noqa: RUF001
        'sep=;\na;b;c\n"0";"1";"0"\n0;0;1\n1;1;1\n;;\n',
        "0,1,0,\n0,0,1,\n1,1,1",
        "\t1\t\n\t\t1\n1\t1\t1",
        "0 1 0\n\n0 0 1\n\n1 1 1",
        "| a | b | c |\n|---|---|---|\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
        "#C Not xs4_33\n0,1,0\n0,0,1\n1,1,1",
    ],
)
def test_matrices_as_people_type_them(text):
    [reading] = formats.read(text)
    assert (cells_of(reading.pattern), reading.format, reading.warnings) == (GLIDER, "matrix", ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("((0, 1, 0), (0, 1), (1, 1, 1))", "Row 2 has 2 values"),
        ("((0, 1, 0), (), (1, 1, 1))", "Row 2 has 0 values"),
        ("0,1,0\n0,0,1\n1,1,1,1", "Row 3 has 4 values"),
        ("010\n001\n11", "Row 3 has 2 values"),
        ("[0 1 0; 0 1]", "Row 2 has 2 values"),
        ("0,1,0\n0,0,1\n1,x,x", "Row 3, column 2"),
        ("#DIV/0!,1,0\n0,0,1\n1,1,1", "Row 1, column 1"),
        ("010\n001\n1l1", "Row 3, column 2"),
        ("[[0, 1], [2, 1]]", "Row 2, column 1"),
        ("((0, 1, 0),\n (0, 0, 1,\n (1, 1, 1))", "bracket missing near row 2"),
        ("((0, 1, 0),\n (0, 0, 1),\n (1, 1", "bracket missing near row 3"),
        ("((0, 1, 0),\n 0, 0, 1),\n (1, 1, 1))", "bracket missing near row 2"),
        ("!Name: a\n.O.\n..O\nO0O", "Line 4"),
        (".O.\n..O\n.XX", "Line 3"),
        (".O.\n.O.\n#.O\nOOO", "Line 3"),
        ("#Life 1.06\n0 0\n1\n2 2", "Line 3"),
        ("#Life 1.06\n0 0\n1 1.5", "Line 3"),
        ("#Life 1.05\n#P 0 0\n.*\nwhat\n**", "Line 4"),
        ("#Life 1.05\n#P 0 0\nxxx", "Line 3"),
        ("#MCell 4.20\n#L .A?A", "not a cell"),
        ("#mcell 4.20\n#rule 23/3/4\n#l .abc", "not a cell"),
        ("[M2]\n.*$\n4 1 1 1\nThanks", "Line 3"),
        ("[M2]\n.*$\n*$\n4 1 0 0 0", "cut short"),
        ("[M2]\n.*$\n", "cut short"),
        ("xs5_33", "should have 5 cells"),
        ("xp2_7y", "cut short"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "class of patterns"),
        ("It moved from (0, 0) to (1, 1)... in 1 step.\n***\n", "No pattern"),
        (gzip.compress(b"bo$2bo$3o!", mtime=0)[:-9], "damaged"),
        (zipped({"a.rle": "3o!"})[:-9], "damaged"),
        (zipped({"a.lua": "3o!"}), "no pattern"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_faulty_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(PatternError, match=cause):
        formats.read(text)


@pytest.mark.parametrize("name", [name for name, text in SAMPLES.items() if "36" in text])
def test_an_unknown_rule_is_never_run_as_life(name):
    text = SAMPLES[name].replace("36", "39")
    with pytest.raises(RuleError, match="39"):
        formats.read(text)
    assert read(text, HIGHLIFE).rule == HIGHLIFE


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("!A B36/S23 replicator\n.O\nOO", "mentions B36/S23"),
        ("In HighLife:\nbo$2bo$3o!", "mentions HighLife"),
        ("xq4_153 works in B3/S2-i34q", "mentions B3/S2-i34q"),
        ("0,1\n1,1\n\n1,0\n1,1", "Empty lines"),
        ("#MCell\n#RULE 23/3\n#L AB", "became state 1"),
        ("x = 9, y = 1, rule = B3/S23:T4,4\n9o!", "dropped: 5"),
        (zipped({"a.rle": "3o!", "b.rle": "x = 1, y = 1, rule = Odd\no!"}), "b.rle .*Odd"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_what_is_dropped_or_assumed_is_a_warning(text, warning):
    [reading] = formats.read(text)
    [given] = reading.warnings
    assert re.search(warning, given)


@pytest.mark.parametrize(
    "comment",
    [
        "#Life 1.05",
        "#C From #Life 1.06",
        "#MCell 4.20",
        "#C xs4_33",
        "#C [M2]",
        "#C 0,1",
        "#C `[M2]`",
        "#N [code]#Life 1.05",
        "#C [code]@RULE A",
    ],
)
@pytest.mark.parametrize("body", ["3o!", "o\noo!", "ooo\n!", "x = 3, y = 1\n3o!"])
def test_a_comment_does_not_change_the_format(comment, body):
    assert cells_of(read(f"{comment}\n{body}")) == picture("OOO")


def test_apgcodes_of_known_objects():
    assert cells_of(read("xs7_2596")) == picture(".OO. O..O .O.O ..O.")
    assert cells_of(read("xs8_33yzy033")) == {(x, y) for x in (0, 1, 45, 46) for y in (0, 1)}
    world = engine.loads("catagolue.hatsya.com/object/xp15_4r4z4r4/b3s23")
    start = set(world.cells())
    world.step(15)
    assert (len(start), set(world.cells())) == (12, start)


def header(rule):
    return f"x = 3, y = 3, rule = {rule}\n"


@pytest.mark.parametrize(
    ("text", "generations"),
    [
        (header("B3/S23") + "3o12$3o!", 1),
        ("x=3,y=2,rule=B3/S23\n3o$3o$!", 5),
        ("#Life 1.06\n-11 40\n-10 40\n-9 40\n", 1),
        ("#Life 1.05\n#R B2\n#P -3 -7\n**\n\n.*\n#P 4 4\n*.*\n", 3),
        (header("B2/S") + "2o!", 3),
        (header("B3/S23") + "1000o!", 1),
        (header("B3/S23:P3,3") + "2o$o!", 1),
        (header("B3/S23:T5,5").replace("x = 3", "x = 5") + "2o2bo!", 1),
        ("x = 1, y = 1\nbo$2bo$3o!", 4),
        ("!Name: Two\nOOO\n\n\n\n\nOOO\n", 1),
        ("#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 9x8\n#WRAP 1\n#L .A$2.A$3A\n", 1),
    ],
)
def test_small_files_run_as_in_golly(golly, tmp_path, text, generations):
    path = tmp_path / "pattern"
    path.write_text(text)
    world = engine.load(path)
    world.step(generations)
    assert states_of(world.snapshot()) == golly.run(path, generations)


places = st.tuples(st.integers(0, 70), st.integers(0, 70))
offsets = st.integers(-(10**12), 10**12)
words = st.text("abO.* xy=3,$!#[]`é", max_size=12).map(str.strip)


@settings(max_examples=40)
@given(st.data(), offsets, offsets, words)
@pytest.mark.parametrize("suffix", [".rle", ".mc", ".lif", ".cells"])
def test_what_is_written_reads_back(suffix, data, left, top, name):
    rules = [LIFE, HIGHLIFE, parse_rule("B2-a/S12")]
    rule = data.draw(st.sampled_from(rules + [MANY_STATES] * 2 * (suffix in (".rle", ".mc"))))
    states = data.draw(st.dictionaries(places, st.integers(1, rule.states - 1), max_size=60))
    cells = tree(states, left, top)
    [reading] = formats.read(formats.write(Pattern(cells, rule, name=name), suffix))
    expected = cells.moved_to(0, 0) if suffix == ".cells" else cells
    assert set(reading.pattern.cells) == set(expected)
    assert (reading.pattern.rule, reading.warnings) == (rule, ())
    assert reading.pattern.name == ("" if suffix == ".lif" else name)


@pytest.mark.parametrize("suffix", [".lif", ".cells"])
def test_a_format_of_two_states_does_not_drop_the_others(suffix):
    with pytest.raises(PatternError, match=r"cannot hold .* \.rle or \.mc"):
        formats.write(read("AB!", MANY_STATES), suffix)


PACKED = {
    "gzip": gzip.compress(SAMPLES["RLE"].encode(), mtime=0),
    "zip": zipped({"a.rle": SAMPLES["RLE"]}),
}


@settings(max_examples=60)
@given(st.data())
@pytest.mark.parametrize("name", [*SAMPLES, *PACKED])
def test_mutated_input_is_read_or_refused_with_our_own_errors(name, data):
    sample = PACKED.get(name) or SAMPLES[name].encode()
    try:
        readings = formats.read(data.draw(mutations(sample, "0129bo$!yA.*#,-()[]\t\n ²")))
    except PetriError:
        return
    pattern = readings[0].pattern
    again = read(formats.compact(pattern))
    assert (again.cells, again.rule) == (pattern.cells, pattern.rule)
