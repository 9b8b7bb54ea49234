"""The options that `petri serve` and `petri host` share. Each is also a PETRI_* variable."""

import zipfile
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

import click

from webapp.cli.ports import DEFAULT_PORT, LAST_PORT, url_host
from webapp.settings import LOOPBACK_HOSTS, Limits, Settings, is_loopback

Command = Callable[..., None]


def setting(flag: str, *name: str, **details: Any) -> Callable[[Command], Command]:
    """Return an option that its PETRI_* variable can set too."""
    variable = "PETRI_" + flag.removeprefix("--").upper().replace("-", "_")
    return click.option(flag, *name, envvar=variable, **details)


_OPTIONS = [
    setting("--host", help="The address to listen on.  [default: 127.0.0.1]"),
    setting(
        "--port",
        type=click.IntRange(0, LAST_PORT),
        metavar="PORT",
        default=DEFAULT_PORT,
        show_default=True,
        help="0 means any free port.",
    ),
    setting(
        "--data-dir",
        type=click.Path(file_okay=False, path_type=Path),
        help="Where links and rooms are kept.  [default: your user data folder]",
    ),
    setting(
        "--database-url",
        metavar="URL",
        help="Keep links and rooms on PostgreSQL instead: postgresql://user@host/name",
    ),
    setting(
        "--patterns",
        type=click.Path(exists=True, path_type=Path),
        metavar="DIR",
        help="A folder or a zip of your own patterns, to add to the library.",
    ),
    setting(
        "--golly",
        metavar="auto|off|DIR",
        help="Add the patterns and rules of an installed Golly to the library.  "
        "[default: auto, but off if others can reach the server]",
    ),
    setting(
        "--rules",
        "rules_dir",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="A folder of Golly's .rule files.",
    ),
    *(
        setting(
            f"--max-{limit.name.replace('_', '-')}",
            limit.name,
            type=click.IntRange(1, 2**31),
            metavar="N",
            help=limit.metadata["meaning"],
        )
        for limit in fields(Limits)
    ),
]


def server_options(command: Command) -> Command:
    """Add the options. A command passes all but `host` and `port` on to `settings_for`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def settings_for(
    host: str,
    *,
    data_dir: Path | None,
    database_url: str | None,
    patterns: Path | None,
    rules_dir: Path | None,
    golly: str | None = None,
    is_shared: bool = False,
    public_url: str | None = None,
    **limits: int | None,
) -> Settings:
    """Return the settings of a server, which are stricter if others can reach it."""
    if patterns and not (
        patterns.is_dir() or (patterns.is_file() and zipfile.is_zipfile(patterns))
    ):
        raise click.ClickException(
            f"--patterns takes a folder or a zip, and {patterns} is neither."
        )
    if database_url:
        from webapp.storage.opening import postgres

        postgres(database_url).check()
    is_shared = is_shared or not is_loopback(host)
    given = {name: value for name, value in limits.items() if value is not None}
    # Off loopback, there is no telling by which names others know this machine.
    names = (*LOOPBACK_HOSTS, url_host(host)) if is_loopback(host) else None
    if public_url:
        names = (*LOOPBACK_HOSTS, url_host(urlsplit(public_url).hostname or ""))
    return Settings(
        data_dir or Settings().data_dir,
        names,
        database_url=database_url,
        rules_dir=rules_dir,
        patterns=patterns,
        golly=_golly_for(golly or ("off" if is_shared else "auto")),
        public_url=public_url,
        limits=replace(Limits.shared() if is_shared else Limits(), **given),
        threads=1 if is_shared else None,
        notices_changed_files=not is_shared,
    )


def _golly_for(choice: str) -> Path | Literal["auto"] | None:
    if choice == "auto":
        return "auto"
    if choice == "off":
        return None
    folder = Path(choice).expanduser()
    if not all((folder / name).is_dir() for name in ("Patterns", "Rules")):
        raise click.ClickException(
            "--golly takes auto, off, or the folder that holds Golly's Patterns and Rules, "
            f"and {choice} is none of these."
        )
    return folder
