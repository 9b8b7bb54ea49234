"""How long a verdict takes."""

import time
from statistics import median

import engine
from tests.benchmarks.table import Table
from tests.benchmarks.workloads import soup
from tests.engine.analysis.test_fate import FAMOUS


def measure(repeats: int) -> Table:
    texts = {name: FAMOUS[name]["rle"] for name in ("R-pentomino", "Lidka", "Gosper glider gun")}
    engine.identify(engine.loads(texts["R-pentomino"]))  # compiles
    rows = []
    for name, text in (texts | {"256² soup": soup(256, 256)}).items():
        seconds = []
        for _ in range(repeats):
            started = time.perf_counter()
            fate = engine.identify(engine.loads(text))
            seconds.append(time.perf_counter() - started)
        rows.append({"Pattern": name, "Verdict": fate.kind, "Seconds": f"{median(seconds):.2f}"})
    return Table("Finding a fate", rows)
