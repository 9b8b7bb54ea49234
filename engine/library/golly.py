"""The patterns and rules of an installed Golly, which are read where they lie."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from platformdirs import site_data_dir

from engine.formats import Reading
from engine.library.collection import Collection, File, in_folder
from engine.rules import Rule, RuleFiles
from engine.sentences import tr

PREFIX = "golly:"
CREDIT = "From Golly's collection, by Andrew Trevorrow, Tomas Rokicki and Golly's contributors."

_PATTERNS, _RULES = "Patterns", "Rules"


class GollyCollection(Collection):
    """Only the folders Patterns and Rules are listed, so nothing else of Golly's can be read."""

    prefix = PREFIX
    suffixes = (*Collection.suffixes, ".rule")

    def __init__(self, place: Path | None = None) -> None:
        self.rules_dir = place / _RULES if place else None
        super().__init__(place)

    def read(
        self, file_id: str, rule: Rule | None = None, at: tuple[int, int] | None = None
    ) -> Reading:
        reading = super().read(file_id, rule, at)
        pattern = replace(reading.pattern, comments=(*reading.pattern.comments, CREDIT))
        return replace(reading, pattern=pattern)

    def _missing(self, path: str) -> str:
        return tr("This Petri does not have Golly's file {path!r}.", path=path)

    def _found_in(self, place: Path) -> Iterator[File]:
        for name in (_PATTERNS, _RULES):
            for file in in_folder((place / name).resolve(), self.prefix):
                # The folders inside Rules hold programs that write rules.
                if name == _PATTERNS or (not file.folder and file.is_rule):
                    yield replace(file, path=f"{name}/{file.path}")

    @cached_property
    def _rule_files(self) -> RuleFiles:
        return RuleFiles(fallback=self.rules_dir)


def _is_golly(folder: Path) -> bool:
    """Say whether a folder is laid out like Golly's."""
    with suppress(OSError):
        return (folder / _PATTERNS).is_dir() and (folder / _RULES).is_dir()
    return False


def find_golly() -> Path | None:
    """Return the folder that holds Golly's Patterns and Rules, if it is in a usual place."""
    return next(filter(_is_golly, _usual_places()), None)


def _usual_places() -> Iterator[Path]:
    for program in filter(None, map(shutil.which, ("golly", "bgolly"))):
        folder = Path(program).resolve().parent
        yield from (folder, folder.parent / "share/golly")
    for parent in _usual_parents():
        # A download unpacks as golly-4.3-mac or the like. The latest version comes first.
        with suppress(OSError):
            yield from sorted(parent.glob("[Gg]olly*"), reverse=True)


def _usual_parents() -> list[Path]:
    home, system = Path.home(), sys.platform
    if system == "win32":
        programs = filter(None, map(os.environ.get, ("ProgramFiles", "ProgramFiles(x86)")))
        own = ("AppData/Local/Programs", "", "Desktop", "Downloads")
        return [*map(Path, programs), *(home / folder for folder in own)]
    if system == "darwin":
        # Looking in Desktop or Downloads would have macOS ask the user for permission.
        shared = ("/Applications", "/opt/homebrew/share", "/usr/local/share")
        return [home / "Applications", *map(Path, shared), home]
    shared_data = map(Path, site_data_dir(multipath=True).split(os.pathsep))
    return [*shared_data, Path("/snap/golly/current/usr/share"), Path("/opt"), home]
