"""The `petri` command.

The commands import the engine only when they run: Numba takes half a second to import, which
`--help` and a second launch need not wait for.
"""

import gc
import os
import signal
import sys
from typing import NoReturn

import click

from webapp.cli.census import census
from webapp.cli.copy_links import copy_links
from webapp.cli.host import host
from webapp.cli.identify import identify
from webapp.cli.messages import tell
from webapp.cli.run import run
from webapp.cli.serve import serve


class _ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or args[0] not in (*self.commands, *ctx.help_option_names, "--version"):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(
    cls=_ServeByDefault,
    commands=[serve, host, run, identify, census, copy_links],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="petri-life")
def petri() -> None:
    """Watch, draw and share Conway's Game of Life. With no command, petri serves the page."""


def main() -> None:
    """Set the process up, and run the command that it was given."""
    # A KeyboardInterrupt inside the compiler would come out as a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Start-up is mostly imports. NumPy's spinning threads and frequent collections only slow them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)
    # With the default of 5 ms, a request would wait that long for a busy thread, many times over.
    sys.setswitchinterval(0.001)
    run_command()


def run_command(arguments: list[str] | None = None) -> None:
    """Run a command, and turn whatever is wrong with its input into one line."""
    try:
        petri.main(arguments, prog_name="petri", standalone_mode=False)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except MemoryError:
        _fail("This machine has too little memory for that.")
    except ValueError as error:
        from engine.errors import PetriError

        if not isinstance(error, PetriError):
            raise
        _fail(str(error))


def _fail(message: str, status: int = 1) -> NoReturn:
    tell(message)
    sys.exit(status)
