"""The tour's counter, its ten lines of Python, and the facts that its captions state."""

import html
import json
import random
import re
import runpy
from urllib.parse import quote
from urllib.request import Request, urlopen

import pytest

import engine
from tests.support import reference
from tests.support.server import ROOT

SOLUTION = ROOT / "templates/learn/life_counter.py"
ROWS = ["0100000", "0010000", "1110000", "0000011", "0000011", "0000000", "1110000"]
MATRIX = tuple(tuple(map(int, row)) for row in ROWS)


def get(server, path):
    with urlopen(server.url + path) as response:
        return response.read().decode()


def count(server, text, ticks=""):
    body = json.dumps({"text": text, "ticks": ticks}).encode()
    with urlopen(Request(f"{server.url}/api/count", body)) as response:
        return json.load(response)


def test_the_ten_lines_on_the_page_count_as_the_engine_does(server):
    source = SOLUTION.read_text()
    listing = re.search(r"<pre.*?</pre>", get(server, "/learn"), re.DOTALL)[0]
    assert html.unescape(re.sub(r"<.*?>", "", listing)) == source.strip()
    assert len(source.splitlines()) == 10
    assert "import" not in source

    life_counter = runpy.run_path(SOLUTION)["life_counter"]
    assert [life_counter(MATRIX, ticks) for ticks in range(5)] == [12, 12, 12, 12, 15]
    dice = random.Random(1970)
    for ticks in range(20):
        soup = [dice.choices((0, 1), k=9) for _ in range(7)]
        assert life_counter(soup, ticks) == engine.life_counter(soup, ticks)


@pytest.mark.parametrize(
    ("within", "between"),
    [("", ","), ("", ", "), (" ", ", "), (" ", ",\n"), (",", ", "), (",", "\n")],
)
def test_rows_may_be_parted_by_commas(server, within, between):
    text = between.join(map(within.join, ROWS))
    assert count(server, text, "4")["populations"] == [12, 12, 12, 12, 15]


@pytest.mark.parametrize(
    ("text", "ticks"),
    [
        ("\n".join(ROWS), "4"),
        (json.dumps(MATRIX), " 4 "),
        (f"life_counter({MATRIX}, 4)", "99"),
        (f'assert engine.life_counter(\n  {MATRIX},  # a glider :)\n  4,\n) == 15, "Example"', ""),
        (f">>> life_counter(tick_n=4, state={MATRIX})\n15", ""),
        (f"rows = {MATRIX}\nn = 4\nprint(life_counter(rows, n))".replace("), ", "),\n"), ""),
        (f"life_counter({MATRIX})", "4"),
        (f"Why does life_counter({MATRIX}, 4) give 15? It's odd :(", ""),
        (f">>> rows = {MATRIX}\r\n>>> life_counter(rows, 4)".replace("), ", "),\r\n... "), ""),
        (
            f"def test():\n    m = np.array({MATRIX}); n = 4\n    assert life_counter(m, n) == 15",
            "",
        ),
        (f"life_counter({MATRIX}, 4)".replace(",", "\uff0c"), ""),
    ],
    ids=[
        "rows",
        "JSON",
        "call",
        "assertion",
        "keywords",
        "names",
        "no ticks",
        "prose",
        "doctest",
        "in a function",
        "wide commas",
    ],
)
def test_a_matrix_or_a_call_is_counted_tick_by_tick(server, text, ticks):
    assert count(server, text, ticks).get("populations") == [12, 12, 12, 12, 15]


@pytest.mark.parametrize(
    ("text", "ticks", "cause"),
    [
        ("0 1\n1 1 1", "1", "Row 2 has 3 values"),
        ("life_counter([[0, 1], [1, 2]], 1)", "", "Row 2, column 2 holds '2'"),
        ("life_counter([[0, 1], [1, 1]], -3)", "", "negative, and -3"),
        ("life_counter([[0, 1], [1, 1], 3)", "", "bracket missing"),
        ("life_counter([0, 1], [1, 1], 3)", "", "one pair of brackets"),
        ("n = 3\nlife_counter(grid, n)", "", "grid, which is given no value"),
        ("m = [[0, 1], [1, 1]\nlife_counter(m, 1)", "", "bracket missing"),
        pytest.param("life_counter(" + "[" * 100_000, "", "bracket missing", id="nested"),
        pytest.param("life_counter(" + "1+" * 90_000 + "1)", "", "bracket missing", id="long"),
        ("life_counter(\0)", "", "bracket missing"),
        ("", "1", "no matrix"),
        ("11\n11", "", "how many ticks"),
        ("11\n11", "2.5", "'2.5' is not"),
        ("11\n11", "1e9", "at most 10,000"),
    ],
)
def test_bad_input_is_named(server, text, ticks, cause):
    assert cause in count(server, text, ticks)["problem"]


def test_the_boards_do_what_the_text_says(server):
    cells = {}
    for link, label in re.findall(
        r'data-link="(.*?)".*?>(?:<strong>)?(.*?)<', get(server, "/learn")
    ):
        opened = json.loads(get(server, "/api/link?" + quote(html.unescape(link), safe="&=")))
        cells[label] = {(x, y) for x, y, _ in engine.loads(opened["pattern"]["text"]).cells()}

    def period(start):
        return next((n for n in range(1, 16) if reference.run(start, n) == start), None)

    rules = ["1. Loneliness", "2. Survival", "3. Crowding", "4. Birth"]
    fates = [((0, 0) in cells[rule], (0, 0) in reference.step(cells[rule])) for rule in rules]
    assert fates == [(True, False), (True, True), (True, False), (False, True)]
    periods = {"Block": 1, "Beehive": 1, "Loaf": 1, "Boat": 1, "Blinker": 2, "Toad": 2}
    periods |= {"Pulsar": 3, "Pentadecathlon": 15}
    assert {name: period(cells[name]) for name in periods} == periods
    assert [bool(reference.run(cells["Dies out"], n)) for n in (129, 130)] == [True, False]
    frozen, cycling = reference.run(cells["Freezes"], 14), reference.run(cells["Cycles"], 9)
    assert (period(frozen), len(frozen), period(cycling), len(cycling)) == (1, 24, 2, 12)
    assert not set.intersection(*(reference.run(cells["Glider"], n) for n in range(5)))
