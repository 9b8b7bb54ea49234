"""Reading a soup in each format at two sizes, and refusing files that ask for too much."""

import gzip
import time
from contextlib import suppress
from statistics import median

import numpy as np

from engine import formats
from engine.errors import PetriError
from engine.formats import rle
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from tests.benchmarks.table import Table
from tests.engine.formats.test_bitmaps import saved, sheet

# The side of the larger soup. The smaller has a quarter of its cells.
SIDES = {".rle": 3640, ".mc": 3000, ".cells": 3200, ".mcl": 3640, ".lif": 1500, ".csv": 1400}
SIDES |= {".txt": 1900, ".xy": 440, ".xlsx": 300, ".png": 4000}
STATES = ",".join(map(str, range(256)))
REFUSED = {
    "gzip of 1 GB": gzip.compress(bytes(2**20)) * 1024,
    "999999999999o!": b"999999999999o!",
    "1,000 of 60000000o!": b"x = 1, y = 1\n60000000o!\n" * 1000,
    "macrocell cycle": b"[M2]\n*$\n4 2 0 0 0\n",
    "table that explodes": (
        "@RULE A\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:rotate8reflect\n"
        f"var a={{{STATES}}}\n" + "1,a,a,a,a,a,a,a,a,a\n" * 1000
    ).encode(),
}


def measure(repeats: int) -> Table:
    rows = []
    for suffix, side in SIDES.items():
        formats.read(soup_file(suffix, 8))  # compiles the kernels
        rows += [row(f"soup{suffix}", soup_file(suffix, n), repeats) for n in (side // 2, side)]
    rows += [row(f"refused: {name}", data, repeats) for name, data in REFUSED.items()]
    return Table("Loading a file", rows)


def soup_file(suffix: str, side: int) -> bytes:
    states = np.random.default_rng(1).integers(0, 2, (side, side), np.uint8)
    cells = Quadtree.from_array(states)
    if suffix == ".csv":
        return "\n".join(",".join(map(str, line)) for line in states.tolist()).encode()
    if suffix == ".txt":
        return "\n".join(
            "".join(" #"[state] for state in line) for line in states.tolist()
        ).encode()
    if suffix == ".xy":
        return "".join(f"{x},{y}\n" for y, x in np.argwhere(states).tolist()).encode()
    if suffix == ".xlsx":
        return sheet(states.tolist())
    if suffix == ".png":
        return saved(states.astype(bool), "PNG")
    if suffix == ".mcl":
        body = rle.write_body(cells)[:-1].replace("b", ".").replace("o", "A")
        return ("#MCell\n#L " + body.replace("$", "$\n#L ")).encode()
    return formats.write(Pattern(cells), suffix).encode()


def row(name: str, data: bytes, repeats: int) -> dict[str, str]:
    def seconds() -> float:
        started = time.process_time()
        with suppress(PetriError if name.startswith("refused") else ()):
            formats.read(data)
        return time.process_time() - started

    taken = median(seconds() for _ in range(repeats))
    return {"File": name, "MB": f"{len(data) / 1e6:.1f}", "CPU seconds": f"{taken:.2f}"}
