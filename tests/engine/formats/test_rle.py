"""Reading and writing RLE."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import formats
from engine.errors import LimitError, PatternError, PetriError, RuleError
from engine.formats import rle
from engine.formats.limits import MAX_PROSE_BYTES
from engine.pattern import Pattern
from engine.quadtree import Quadtree, Runs
from engine.rules import LIFE, parse_rule
from tests.support import fuzzing
from tests.support.reference import picture

GLIDER = picture(".O. ..O OOO")
HIGHLIFE = parse_rule("B36/S23")
HEADER = "x = 3, y = 3, rule = B36/S23"
FILE = f"#CXRLE Pos=-7,5 Gen=12\n#N Glider\n#O Zoë\n#C Cost: $3! 2o\n{HEADER}\nbo$2b\no$3o!\n"


MANY_STATES = parse_rule("23/3/256")


def read(data, rule=None):
    [reading] = formats.read(data, rule=rule)
    return reading.pattern


def states_of(pattern):
    return {(x, y): state for x, y, state in pattern.cells}


def cells_of(pattern):
    return set(states_of(pattern))


def tree(states, left=0, top=0):
    places = sorted(states, key=lambda place: place[::-1])
    xs, ys = (np.array([place[axis] for place in places], np.int64) for axis in (0, 1))
    values = np.array([states[place] for place in places], np.uint8)
    return Quadtree.from_runs(Runs(xs, ys, np.ones_like(xs), values), left, top)


def test_a_file_keeps_its_position_generation_rule_and_words():
    [reading] = formats.read(FILE)
    pattern = reading.pattern
    assert cells_of(pattern) == {(x - 7, y + 5) for x, y in GLIDER}
    assert (pattern.rule, pattern.generation) == (HIGHLIFE, 12)
    assert (pattern.name, pattern.author, pattern.comments) == ("Glider", "Zoë", ("Cost: $3! 2o",))
    assert (reading.format, reading.warnings) == ("RLE", ())
    assert formats.write(pattern, ".RLE") == FILE.replace("2b\no", "2bo")


MANGLED = {
    **{
        encoding: FILE.encode(encoding)
        for encoding in ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"]
    },
    "mark in a string": "\ufeff" + FILE,
    "CRLF": FILE.replace("\n", "\r\n"),
    "CR": FILE.replace("\n", "\r"),
    "mixed line ends": FILE.replace("\n", "\r", 2).replace("\n", "\r\n", 2),
    "blank lines": "\n" + FILE.replace("\n", "\n\n"),
    "trailing spaces": FILE.replace("\n", " \t\n"),
    "indented": "\t " + FILE.replace("\n", "\n    "),
    "quoted mail": "> " + FILE.replace("\n", "\n> "),
    "non-breaking spaces": FILE.replace(" ", "\u00a0"),
    "terminal colours": f"\x1b[1;32m{FILE}\x1b[0m",
    "code tags": f"Look at this one!\n[code]{FILE.strip()}[/code] Costs $2, bob.",
    "fenced": f"Code: Select all\n```rle\n{FILE}```\nIt sits at x = 3, y = 4 at first.",
    "tight header": FILE.replace(HEADER, "x=3,y=3,rule=b36/s23"),
    "capital header": FILE.replace(HEADER, "X = 3, Y = 3, Rule = B36 / S23"),
    "wrapped header": FILE.replace(HEADER, "x = 3, y = 3,\nrule = B36/S23"),
    "prose before the header": FILE.replace(HEADER, f"Try this: {HEADER}"),
    "body beside the header": FILE.replace(f"{HEADER}\n", f"{HEADER} "),
    "wrong size": FILE.replace("x = 3, y = 3", "x = 1, y = 99999999999999999999"),
    "rule in a comment": FILE.replace(HEADER, "#r 23/36\nx = 3, y = 3"),
    "header beats comment": FILE.replace(HEADER, f"#r 23/3\n{HEADER}"),
    "old position lines": FILE.replace(HEADER, f"#P 5 5\n#R -1 -1\n{HEADER}"),
}


@pytest.mark.parametrize("data", MANGLED.values(), ids=MANGLED)
def test_a_mangled_file_reads_as_the_clean_one(data):
    [reading] = formats.read(data)
    assert rle.write(reading.pattern) == rle.write(read(FILE))
    assert reading.warnings == ()


@pytest.mark.parametrize(
    "text",
    [
        "bo$2bo$3o!",
        "bo$2bo$3o",
        "bo\n$2b\no$3o!",
        "bob$bbo$ooo$!",
        ".A$2.A$3A!",
        "#C A glider\nbo$2bo$3o!",
        "Pattern 2\n  bo$2bo$3o!\nThanks, bob",
        "Try this: bo$2bo$\n3o! It moves.",
        "[code]bo$2bo$3o![/code]",
    ],
)
def test_a_body_needs_no_header(text):
    assert (cells_of(read(text)), read(text).rule) == (GLIDER, LIFE)
    assert read(text, HIGHLIFE).rule == HIGHLIFE


@pytest.mark.parametrize(
    ("body", "cells"),
    [
        ("!", set()),
        ("o!", {(0, 0)}),
        ("2$3bo!", {(3, 2)}),
        ("o12$o!", {(0, 0), (0, 12)}),
        ("0o!", {(0, 0)}),
        ("b1\n  2bo!", {(13, 0)}),
        ("o$\n#C 3o$ is no cell!\no!5o", {(0, 0), (0, 1)}),
    ],
)
def test_counts_and_offsets(body, cells):
    assert cells_of(read(body)) == cells_of(read(f"x = 0, y = 0\n{body}")) == cells


def test_marked_cells_are_alive():
    assert cells_of(read(f"{HEADER}\nbx$2by$3o!")) == GLIDER


def test_comments_within_and_after_the_body_are_kept():
    pattern = read(f"#C before\n{HEADER}\nbo$\n#C within\n2bo$3o!\n#C [[ ZOOM 4 ]]")
    assert pattern.comments == ("before", "within", "[[ ZOOM 4 ]]")


def test_a_header_in_a_comment_is_no_header():
    assert read(f"#C Not {HEADER}\nx = 3, y = 3\nbo$2bo$3o!").rule == LIFE


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"{HEADER}\nbo$2bo$3o", "cut short"),
        (f"[code]{HEADER}\nbo$2bo$3o[/code] Nice", "cut short"),
        (f"{HEADER}\nb3 o$2bo$3o!", "count"),
        (f"#C first\n#CXRLE Pos=5,5\n{HEADER}\nbo$2bo$3o!", "#CXRLE"),
    ],
)
def test_doubts_are_warnings(text, warning):
    [reading] = formats.read(text)
    assert cells_of(reading.pattern) == GLIDER
    assert [warning in each for each in reading.warnings] == [True]


def test_every_pattern_of_a_paste_is_read():
    first, second = formats.read(f"{FILE}\nand then\n#N Blinker\nx = 3, y = 1\n3o!")
    assert rle.write(first.pattern) == rle.write(read(FILE))
    assert (second.pattern.name, second.pattern.rule) == ("Blinker", LIFE)
    assert cells_of(second.pattern) == picture("OOO")


@pytest.mark.parametrize("written", ["B39/S23", "NoSuchRule", ""])
def test_a_bad_rule_is_refused_unless_it_is_replaced(written):
    text = f"x = 3, y = 3, rule = {written}\nbo$2bo$3o!"
    with pytest.raises(RuleError, match=written or "empty"):
        read(text)
    assert (read(text, HIGHLIFE).rule, cells_of(read(text, HIGHLIFE))) == (HIGHLIFE, GLIDER)


def test_letters_are_states():
    pattern = read("A.2BX$pAyO!", MANY_STATES)
    assert states_of(pattern) == {
        (0, 0): 1,
        (2, 0): 2,
        (3, 0): 2,
        (4, 0): 24,
        (0, 1): 25,
        (1, 1): 255,
    }
    with pytest.raises(PatternError, match="'yP'"):
        read("A$yP!", MANY_STATES)
    with pytest.raises(PatternError, match="'C'"):
        read("AB$C!", parse_rule("23/3/3"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        (" \n", "empty"),
        ("Remember to buy oranges. Two boxes, not one!", "No pattern"),
        ("wow!", "No pattern"),
        ("12345", "No pattern"),
        ("#C only a comment", "No pattern"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture is damaged"),
        (bytes(range(256)), "binary"),
        ("bob", "other text"),
        ("you bo$2bo$3o!", "other text"),
        ("bo$2b?o$\n3o$2o!", r"Line 1 .* '\?'"),
        (f"{HEADER}\nbo$\n2bé$3o!", "Line 3 .* 'é'"),
        (f"{HEADER}\nbo$2bC!", "Line 2 .* 'C', a state beyond"),
        (f"{HEADER}\n3o\n{HEADER}\n3o!", "Line 3 .* '='"),
        ("x = 3, y = 3, rul = B36/S23\n3o!", "Line 1"),
        ("x = three, y = 3, rule = B36/S23\nbo$2bo$3o!", "header on line 1"),
        (f"#CXRLE Pos=1;2\n{HEADER}\n3o!", "Pos="),
    ],
)
def test_junk_is_refused_with_its_cause(data, cause):
    with pytest.raises(PatternError, match=cause):
        read(data)


@pytest.mark.parametrize(
    "text",
    [
        "999999999999o!",
        "9" * 5000 + "o$o!",
        f"{2**62}b" * 5 + "o$o!",
        f"o{2**62}${2**62}$o!",
        f"#CXRLE Gen=1{'0' * 400}\n3o!",
    ],
    ids=["cells", "count", "width", "height", "generation"],
)
def test_limits(text):
    with pytest.raises(LimitError):
        formats.read(text)


def test_the_search_through_prose_is_bounded_but_comments_are_not():
    lines = MAX_PROSE_BYTES // 100
    assert len(read(f"#C {'la ' * 40}\n" * lines + "bo$2bo$3o!").comments) == lines
    with pytest.raises(PatternError, match="No pattern"):
        read(f"{'la ' * 40}\n" * lines + FILE)


def test_a_vast_box_is_read_and_written_sparsely():
    body = f"o{10**15}${10**15}bo!"
    assert cells_of(read(body)) == {(0, 0), (10**15, 10**15)}
    assert rle.write_body(read(body).cells) == body


def test_line_breaks_cannot_carry_words_out_of_their_comments():
    words = "one\nx = 1, y = 1\r5o!\u2028two"
    written = Pattern(read("bo$2bo$3o!").cells, name=words, author=words, comments=(words, ""))
    pattern = read(rle.write(written))
    assert cells_of(pattern) == GLIDER
    assert pattern.name == pattern.author == "one x = 1, y = 1 5o! two"
    assert pattern.comments == ("one", "x = 1, y = 1", "5o!", "two", "")


def test_an_unknown_suffix_is_refused():
    with pytest.raises(PatternError, match=r"\.doc.*\.rle"):
        formats.write(read(FILE), ".doc")


places = st.tuples(st.integers(0, 150), st.integers(0, 8) | st.integers(0, 150))
two_states = st.dictionaries(places, st.just(1), max_size=200)
many_states = st.dictionaries(places, st.integers(1, 255), max_size=200)
cells_and_rule = st.tuples(two_states, st.just(HIGHLIFE)) | st.tuples(
    many_states, st.just(MANY_STATES)
)
far = st.integers(-(2**200), 2**200)
words = st.text("abo xy=3,$!#[]`é→").map(str.strip)


@given(cells_and_rule, far, far, st.integers(0, 2**1000), words, words, st.lists(words))
def test_what_is_written_reads_back(cells_and_rule, left, top, generation, name, author, comments):
    states, rule = cells_and_rule
    cells = tree(states, left, top)
    text = rle.write(Pattern(cells, rule, generation, name, author, tuple(comments)))
    pattern = read(text, rule)
    assert states_of(pattern) == {(x + left, y + top): state for (x, y), state in states.items()}
    assert (pattern.generation, pattern.name, pattern.author) == (generation, name, author)
    assert pattern.comments == tuple(comments)
    body = [line for line in text.splitlines() if not line.startswith(("#", "x ="))]
    assert all(len(line) <= 70 and line[-1] not in "0123456789pqrstuvwxy" for line in body)


@given(cells_and_rule)
def test_a_bare_body_reads_back_cropped(cells_and_rule):
    states, rule = cells_and_rule
    left, top = (min((place[axis] for place in states), default=0) for axis in (0, 1))
    body = rle.write_body(tree(states))
    assert "\n" not in body
    assert states_of(read(body, rule)) == {(x - left, y - top): s for (x, y), s in states.items()}


@settings(max_examples=25)
@given(two_states.filter(bool), st.integers(-(10**6), 10**6), st.integers(0, 2**40))
def test_golly_reads_what_is_written(golly, tmp_path_factory, states, offset, generation):
    pattern = Pattern(tree(states, offset, -offset), generation=generation, name="A name")
    path = tmp_path_factory.mktemp("rle") / "written.rle"
    path.write_text(rle.write(pattern))
    assert golly.run(path, 0) == states_of(pattern)
    assert f"{generation:,}: " in golly.call("--exec", "-", path, script="show\n")


@pytest.mark.parametrize(
    ("folder", "algorithm", "rule"),
    [("Life/Oscillators", "QuickLife", LIFE), ("Generations", "Generations", MANY_STATES)],
)
def test_gollys_files_are_read_as_golly_reads_them(golly, folder, algorithm, rule):
    paths = sorted((golly.data / "Patterns" / folder).glob("*.rle"))
    on_the_plane = [
        path for path in paths if b":" not in path.read_bytes().rpartition(b"rule =")[2]
    ]
    assert on_the_plane
    for path in on_the_plane:
        assert states_of(read(path.read_bytes(), rule)) == golly.run(path, 0, algorithm), path


@pytest.mark.parametrize("body", ["1\n2o!", "3 o$2 2o!", "0o0b0o0$o!", "2$3bo!", "xby$pbo!"])
def test_odd_spellings_are_read_as_golly_reads_them(golly, tmp_path, body):
    path = tmp_path / "odd.rle"
    path.write_text(f"x = 1, y = 1\n{body}\n")
    assert states_of(read(path.read_text())) == golly.run(path, 0)


splices = st.tuples(
    st.integers(0, len(FILE)),
    st.integers(0, 12),
    st.binary(max_size=4) | st.text("0123456789bo$!pyAX.#=,-\n ", max_size=6).map(str.encode),
)


@settings(max_examples=fuzzing.sample(1000))
@given(st.lists(splices, min_size=1, max_size=4))
def test_mutated_input_is_read_or_refused_with_our_own_errors(changes):
    data = FILE.encode()
    for at, removed, inserted in changes:
        data = data[:at] + inserted + data[at + removed :]
    try:
        readings = formats.read(data)
    except PetriError:
        return
    written = rle.write(readings[0].pattern)
    assert rle.write(read(written)) == written


def test_an_empty_pattern_on_a_grid_drops_nothing():
    assert formats.read("x = 0, y = 0, rule = B3/S23:T9,9\n!")[0].warnings == ()
