"""Small files that ask for vast work are refused, naming the limit."""

import gzip

import pytest

from engine import formats
from engine.errors import LimitError, PatternError
from engine.formats.limits import MAX_FILE_BYTES
from tests.support.files import zipped


def bomb(size):
    return gzip.compress(bytes(size), 1)


def doubling_macrocell(levels):
    nodes = (f"{level}" + f" {level - 3}" * 4 for level in range(4, levels + 1))
    return "[M2]\n*$\n" + "\n".join(nodes)


TOO_MUCH = {
    "file": (lambda: bytes(MAX_FILE_BYTES + 1), "larger than 64 MB"),
    "gzip": (lambda: bomb(2**20) * 1000, "unpacks"),
    "zip": (lambda: zipped({"a.rle": bytes(MAX_FILE_BYTES + 1)}), "unpacks"),
    "gzip in zip": (lambda: zipped(dict.fromkeys("abc", bomb(2**20) * 30)), "unpacks"),
    "files": (lambda: zipped({f"{n}.rle": "o!" for n in range(20_001)}), "20,000 files"),
    "lines": (lambda: "\n" * 4_000_001, "lines"),
    "comments": (lambda: "#C\n" * 200_000 + "o!", "comments"),
    "runs": (lambda: "o$" * 20_000_001, "runs"),
    "spread": (lambda: "o99$" * 3_000_000, "spread"),
    "large patterns": (lambda: "x = 1, y = 1\n9000000o!\n" * 999, "together"),
    "large files": (lambda: zipped({f"{n}.rle": "9000000o!" for n in range(999)}), "together"),
    "MCell": (lambda: "#MCell\n#L 999999999999A", "100,000,000 cells"),
    "matrix": (lambda: "0,1," * 2**21, "matrix"),
    "macrocell": (lambda: doubling_macrocell(1401), "across"),
    "lines of a grid": (lambda: "-X\n" * 100_001, "100,000 lines"),
    "dblife": (lambda: "!\n999999999O", "counts"),
    "pastes": (lambda: "o!\n" + "[[ PASTE o! ]]\n" * 1001, "1,000 pastes"),
    "rules": (lambda: "@RULE A\n@TABLE\n" * 1001, "1,000 rules"),
}


@pytest.mark.parametrize(("make", "limit"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_too_much_is_refused(make, limit):
    with pytest.raises(LimitError, match=limit):
        formats.read(make())


LONG_LISTS = {
    "RLE": lambda: "x = 1, y = 1\no!\n" * 1200,
    "macrocell": lambda: "[M2]\n*$\n4 1 0 0 0\n" * 1200,
    "plaintext": lambda: "!Name: a\nO\n" * 1200,
    "Life 1.06": lambda: "#Life 1.06\n0 0\n" * 1200,
    "zip": lambda: zipped({f"{n}.rle": "o!" for n in range(1200)}),
    "census": lambda: "".join(f'"xp{n}_1","{n}"\n' for n in range(2, 50_000)),
    "Sudoku": lambda: ("123456" + "." * 75 + "\n") * 7000,
}


@pytest.mark.parametrize("name", LONG_LISTS)
def test_the_first_thousand_patterns_are_offered(name):
    readings = formats.read(LONG_LISTS[name]())
    assert len(readings) == 1000
    assert "more than 1,000 patterns" in readings[0].warnings[-1]


@pytest.mark.parametrize("nodes", ["4 2 0 0 0", "4 3 0 0 0\n5 2 0 0 0"])
def test_a_macrocell_cycle_is_refused(nodes):
    with pytest.raises(PatternError, match="Line 3"):
        formats.read(f"[M2]\n*$\n{nodes}\n")


def test_a_vast_macrocell_file_is_never_written_out():
    [reading] = formats.read(doubling_macrocell(1000))
    assert reading.pattern.cells.population == 4**997


@pytest.mark.parametrize(
    ("row", "end"), [("ob" * 750, "$"), ("O." * 750, "\n")], ids=["RLE", "cells"]
)
def test_batches_join_without_a_seam(row, end):
    [reading] = formats.read((row + end) * 1500)
    cells = reading.pattern.cells
    assert (cells.population, tuple(cells.bounds)) == (750 * 1500, (0, 0, 1498, 1499))
