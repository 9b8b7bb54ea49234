"""`petri census`: run random soups, and count what they leave."""

import logging
import sys
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from webapp.cli.messages import tell
from webapp.cli.pattern_file import rules_option
from webapp.cli.progress import INTERRUPTED_STATUS, progress_bar

if TYPE_CHECKING:
    from engine.farm.run import Run, Stage

_SECONDS_BETWEEN_SAVES = 1.0
_SHARE_SPENT_SAVING = 0.02  # at most, however large the tally has grown
_SECONDS_IN = {"year": 365 * 86_400, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}

_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


@click.command()
@click.option("--soups", required=True, metavar="N", help="How many in all: 10000 or 1e6.")
@click.option("--rule", metavar="RULE", help="Such as B36/S23.  [default: B3/S23]")
@rules_option
@click.option("--symmetry", metavar="NAME", help="Catagolue's, such as D2_+1.  [default: C1]")
@click.option("--root", metavar="TEXT", help="What each seed begins with.  [default: a new one]")
@click.option("--workers", type=click.IntRange(1, 1024), help="Processes.  [default: the cores]")
@click.option("--scheduler", metavar="ADDRESS", help="Use the workers of this Dask scheduler.")
@click.option("--resume", type=_FILE, help="Keep the count in this file, and go on from it.")
@click.option(
    "-o",
    "--output",
    type=_FILE,
    help="Save the result as the suffix says: .json, .csv, or .txt for Catagolue's haul.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def census(
    *,
    soups: str,
    rule: str | None,
    rules_dir: Path | None,
    symmetry: str | None,
    root: str | None,
    workers: int | None,
    scheduler: str | None,
    resume: Path | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Run random soups, and count the objects that they leave."""
    if workers and scheduler is not None:
        raise click.UsageError("Give either --workers or --scheduler, not both.")
    from engine.farm import reports
    from engine.farm import resume as resume_file
    from engine.farm.pools import dask_client
    from engine.formats.saving import save_whole

    total = _number_of(soups)
    _check_files(output, resume)
    run = _run_for(rule, rules_dir, symmetry, root, resume)

    def save() -> None:
        if resume:
            resume_file.save(run, resume)

    logging.disable()  # Dask logs tracebacks for what `failure` says in a line
    with ExitStack() as stack:
        client = None if scheduler is None else stack.enter_context(dask_client(scheduler))
        # No bar yet: until there is a count to keep, Ctrl-C ends the process with no tidying up.
        if sys.stderr.isatty():
            click.echo("getting ready\r", nl=False, err=True)
        stages = run.extend(total, workers, client)
        failure = _follow(run, stages, total, save)

    result = run.result()
    try:
        save()
        if output:
            save_whole(output, reports.WRITERS[output.suffix.lower()](result).encode())
    finally:  # a full disk must not lose the count
        click.echo(reports.json_of(result) if as_json else f"{result}\n", nl=False)
    if result.soups < total:
        advice = " The same command goes on from there." if resume else ""
        tell(f"Stopped after {result.soups:,} of {total:,} soups, which are counted.{advice}")
        if failure:
            raise failure
        sys.exit(INTERRUPTED_STATUS)
    if result.soups > total:
        tell(f"{resume} already holds {result.soups:,} soups, and all of them are counted.")


def _number_of(text: str) -> int:
    from engine.errors import PetriError
    from engine.numbers import parse_generations

    try:
        return parse_generations(text)
    except PetriError:
        raise click.ClickException(
            f"--soups takes a whole number such as 10000 or 1e6, and not {text[:40]!r}."
        ) from None


def _check_files(output: Path | None, resume: Path | None) -> None:
    """Refuse now what would fail after the search."""
    from engine.farm.reports import WRITERS

    if output and output.suffix.lower() not in WRITERS:
        raise click.ClickException(f"Cannot save {output}: end its name in {', '.join(WRITERS)}.")
    for path in (output, resume):
        if path and not path.parent.is_dir():
            raise click.ClickException(f"Cannot save {path}: there is no folder {path.parent}.")
    if output and resume and output.resolve() == resume.resolve():
        raise click.ClickException("-o and --resume need a file each.")


def _run_for(
    rule: str | None,
    rules_dir: Path | None,
    symmetry: str | None,
    root: str | None,
    resume: Path | None,
) -> "Run":
    """Return the run in the resume file, if it agrees with the options given, or else a new one."""
    from engine.farm.resume import load
    from engine.farm.run import Run
    from engine.rules import LIFE, RuleFiles, parse_rule

    given_rule = None if rule is None else parse_rule(rule, RuleFiles(folder=rules_dir))
    run = load(resume) if resume else None
    if not run:
        return Run.new(given_rule or LIFE, "C1" if symmetry is None else symmetry, root)
    for flag, given, stored in [
        ("--rule", given_rule, run.rule),
        ("--symmetry", symmetry, run.search.symmetry),
        ("--root", root, run.search.root),
    ]:
        if given is not None and given != stored:
            raise click.ClickException(
                f"{resume} holds a search with another {flag}, {stored}. "
                "Leave that option out, or name another file."
            )
    return run


def _follow(
    run: "Run", stages: "Generator[Stage, None, None]", total: int, save: Callable[[], None]
) -> Exception | None:
    """Search, with a progress bar, until the end or Ctrl-C. Return whatever else stopped it."""
    from engine.clock import monotonic
    from engine.errors import PetriError
    from engine.interrupts import catching_ctrl_c

    save_at, has_waited = 0.0, False
    with catching_ctrl_c() as interrupted, progress_bar() as show_progress, closing(stages):
        try:
            for stage in stages:
                if stage == "no workers" and not has_waited:
                    tell("The scheduler has no workers. Waiting for one.")
                    has_waited = True
                show_progress(run.tally.soups / max(total, 1), _words_for(run, stage, total))
                if (began := monotonic()) > save_at:
                    save()
                    pause = (monotonic() - began) / _SHARE_SPENT_SAVING
                    save_at = monotonic() + max(_SECONDS_BETWEEN_SAVES, pause)
                if interrupted():
                    break
        except (PetriError, OSError) as error:
            if not run.tally.soups:
                raise
            return error
    return None


def _words_for(run: "Run", stage: "Stage", total: int) -> str:
    """Say how it is going. Rules differ ten thousandfold in speed, so that includes how long."""
    from engine.numbers import counted

    tally = run.tally
    if stage != "searching":
        return "waiting for workers"
    if not (tally.soups and run.seconds):
        return "running the first soup"
    rate = tally.soups / run.seconds
    parts = [
        counted(tally.soups, "soup"),
        f"{rate:,.0f} a second" if rate >= 10 else f"{rate:.2g} a second",
        counted(len(tally.counts), "kind"),
        f"{len(tally.unresolved):,} unresolved" if tally.unresolved else "",
        f"about {_rough_duration((total - tally.soups) / rate)} to go",
    ]
    return ", ".join(filter(None, parts))


def _rough_duration(seconds: float) -> str:
    from engine.numbers import counted

    unit = next((unit for unit, length in _SECONDS_IN.items() if seconds >= 2 * length), "second")
    return counted(round(seconds / _SECONDS_IN[unit]), unit)
