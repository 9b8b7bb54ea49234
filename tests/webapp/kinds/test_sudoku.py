"""Sudoku puzzles as files, on a board, in pictures and at the command line."""

import json
import re
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from engine import PatternError, formats
from engine.formats import sudoku
from engine.formats.reading import RuleChoice
from engine.rules import LIFE
from tests.support.client import BoardClient
from tests.support.pictures import scene_of, written
from tests.support.sudoku import puzzle, solutions
from webapp.cli.run import run
from webapp.presets import puzzles

GRID, SOLUTION = puzzle(1, 36)
LINE = "".join(map(str, GRID))
ROWS = [LINE[at : at + 9] for at in range(0, 81, 9)]


def givens(pattern) -> list[int]:
    grid = [0] * 81
    for x, y, state in pattern.cells:
        assert state == 4
        grid[y // 3 * 9 + x // 3] = y % 3 * 3 + x % 3 + 1
    return grid


def table(separator: str, blank: str) -> str:
    return "\n".join(separator.join(row).replace("0", blank) for row in ROWS)


def boxed(bar: str, ruler: str, blank: str) -> str:
    form = f"{bar} {{}} {{}} {{}} " * 3 + bar
    lines = [form.format(*row).replace("0", blank) for row in ROWS]
    return "\n".join([ruler, *lines[:3], ruler, *lines[3:6], ruler, *lines[6:], ruler])


FORMS = {
    "zeros": LINE,
    "dots": LINE.replace("0", ".") + "\n",
    "underscores": f'"{LINE.replace("0", "_")}"',
    "nine lines": table("", ".").replace("\n", "\r\n"),
    "titled": "Grid 01\n" + table("", "0"),
    "quoted": "> Try this:\n> " + table("", ".").replace("\n", "\n> "),
    "fenced": f"[code]{LINE}[/code]",
    "spaced": table(" ", "_"),
    "csv": table(",", ""),
    "semicolons": table(";", "0"),
    "spreadsheet": table("\t", "").rstrip(),
    "title row": "Puzzle 12,,,,,,,,\n,,,,,,,,\n" + table(",", ""),
    "heading": "1,2,3,4,5,6,7,8,9\n" + table(",", "0"),
    "trailing commas": table(",", "").replace("\n", ",\n") + ",",
    "fractions": re.sub(r"(\d)", r"\1.0", table(",", "")),
    "full-width": table(" ", "0").translate({ord("0") + n: 0xFF10 + n for n in range(10)}),
    **{f"blanks as {mark}": boxed("|", "-" * 25, mark) for mark in "-x*"},
    "missing values": table(",", "NaN"),
    "dashes": table("", "-"),
    "with its solution": f"quizzes,solutions\n{LINE},{''.join(map(str, SOLUTION))}",
    "json": json.dumps([list(map(int, row)) for row in ROWS]),
    "ascii": boxed("|", "+-------+-------+-------+", "."),
    "drawn": boxed("│", "├───────┼───────┼───────┤", " "),
    "markdown": "\n".join(f"| {line} |" for line in table(" | ", " ").split("\n")),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_puzzle_is_read_as_people_have_it(form):
    (reading,) = formats.read(FORMS[form])
    assert (str(reading.pattern.rule), givens(reading.pattern)) == ("Sudoku0", GRID)


def test_other_formats_are_not_taken_for_puzzles():
    matrix = np.random.default_rng(1).integers(2, size=(9, 9)).astype(str).tolist()
    for separator in ("", " ", ",", "\t"):
        text = "Generation 23456\n\n" + "\n".join(map(separator.join, matrix))
        assert formats.read(text)[0].pattern.rule == LIFE
    for text in ("!2345\n" + "....O....\n" * 9, f"#C {LINE}\nx = 3, y = 1\n3o!"):
        assert formats.read(text)[0].pattern.rule == LIFE
    assert sudoku.read(b"5 123 467 8 9\n" * 9, RuleChoice()) == []  # as in a macrocell file
    assert len(formats.read(f"{LINE}\n{LINE}")) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINE[1:], "81 squares, and this has 80"),
        ("\n".join(ROWS[1:]), "9 rows, and this has 8"),
        ("\n".join([*ROWS[:8], ROWS[8] + "."]), "Row 9 of this Sudoku has 10"),
        ("5" + "." * 8 + "5" + "." * 71, "column 1 has 5 twice"),
    ],
)
def test_a_bad_puzzle_is_refused_with_the_cause(text, cause):
    with pytest.raises(PatternError, match=cause):
        formats.read(text)


def test_each_preset_has_one_solution():
    for preset in puzzles.GROUP.presets:
        assert len(list(solutions(givens(preset.pattern())))) == 1


def test_play_stops_at_the_first_solved_generation_or_on_giving_up(server):
    hopeless = "12345678." + "." * 8 + "9" + "." * 63
    with BoardClient(server.url) as page:
        page.send("watch", cell=["4", "4"], next=True)
        for text, ending in ((LINE, "Solved"), (hopeless, "It gave up")):
            page.open(formats.compact(formats.read(text)[0].pattern))
            page.do("seek", generation="0" if text == LINE else "9990")
            page.do("speed", speed="max")
            frame = page.frame_after(page.do("play"))
            while frame["playing"]:
                frame = page.next_frame()
            assert frame["ending"].startswith(ending)
            assert "ending" not in page.frame_after(page.do("back"))
        answer = page.do("edit", edit={"kind": "given", "square": 17, "digit": 0})
        assert page.frame_after(answer)["population"] == "8"


def test_the_command_prints_the_grid_and_how_it_ended():
    result = CliRunner().invoke(run, ["-", "--gens", "10000", "--json"], input=FORMS["ascii"])
    answer = json.loads(result.stdout)
    assert answer["ending"].startswith("Solved")
    assert "".join(answer["rows"]) == "".join(map(str, SOLUTION))


def test_pictures_show_digits():
    pattern = formats.read(LINE)[0].pattern
    scene = scene_of([pattern])
    texts = ElementTree.fromstring(written(scene, ".svg")).findall("{*}text")
    shown = {int(t.get("y")) // 100 * 9 + int(t.get("x")) // 100: int(t.text) for t in texts}
    assert [shown.get(square, 0) for square in range(81)] == GRID
    for suffix in (".png", ".gif"):
        grey = np.asarray(
            Image.open(BytesIO(written(scene, suffix))).convert("L").resize((380, 380))
        )
        insides = grey[10:-10, 10:-10].reshape(9, 40, 9, 40)[:, 6:-6, :, 6:-6]
        assert (insides.min(axis=(1, 3)) < 128).ravel().tolist() == list(map(bool, GRID))
