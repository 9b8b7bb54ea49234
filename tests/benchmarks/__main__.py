"""Run the sections named on the command line, or all of them, and print Markdown tables."""

import os
import platform
import re
from pathlib import Path

import click

from tests.benchmarks import (
    answers,
    arrays,
    census_workers,
    crowd,
    databases,
    drawings,
    far,
    fates,
    first_load,
    foresight,
    frames,
    heavy,
    load,
    loading,
    page_costs,
    rooms,
    solids,
    soups,
    start,
    stepping,
    sudoku,
)

# A section is a function that returns a Table.
SECTIONS = {
    "jumps": stepping.jumps,
    "many-states": stepping.many_states,
    "choices": stepping.choices,
    "families": stepping.families,
    "threads": stepping.threads,
    "single-steps": stepping.single_steps,
    "scaling": stepping.scaling,
    "solids": solids.measure,
    "sudoku": sudoku.measure,
    "answers": answers.measure,
    "fates": fates.measure,
    "soups": soups.measure,
    "census-workers": census_workers.measure,
    "foresight": foresight.previews,
    "foresight-playback": foresight.playback,
    "frames": frames.measure,
    "page-strokes": page_costs.at_one_generation,
    "page-strokes-and-steps": page_costs.with_steps,
    "first-load": first_load.measure,
    "far": far.measure,
    "arrays": arrays.measure,
    "loading": loading.measure,
    "start": start.measure,
    "crowd": crowd.steady,
    "overload": crowd.overload,
    "nuisances": crowd.nuisances,
    "crowd-fates": crowd.fates,
    "room": rooms.audience,
    "room-late-joiner": rooms.late_joiner,
    "heavy-restores": heavy.restores,
    "heavy-edits": heavy.edits,
    "heavy-files": heavy.files,
    "heavy-exports": heavy.exports,
    "address-space": heavy.address_space,
    "strokes": drawings.at_one_generation,
    "strokes-and-steps": drawings.with_steps,
    "churn": load.churn,
    "crash": load.crash,
    "databases": databases.measure,
}


def describe_machine() -> str:
    cpu_info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpu_info.read_text()) if cpu_info.exists() else None
    cpu = model[1] if model else platform.machine()
    return f"{cpu}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--repeats", type=click.IntRange(1), default=3, help="Runs to take the median of.")
def main(sections: tuple[str, ...], repeats: int) -> None:
    click.echo(f"{describe_machine()}. Each figure is the median of {repeats}.")
    for name in sections or SECTIONS:
        click.echo(f"\n{SECTIONS[name](repeats)}")


main()
