"""Grids and lists of coordinates, as beginners, programs and spreadsheets write them."""

import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import formats
from engine.errors import PatternError, PetriError
from engine.rules import parse_rule
from tests.engine.formats.test_rle import cells_of
from tests.support import fuzzing
from tests.support.files import mutations
from tests.support.reference import picture

ROWS = ["01001", "10000", "10001", "11110"]
SIGNS = "01279#x.,;|-()[]\"':\t\n ²"
SHIP = picture(".O..O O.... O...O OOOO.")


def shape(cells):
    left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return {(x - left, y - top) for x, y in cells}


def drawn(dead, alive, separator="", form="{row}", rows=ROWS):
    """`form` may use the row, its number n, and its letter."""
    lines = (separator.join(alive if cell == "1" else dead for cell in row) for row in rows)
    return "\n".join(
        form.format(row=line, n=n, m=n + 1, letter=chr(65 + n % 26)) for n, line in enumerate(lines)
    )


def trimmed(text):
    return re.sub(r"(?m)[ \t]+$", "", text)


DOTS = drawn(".", "#")
LISTS = [[int(cell) for cell in row] for row in ROWS]
SHIPS = {
    **{
        f"marks {pair}": drawn(*pair)
        for pair in [".#", ".x", "-X", "_@", ".0", "□■", "○●", "·●", "░█", "⬜⬛", "-+", "-1", "0X"]
    },
    **{f"blanks and {mark}": trimmed(drawn(" ", mark)) for mark in "*#xXOo@■█01+"},
    "commas as dead cells": drawn(",", "O"),
    "RLE's letters": drawn("b", "o"),
    "T and F": drawn("F", "T", " "),
    "words": drawn("dead", "alive", " "),
    "booleans": drawn("FALSE", "TRUE", ";"),
    "-1 and 1": drawn("-1", "1", " "),
    "0 and 255": drawn("0", "255", ","),
    "O and X": drawn("O", "X"),
    "X as the background": drawn("X", "O", form="X{row}XXXXX"),
    "spaced": drawn("-", "O", " "),
    "spaced with blanks": drawn(" ", "X", " "),
    "two characters a cell": drawn("  ", "██"),
    "boxes": drawn("[ ]", "[X]"),
    "mixed case": drawn("", "x", ",").replace("x", "X", 2),
    "blank fields": drawn(" ", "X", ","),
    "a comma after each": drawn(".", "#", ",", "{row},"),
    "trimmed tabs": trimmed(drawn("", "x", "\t")),
    "semicolons": drawn("", "1", ";"),
    "quoted fields": drawn('""', '"x"', ","),
    "size line": "5 4\n" + DOTS,
    "size with x": "4x5\n\n" + drawn("0", "1", " "),
    "sizes on two lines": "4\n5\n" + drawn("0", "1"),
    "size of 0s and 1s": "10 4\n" + drawn("0", "1", form="{row}00000"),
    "size and count": "4,5,100\n" + drawn("0", "1", ","),
    "named sizes": "width: 5\nheight: 4\n" + drawn("0", "1", " "),
    "size above blanks": "5 4\n" + drawn(" ", "*"),
    "title": "Lightweight spaceship\n" + drawn(" ", "#"),
    "underlined title": "Ship\n====\n" + DOTS,
    "Markdown title": "# A ship\n" + DOTS,
    "numbered title": "Generation 0\n" + drawn("0", "1"),
    "title in a sheet": "My ship,,,,\n,,,,\n" + drawn("", "x", ","),
    "pandas": ",0,1,2,3,4\n" + drawn("0", "1", ",", "{n},{row}"),
    "pandas with no index": "0,1,2,3,4\n" + drawn("0", "1", ","),
    "pandas printed": "   0  1  2  3  4\n" + drawn("0", "1", "  ", "{n}  {row}"),
    "R": '"","V1","V2","V3","V4","V5"\n' + drawn("0", "1", ",", '"{m}",{row}'),
    "R printed": "     [,1] [,2] [,3] [,4] [,5]\n" + drawn("0", "1", "    ", "[{m},]    {row}"),
    "lettered sheet": "\tA\tB\tC\tD\tE\n" + drawn("", "x", "\t", "{m}\t{row}"),
    "lettered rows": "  12345\n" + drawn(".", "O", form="{letter} {row}"),
    "numbered rows": drawn(".", "*", form="{m}: {row}"),
    "numbered blanks": drawn(" ", "*", form="{m}|{row}|"),
    "named rows": drawn("0", "1", ",", "row{n},{row}"),
    "named rows of blanks": drawn("", "x", ",", "row {n},{row}"),
    "labelled rows": drawn("0", "1", " ", "Row {m}: {row}"),
    "remarks": drawn(".", "O", form="{row}   row {n}"),
    "remark column": drawn("0", "1", ",", "{row},fine"),
    "one remark": DOTS.replace("#....", "#....  <- the tail"),
    "hash remark": DOTS.replace("#....", "#.... # the tail"),
    "last remark": drawn(".", "O") + " (the keel)",
    "remark on a matrix": drawn("0", "1", ",").replace("\n", "  // top, left\n", 1),
    "remark beside blanks": drawn(" ", "*").replace("*    \n", "*       <- tail\n"),
    "lead-in": "Ship: " + drawn(".", "O", form="      {row}").lstrip(),
    "lead-in out of line": "Here it is: " + drawn(".", "O"),
    "lead-in to a matrix": "Ship: " + drawn("0", "1", ","),
    "lead-in to blanks": "Ship: " + drawn(" ", "O", form="      {row}")[6:],
    "plaintext with a remark": "!Name: Ship\n" + drawn(".", "O").replace("O...O", "O...O nose"),
    "plaintext in other marks": "!Name: Ship\n" + DOTS,
    "plaintext with blanks": "!Name: Ship\n" + drawn(" ", "O"),
    "frame": "+-----+\n" + drawn(" ", "#", form="|{row}|") + "\n+-----+",
    "drawn frame": "┌─────┐\n" + drawn(".", "O", form="│{row}│") + "\n└─────┘",
    "ruled table": drawn(" ", "X", " | ", "+---+---+---+---+---+\n| {row} |"),
    "Markdown": "|a|b|c|d|e|\n|-|-|-|-|-|\n" + drawn(" ", "x", "|", "|{row}|"),
    "strings": "ship = [\n" + drawn(" ", "#", form='    "{row}",') + "\n]",
    "strings on a line": "const ship = " + json.dumps(drawn(".", "O").split()) + ";",
    "strings with remarks": drawn(".", "*", form="  '{row}',  # row {n}"),
    "joined strings": "String s =\n" + drawn(".", "O", form='  "{row}\\n" +')[:-2] + ";",
    "one string": f"ship = {json.dumps(drawn(' ', 'X'))}",
    "long string": f'def ship():\n    return """\\\n{drawn(" ", "X")}"""\n',
    "calls": drawn("-", "X", form='rows.add("{row}");'),
    "JSON": json.dumps({"name": "ship", "size": [5, 4], "rows": DOTS.split()}, indent=1),
    "lists of marks": repr([list(row) for row in drawn(" ", "#").split("\n")]),
    "lists of constants": "{" + drawn("Cell.DEAD", "Cell.ALIVE", ", ", "{{{row}}},") + "}",
    "flat list": "int ship[] = {\n" + drawn("0", "1", ", ", "  {row},") + "\n};",
    "assigned rows": drawn("0", "1", ", ", "grid[{n}] = [{row}]"),
    "Rust": "vec![\n" + drawn("0", "1", ", ", "    vec![{row}],") + "\n]",
    "in a program": f"import sys\n\nAROUND = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1),"
    f" (1, 0), (1, 1)]\nship = {LISTS}\nfor row in ship:\n    print(row[0], '*' * 3)\n",
    "pairs": "\n".join(f"{x} {y}" for x, y in sorted(SHIP)),
    "pairs with a heading": "x,y\n" + "\n".join(f"{x},{y}" for x, y in SHIP),
    "rows and columns": "row,col\n" + "\n".join(f"{y},{x}" for x, y in SHIP),
    "pairs under sizes": "20\n20\n9\n" + "\n".join(f"{x} {y}" for x, y in SHIP),
    "pairs under a size": "10 10\n" + "\n".join(f"{x} {y}" for x, y in SHIP) + "\n-1 -1",
    "pairs after a command": "\n".join(f"a {x} {y}" for x, y in SHIP) + "\np",
    "pairs with a state": "\n".join(f"{x},{y},1" for x, y in SHIP),
    "pairs on a line": " ".join(f"{x},{y}" for x, y in SHIP),
    "negative pairs": "\n".join(f"({x - 9}, {y - 2})" for x, y in SHIP),
    "a set": f"ship = {SHIP}",
    "objects": json.dumps([{"x": x, "y": y} for x, y in SHIP], indent=2),
    "indices": "\n".join(f"grid[{x}][{y}] = 1" for x, y in SHIP),
    "header of comments": "#\n#  A ship\n#\n" + DOTS,
    "RLE's header": "x = 5, y = 4\n" + drawn(".", "o"),
    "RLE in a string": "ship = 'x = 5, y = 4, rule = B3/S23\\nbo2bo$o$o3bo$4o!'",
    "remarks after a bar": drawn("0", "1", " ", "{row} | fine"),
    "YAML": "ship:\n" + drawn("0", "1", ", ", "- [{row}]"),
    "in a comment": drawn(".", "O", form=" * {row}"),
    "binary numbers": drawn("0", "1", form="0b{row},"),
    "LaTeX": drawn("0", "1", " & ", "{row} \\\\"),
    "decimal commas": drawn("0,0", "1,0", ";"),
    "1 and 2": drawn("1", "2", " "),
    "one line": DOTS.replace("\n", "/"),
    "pandas with exponents": ",0,1,2,3,4\n" + drawn("0E+00", "1E+00", ",", "{n},{row}") + "\n,,,,,",
    "o among Os": drawn("", "O", "\t").replace("O", "o", 1),
    "double-spaced CSV": drawn("", "x", ",").replace("\n", "\n\n"),
    "pairs under x y": "x y\n" + "\n".join(f"{x} {y}" for x, y in SHIP),
    "indices under a size": "g = zeros((9, 9))\n" + "".join(f"g[{x}, {y}] = 1\n" for x, y in SHIP),
    "a set under a size": f"size = (20, 20)\nship = {SHIP}",
    "indices, one cleared": "g[7][7] = 1;\ng[8][8] = 0;\ng[7][7] = false;\n"
    + "\n".join(f"g[{x}][{y}] = true;" for x, y in SHIP),
    "pairs in remarks": "\n".join(f"({x}, {y}),  # not (8, 8)\n// (7, 7)," for x, y in SHIP),
    "a set in a remark": f"# ship: {SHIP}",
    "a typeset minus": " ".join(f"({x - 1}, {y})" for x, y in SHIP).replace("-", "\N{MINUS SIGN}"),
    "a bare # under a comment": "# A ship\n#\n" + DOTS,
    "a rule of # under a comment": "# A ship\n#########\n\n" + DOTS,
    "a bare # above a comment": DOTS + "\n#\n# The end",
    "a bare # above other marks": "# A ship\n#\n" + drawn(".", "O"),
    "a bare # around a matrix": "#\n" + drawn("0", "1", " ") + "\n#",
    "a bare # above blanks": "# A ship\n#\n" + drawn(" ", "O"),
    "a number beyond the size": "5 4\n" + drawn("0", "1") + "\n10000",
    "a short number beyond the size": "4\n5\n" + drawn("0", "1") + "\n10",
    **{f"emoji {pair}": drawn(*pair) for pair in ["⬛🟩", "⚫🔴", "⬛✅", "⬜🟦"]},
    "black on a wide green": drawn("🟩", "⬛", form="{row}🟩🟩🟩🟩"),
    "a size and a count": "20 20\n9\n" + "\n".join(f"{x} {y}" for x, y in SHIP),
    "setters": "set(7, 7, false);\n" + "\n".join(f"set({x}, {y}, true);" for x, y in SHIP),
    "setters of 1": "\n".join(f"board.setCell({x},{y},1)" for x, y in SHIP),
    "wall": "#######\n" + drawn(" ", "o", form="#{row}#") + "\n#######",
    "wall around dots": "Ship\n*******\n" + drawn(".", "O", form="*{row}*") + "\n*******",
    "block comment": "/**\n * A ship:\n *\n" + drawn(".", "*", form=" * {row}") + "\n */\nint a;",
    "block comment of blanks": "  /*\n" + drawn(" ", "#", form="   * {row}") + "\n   */",
    "[] and blanks": trimmed(drawn("  ", "[]")),
    "[] and dots": "Ship\n" + drawn(" .", "[]"),
    "PBM": "P1\n# a ship\n5 4\n" + "".join(ROWS),
    "dblife": "! A ship\n.O2.O\nO\nO3.O\n4O",
}


@pytest.mark.parametrize("name", SHIPS)
def test_a_ship_is_read_however_it_is_written(name):
    for text in (SHIPS[name], SHIPS[name].replace("\n", "\r\n").encode("utf-8-sig") + b"\r\n"):
        assert [shape(cells_of(each.pattern)) for each in formats.read(text)] == [SHIP]


@pytest.mark.parametrize(
    "text",
    [
        "-1 1 -1\n-1 -1 1\n1 1 1",
        "-1,1,-1\n-1,-1,1\n1,1,1",
        "121\n112\n222",
        "1,0,1\n2,1,1\n0,2,1\n1,2,1\n2,2,1",
        "     [,1] [,2] [,3]\n[1,]    0    1    0\n[2,]    0    0    1\n[3,]    1    1    1\n",
    ],
)
def test_short_rows_of_numbers_are_not_taken_for_sizes(text):
    [reading] = formats.read(text)
    assert cells_of(reading.pattern) == picture(".O. ..O OOO")


def test_a_judgement_is_told_and_can_be_reversed():
    [reading] = formats.read(drawn("O", "X"))
    assert reading.warnings == ("Petri read 'X' as alive and 'O' as dead.",)
    assert reading.is_guess
    assert cells_of(reading.swapped()) == {(x, y) for x in range(5) for y in range(4)} - SHIP
    assert not formats.read(drawn("0", "1"))[0].is_guess


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Dear all,\n\n* one thing\n* another - or two...\n\n---\nBye :-)\n-- \nxx", "prose"),
        ("Shopping\n- 2 eggs\n- 1 loaf\n- 10 figs", "text"),
        ("year,sales\n2019,5\n2020,7\n2021,9", "text"),
        ("name,age,town\nAl,3,Rome\nBo,4,Oslo", "text"),
        ("/**\n *\n * Life\n *\n */\nint main() {\n  if (a) {\n    b();\n  }\n}\n", "program code"),
        (
            "####\n#\n# Life\n####\nimport os\nx = 0\ndef f(a):\n    return a[0][1]\n",
            "program code",
        ),
        ("<?php\n$board = make();\n$old = $board;\necho $b;\n", "program code"),
        ("let a;\nx = 0, y = 0;\nfor (;;) {\n  step();\n}\n", "program code"),
        ("g[x+1][y] = 1;\ng[x][y+1] = 1;\ng[x][y+2] = 1;\n", "program code"),
        ("g[x+1][y+0] = 1;\ng[x+2][y+1] = 1;\ng[x+0][y+2] = 1;\n", "program code"),
        ("<!doctype html>\n<p>Hi</p>", "web page"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0 bo$2bo$3o!", "JPEG"),
        (b"%PDF-1.7\n0 1\n1 1", "PDF"),
    ],
)
def test_what_holds_no_pattern_is_called_what_it_is(text, kind):
    with pytest.raises(PatternError, match=f"No pattern.* {kind}"):
        formats.read(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DOTS.replace("#...#", "#.?.#"), "Line 3: Row 3, column 3 holds '\\?'"),
        (DOTS.replace("#...#", "#. .#"), "column 3 holds a blank"),
        (drawn("", "x", ",").replace("x,,,,x", "x,,?,o,x"), "Row 3"),
        ("1 0\n2 1\n0\n1 2\n2 2", "Line 3 is not a pair"),
        ("1 0\n2\n0 2\n1 2\n2 2", "Line 2 is not a pair"),
        ("1 0\n2 1\n0 2\n1 2.5", "Line 4 is not a pair"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(PatternError, match=cause):
        formats.read(text)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"{LISTS}\nand\n[[0, 1, 1], [1, 1], [0, 1, 0]]", "Row 2 has 2 values"),
        (f"Wrong:\n011\n11\n010\nRight:\n{drawn('0', '1')}", "Line 3: Row 2"),
        (f"{DOTS}\nand lastly\n..##.", "Line 6 looks like cells"),
        ("x = 5, y = 4\nbo2bo$o$o3bo$4o!\nx = 1, y = 1\no?o!", "Line 4 is not RLE"),
        (f"{SHIP}\nand lastly (7, 7)", "Line 2 has a pair"),
        ("! Ship\n2k6h@!\n.O2.O\nO\nO3.O\n4O", "offset"),
    ],
)
def test_what_is_left_out_is_told(text, warning):
    [reading] = formats.read(text)
    assert shape(cells_of(reading.pattern)) == SHIP
    assert re.search(warning, " ".join(reading.warnings))


@pytest.mark.parametrize(
    ("text", "rows", "warning"),
    [
        ("# glider\n#\n.#.\n..#\n###", ".O. ..O OOO", "# on line 2 was taken for part"),
        ("#\n.#.\n..#\n###", "O .O. ..O OOO", "# on line 1 was read as cells"),
        (".#.\n..#\n###\n#", ".O. ..O OOO O", "# on line 4 was read as cells"),
        ("# glider\n#\n.##\n##", "O .OO OO", "# on line 2 was read as cells"),
        ("# glider\n#\n #\n  #\n###", "O .O ..O OOO", "# on line 2 was read as cells"),
        ("010\n001\n111\n100", ".O. ..O OOO O", "100 on line 4 was read as cells"),
        ("100\n010\n001\n111", "O .O. ..O OOO", "100 on line 1 was read as cells"),
        ("3 3\n010\n001\n111\n100", ".O. ..O OOO", "below the grid were left out"),
        (".O.\n\n..O\n\nOOO", ".O . ..O . OOO", "double-spaced"),
        ("!Name: Glider\n.O\n\n\n..O\n\n\nOOO\n\n", ".O . . ..O . . OOO", "double-spaced"),
        (".#\n\n..#\n\n###", ".O . ..O . OOO", "double-spaced"),
        (" #\n\n  #\n\n###", ".O . ..O . OOO", "double-spaced"),
        ("  []\n    []\n[][][]", ".O ..O OOO", "'[]' as alive"),
    ],
)
def test_a_doubtful_line_is_told(text, rows, warning):
    [reading] = formats.read(text)
    assert cells_of(reading.pattern) == picture(rows)
    assert warning in " ".join(reading.warnings)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("# glider\n###\n#..\n.#.", "OOO O .O"),
        ("#\n.##\n##", "O .OO OO"),
        ("####\n#..#\n#..#\n####", "OOOO O..O O..O OOOO"),
        ("100\n011\n110", "O .OO OO"),
        ("0 1 1\n1 1 0\n1 0 0", ".OO OO O"),
        ("OO\nOO\n\nOO\nOO", "OO OO . OO OO"),
    ],
)
def test_plain_rows_raise_no_doubt(text, rows):
    [reading] = formats.read(text)
    assert cells_of(reading.pattern) == picture(rows)
    assert len(reading.warnings) == reading.is_guess


@pytest.mark.parametrize(("text", "cause"), [("AY!", "2 is 'Y'"), ("2A$Az!", "5 is 'z'")])
def test_a_link_names_its_bad_letter(text, cause):
    with pytest.raises(PatternError, match=cause):
        formats.read_linked(text, rule=parse_rule("JvN29"))


@pytest.mark.parametrize("text", [drawn(".", "O"), DOTS, drawn("0", "1", ","), SHIPS["pairs"]])
@pytest.mark.parametrize("grid", ["T5,4", "P5,4", "P6,6"])
def test_a_picture_is_placed_so_that_it_fits_its_grid(text, grid):
    [reading] = formats.read(text, rule=parse_rule(f"B3/S23:{grid}"))
    assert cells_of(reading.pattern) == {(x - 2, y - 2) for x, y in SHIP}
    [roomy] = formats.read(text, rule=parse_rule("B3/S23:T20,20"))
    assert cells_of(roomy.pattern) == SHIP


MARKS = [*(dead + alive for dead in ".-_ 0" for alive in "#xX@*O■1"), ".0", " 0", "□■", "·o"]
ABOVE = ["", "My pattern\n", "{height} {width}\n", "Try this one:\n\n", "// saved today\n", "```\n"]
BELOW = ["", "\n", "\n\nThanks, all!", "\nIt runs for 20 steps.", "\n```"]
FORMS = ["{row}", "{row}", "    {row}", '"{row}",', "{row}   # row {m}", "{m}: {row}", "> {row}"]


def random_text(dice):
    """Some cells, and one of the ways to write them."""
    width, height = dice.randint(4, 12), dice.randint(3, 12)
    density = dice.uniform(0.2, 0.6)
    rows = ["".join(dice.choices("01", (1 - density, density), k=width)) for _ in range(height - 2)]
    for start in ("111", "11"):  # with fewer cells, blanks as marks and as separators look alike
        rows.insert(dice.randint(0, len(rows)), start.ljust(width, "0"))
    separator, form = dice.choice(["", "", " ", ",", ";", "\t", ", "]), dice.choice(FORMS)
    body = drawn(*dice.choice(MARKS), separator, form, rows)
    text = dice.choice(ABOVE).format(width=width, height=height) + body + dice.choice(BELOW)
    cells = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "1"}
    return cells, trimmed(text) if dice.random() < 0.3 else text


@pytest.mark.parametrize("seed", range(4))
def test_random_grids_give_their_own_cells_or_an_error(seed):
    dice, misread, refused = random.Random(seed), [], 0
    for _ in range(400):
        cells, text = random_text(dice)
        try:
            found = [shape(cells_of(reading.pattern)) for reading in formats.read(text)]
        except PetriError:
            refused += 1
        else:
            misread += [text] * (found != [shape(cells)])
    assert misread == []
    assert refused < 20


@settings(max_examples=fuzzing.sample(400))
@given(st.sampled_from(list(SHIPS.values())).flatmap(lambda text: mutations(text.encode(), SIGNS)))
def test_a_mutated_grid_is_read_or_refused_with_our_own_errors(data):
    try:
        assert formats.read(data)
    except PetriError:
        return


@pytest.mark.parametrize("name", ["Éric Peña", "João da Conceição", "Müller", "“Zoë” 30°", "张伟"])
def test_names_survive_an_old_encoding(name):
    for encoding in ("utf-8", "gb18030" if name == "张伟" else "cp1252"):
        data = f"#N Glider\n#O {name}\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n".encode(encoding)
        assert formats.read(data)[0].pattern.author == name
