"""How a census scales: with workers, on a cluster, and with its length. It needs Linux."""

import json
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean, median

from tests.benchmarks.table import Table
from tests.support.cluster import Cluster
from tests.support.server import PETRI, ROOT

SOUPS = int(os.environ.get("PETRI_BENCH_SOUPS", "200000"))


def census(soups: int, *options: str) -> tuple[dict, float]:
    """Return the command's result, and the peak megabytes of the largest of its processes."""
    command = [*PETRI, "census", "--soups", str(soups), "--root", "benchseed", "--json", *options]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        printed = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return json.loads(printed), usage.ru_maxrss / 1024


def on_a_new_cluster(soups: int) -> tuple[dict, float]:
    """New, so that its workers know no objects yet, as a command's own do not."""
    with tempfile.TemporaryDirectory() as folder, Cluster(Path(folder)) as cluster:
        cluster.add_workers(2)
        return census(soups, "--scheduler", cluster.address)


def side_by_side(soups: int) -> tuple[dict, float]:
    """Two unrelated searches of half as many soups show the most that two cores can give here."""
    with ThreadPoolExecutor() as threads:
        runs = list(threads.map(lambda _: census(soups // 2, "--workers", "1"), range(2)))
    (result, megabytes), seconds = runs[0], mean(result["seconds"] for result, _ in runs)
    return result | {"seconds": seconds / 2}, megabytes


def measure(repeats: int) -> Table:
    census(1)  # compiles
    ways = {
        "One worker": lambda: census(SOUPS, "--workers", "1"),
        "Two workers": lambda: census(SOUPS, "--workers", "2"),
        "Two separate censuses at once": lambda: side_by_side(SOUPS),
        "Two Dask workers": lambda: on_a_new_cluster(SOUPS),
        "One worker, a tenth of the soups": lambda: census(SOUPS // 10, "--workers", "1"),
    }
    rounds = [{name: way() for name, way in ways.items()} for _ in range(repeats)]
    rates = {
        name: median(each[name][0]["soups"] / each[name][0]["seconds"] for each in rounds)
        for name in ways
    }
    rows = []
    for name, (result, megabytes) in rounds[0].items():
        if result["soups"] == SOUPS:
            assert result["counts"] == rounds[0]["One worker"][0]["counts"]
        rows.append(
            {
                "Search": name,
                "Soups": f"{result['soups']:,}",
                "Soups a second": f"{rates[name]:,.0f}",
                "Times one worker": f"{rates[name] / rates['One worker']:.2f}",
                "Of two workers": f"{rates[name] / rates['Two workers']:.0%}",
                "Kinds": f"{len(result['counts']):,}",
                "Peak MB": f"{megabytes:.0f}",
            }
        )
    return Table("A census of Life on more workers", rows)
