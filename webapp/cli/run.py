"""`petri run`: advance a pattern with no page."""

import json
import sys
import time
from pathlib import Path

import click

from webapp.cli.messages import tell
from webapp.cli.pattern_file import read_file, rules_option
from webapp.cli.progress import INTERRUPTED_STATUS, progress_bar


@click.command()
@click.argument("file")
@click.option("--gens", required=True, metavar="N", help="How many to advance: 1000, 1e9 or 2**30.")
@click.option("--rule", metavar="RULE", help="Use this rule, such as B36/S23, not the file's.")
@rules_option
@click.option(
    "--algo",
    type=click.Choice(["auto", "tiles", "hashlife"]),
    default="auto",
    show_default=True,
    help="The algorithm. Results do not depend on it.",
)
@click.option("--threads", type=click.IntRange(1, 256), help="[default: the cores, up to 8]")
@click.option(
    "--memory",
    type=click.IntRange(1, 2**20),
    metavar="MB",
    default=1024,
    show_default=True,
    help="The most that the cells may take.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Save the result as the suffix says: a pattern file, .png, .svg or .gif.",
)
@click.option("--from", "first", metavar="N", help="The generation at which a GIF begins.")
@click.option("--box", metavar="L,T,R,B", help="Save only these cells: left, top, right, bottom.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def run(
    *,
    file: str,
    gens: str,
    rule: str | None,
    rules_dir: Path | None,
    algo: str,
    threads: int | None,
    memory: int,
    output: Path | None,
    first: str | None,
    box: str | None,
    as_json: bool,
) -> None:
    """Advance the pattern in FILE ("-" is standard input)."""
    from engine import World
    from engine.interrupts import catching_ctrl_c
    from engine.kinds import kind_of
    from engine.numbers import parse_generations
    from engine.steppers.stepper import MEGABYTE, Resources
    from webapp.cli.output import plan_output

    generations = parse_generations(gens)
    resources = Resources(memory * MEGABYTE, threads or Resources.threads, algo)
    world = World(read_file(file, rule, rules_dir).pattern, resources)
    start, target = world.generation, world.generation + generations
    saving = plan_output(output, first, box, world.rule, start, target)
    if generations:
        world.prepare()

    with catching_ctrl_c() as interrupted, progress_bar() as show_progress:

        def keep_going() -> bool:
            done = (world.generation - start) / generations
            show_progress(done, f"generation {world.generation:,}")
            return not interrupted()

        started = time.perf_counter()
        world.step((saving.first if saving else target) - start, keep_going=keep_going)
        # A GIF is drawn by running again from its first frame.
        opening = world.snapshot() if saving and not interrupted() else None
        if not interrupted():
            world.step(target - world.generation, keep_going=keep_going)
        population, bounds = world.population, world.bounds
        seconds = time.perf_counter() - started
        finished = not interrupted()
        if finished and saving and opening:
            for progress in saving.save(World(opening, resources)):
                if isinstance(progress, float):
                    show_progress(progress, "saving")
                if interrupted():
                    finished = False
                    break

    if not finished:
        unsaved = " Nothing was saved." if output else ""
        tell(f"Stopped at generation {world.generation:,} of {target:,}.{unsaved}")
        sys.exit(INTERRUPTED_STATUS)
    result = {
        "rule": str(world.rule),
        "generation": world.generation,
        "population": population,
        "bounds": list(bounds) if bounds else None,
        "seconds": round(seconds, 6),
    }
    result |= kind_of(world.rule).report(world)
    click.echo(json.dumps(result) if as_json else _as_table(result))


def _as_table(result: dict[str, object]) -> str:
    def shown(value: object) -> object:
        return "none" if value is None else f"{value:,}" if isinstance(value, int) else value

    if isinstance(rows := result.get("rows"), list):
        result = result | {"rows": ("\n" + " " * 12).join(rows)}
    return "\n".join(f"{name:<12}{shown(value)}" for name, value in result.items())
