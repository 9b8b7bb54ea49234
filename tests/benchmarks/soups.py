"""How fast one core searches soups, beside a yardstick that bgolly sets."""

import sys
import time
from statistics import median
from typing import NamedTuple

from engine.jobs import finish
from engine.rules import parse_rule
from engine.soups import Searcher
from tests.benchmarks.race import Race, file_of, run_measured, time_golly
from tests.benchmarks.table import Table
from tests.benchmarks.workloads import soup

YARDSTICK = Race("2048² soup", lambda: soup(2048, 2048), 1000)
ROOT = "benchseed"
SEARCHES = {
    "Life": ("B3/S23", "C1", 20_000),
    "Life, ten times the soups": ("B3/S23", "C1", 200_000),
    "HighLife": ("B36/S23", "C1", 20_000),
    "Life, D8_1": ("B3/S23", "D8_1", 5000),
    "B3/S2-i34q": ("B3/S2-i34q", "C1", 20_000),
    "Generations 23/3/3": ("23/3/3", "C1", 200),
}


class Searched(NamedTuple):
    seconds: float
    kinds: int
    unresolved: int
    megabytes: float


def search_in_a_new_process(rule: str, symmetry: str, soups: int) -> Searched:
    """New, so that it knows no objects yet."""
    command = [sys.executable, "-m", "tests.benchmarks.soups", rule, symmetry, str(soups)]
    output, _, megabytes = run_measured(command)
    seconds, kinds, unresolved = output.split()
    return Searched(float(seconds), int(kinds), int(unresolved), megabytes)


def measure(repeats: int) -> Table:
    search_in_a_new_process("B3/S23", "C1", 1)  # compiles
    yardsticks, runs = [], {name: [] for name in SEARCHES}
    with file_of(YARDSTICK) as path:
        for _ in range(repeats):
            for name, search in SEARCHES.items():
                yardsticks.append(time_golly(path, YARDSTICK, "QuickLife").seconds)
                runs[name].append(search_in_a_new_process(*search))
    rates = {name: SEARCHES[name][2] / median(run.seconds for run in runs[name]) for name in runs}
    rows = [
        {
            "Search": name,
            "Soups": f"{SEARCHES[name][2]:,}",
            "A second": f"{rate:,.0f}",
            "A yardstick": f"{rate * median(yardsticks):,.0f}",
            "Of Life's rate": f"{rate / rates['Life']:.2f}",
            "Kinds": f"{runs[name][0].kinds:,}",
            "Unresolved": f"{runs[name][0].unresolved:,}",
            "Peak MB": f"{runs[name][0].megabytes:.0f}",
        }
        for name, rate in rates.items()
    ]
    return Table(f"Soups on one core. A yardstick is {median(yardsticks):.2f} s", rows)


def search_here(rule: str, symmetry: str, soups: str) -> None:
    """Print the CPU seconds of a search, without start-up and compiling, and what it found."""
    searcher = Searcher(parse_rule(rule), symmetry)
    finish(searcher.prepare())
    began = time.process_time()
    tally = finish(searcher.search(ROOT, range(int(soups))))
    print(time.process_time() - began, len(tally.counts), len(tally.unresolved))


if __name__ == "__main__":
    search_here(*sys.argv[1:])
