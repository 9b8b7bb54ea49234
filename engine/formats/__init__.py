"""Pattern files. A format is told by content when read, and by suffix when written."""

import gzip
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from engine import scripts
from engine.errors import LimitError, PatternError, RuleError
from engine.formats import (
    apgcode,
    archives,
    bitmaps,
    coordinates,
    golly,
    grid,
    life,
    macrocell,
    macrocell_writer,
    mcell,
    pastes,
    plaintext,
    refusals,
    rle,
    rle3,
    stored,
    sudoku,
    workbook,
    zips,
)
from engine.formats.limits import MAX_FILE_BYTES, MAX_PATTERNS
from engine.formats.reading import Format, Reading, RuleChoice
from engine.formats.rle.reader import default_origin
from engine.formats.rule_sections import write_rule
from engine.formats.saving import save_whole
from engine.formats.search import RULE_FILE, read_text
from engine.formats.text import to_clean_utf8
from engine.kinds import kind_of
from engine.memory import Loan, borrowed
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import Rule, RuleFiles
from engine.rules.rule_files import is_untitled, titled
from engine.sentences import capitalised, paragraph, tr

__all__ = [
    "FORMATS",
    "MAX_FILE_BYTES",
    "RULE_FILE",
    "Format",
    "Reading",
    "assess",
    "compact",
    "read",
    "read_linked",
    "read_stored",
    "save",
    "write",
]

# In the order in which they are tried.
FORMATS = (
    # Rule sections are split off before any reader sees the text.
    Format(RULE_FILE, lambda text, rules: [], write_rule, (".rule",), drops=tr("the cells")),
    Format(rle3.NAME, rle3.read, rle3.write, (".rle3",), lattice="cubic"),
    Format(macrocell.NAME, macrocell.read, macrocell_writer.write, (".mc",)),
    Format(mcell.NAME, mcell.read),
    Format(
        "Life 1.06",
        life.read,
        life.write,
        (".lif", ".life"),
        drops=tr("the generation, the name and the comments"),
    ),
    Format(rle.NAME, rle.read, rle.write, (".rle",), first_cell=rle.first_cell),
    Format(
        plaintext.NAME,
        plaintext.read,
        plaintext.write,
        (".cells",),
        has_header=False,
        drops=tr("the position and the generation"),
        first_cell=lambda pattern: (pattern.cells.bounds or (0, 0))[:2],
    ),
    Format(sudoku.NAME, sudoku.read, has_header=False),
    Format(apgcode.NAME, apgcode.read, has_header=False),
    Format(grid.NAME, grid.read, has_header=False),
    Format(coordinates.NAME, coordinates.read, has_header=False),
    Format(rle.NAME, rle.read_bare, has_header=False),
)


def read(
    data: str | bytes,
    *,
    rule: Rule | None = None,
    files: RuleFiles | None = None,
    at: tuple[int, int] | None = None,
    file_name: str = "",
) -> list[Reading]:
    """The patterns in a file or a paste: at least one, and at most MAX_PATTERNS.

    A given rule replaces the file's, and `at` says where the first cell of the text goes.
    The file's name is needed only for a .table or a .tree, whose rule has no other.
    """
    with Loan() as loan:
        readings = _readings(data, RuleChoice(rule, files or RuleFiles()), loan, file_name)
        return [_opened(reading, at, loan) for reading in readings]


def _readings(data: str | bytes, rules: RuleChoice, loan: Loan, file_name: str) -> list[Reading]:
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(
            tr("The file is larger than {megabytes} MB.", megabytes=MAX_FILE_BYTES // 2**20)
        )
    unpacked = data if isinstance(data, str) else archives.gunzipped(data)
    loan.add(0 if unpacked is data else len(unpacked))
    if isinstance(unpacked, str):
        readings = _read_plain(unpacked, rules, loan, file_name)
    elif bitmaps.is_bitmap(unpacked):
        readings = [bitmaps.read(unpacked, rules)]
    elif workbook.is_workbook(unpacked):
        readings = _read_plain(workbook.as_text(unpacked), rules, loan, file_name)
    else:
        refusals.refuse_foreign(unpacked)
        is_zip = archives.is_zip(unpacked)
        readings = (
            zips.read(unpacked, FORMATS, rules, loan)
            if is_zip
            else _read_plain(unpacked, rules, loan, file_name)
        )
    if len(readings) <= MAX_PATTERNS:
        return readings
    warning = tr(
        "The file holds more than {most:,} patterns. Only that many are offered.", most=MAX_PATTERNS
    )
    return [reading.warned(warning) for reading in readings[:MAX_PATTERNS]]


def _read_plain(data: str | bytes, rules: RuleChoice, loan: Loan, file_name: str) -> list[Reading]:
    text = to_clean_utf8(data)
    if bitmaps.is_bitmap(text.lstrip()[:1000]):  # a plain PBM file is text
        return [bitmaps.read(text.lstrip(), rules)]
    if is_untitled(text[:8192].decode(errors="ignore")):
        text = titled(text.decode(), file_name).encode()
    return read_text(text, FORMATS, rules, loan)


def _opened(reading: Reading, at: tuple[int, int] | None, loan: Loan) -> Reading:
    """A reading in its place on the board, with its script's pastes made."""
    comments = scripts.moved(reading.pattern.comments, *reading.origin)
    pasted = pastes.applied(replace(reading, pattern=replace(reading.pattern, comments=comments)))
    loan.add(0 if pasted.pattern.cells is reading.pattern.cells else pasted.pattern.cells.nbytes)
    left, top = at or _fitting_origin(reading)
    comments = scripts.moved(
        pasted.pattern.comments, left - reading.origin[0], top - reading.origin[1]
    )
    return _placed(replace(pasted, pattern=replace(pasted.pattern, comments=comments)), (left, top))


def _fitting_origin(reading: Reading) -> tuple[int, int]:
    """A picture stays at (0, 0), unless it fits its bounded grid only in the middle."""
    rule, frame = reading.pattern.rule, reading.frame
    if not (frame and rule.grid) or frame.overlap(rule.grid.box) == frame:
        return reading.origin
    room = rule.grid.box
    for box in filter(None, (frame, reading.pattern.cells.bounds)):
        if box.width <= room.width and box.height <= room.height:
            left, top = default_origin((box.width, box.height), rule)
            return left - box.left, top - box.top
    left, top = default_origin((0, 0), rule)
    return left - frame.left, top - frame.top


def read_stored(text: str) -> Pattern:
    """The pattern in text that `compact` wrote. It means the same in every release."""
    with borrowed(len(text) * (2 if text.isascii() else 8)):
        reading = stored.read(text.encode(), RuleChoice())
    with borrowed(reading.pattern.cells.nbytes):
        return _placed(reading, reading.origin).pattern


def read_linked(
    text: str,
    *,
    rule: Rule | None = None,
    files: RuleFiles | None = None,
    at: tuple[int, int] | None = None,
) -> Reading:
    """The pattern in a link: read strictly if Petri could have written it, or else as a paste."""
    try:
        with borrowed(len(text) * (2 if text.isascii() else 8)):
            reading = stored.read(
                text.encode(errors="replace"), RuleChoice(rule, files or RuleFiles())
            )
    except (PatternError, RuleError):
        # Its script's pastes are not made, as they were not when links were first shared.
        with Loan() as loan:
            try:
                reading = _readings(text, RuleChoice(rule, files or RuleFiles()), loan, "")[0]
            except PatternError:
                stored.check_letters(text)
                raise
            return _placed(reading, at or _fitting_origin(reading))
    return _placed(reading, at or reading.origin)


def _placed(reading: Reading, at: tuple[int, int]) -> Reading:
    dx, dy = at[0] - reading.origin[0], at[1] - reading.origin[1]
    cells = reading.pattern.cells.moved(dx, dy)
    reading = replace(reading, frame=reading.frame and reading.frame.moved(dx, dy))
    pattern = replace(reading.pattern, cells=cells).confined()
    kind_of(pattern.rule).check(pattern)
    if pattern.cells is cells:
        return replace(reading, pattern=pattern)
    dropped = cells.population - pattern.cells.population
    warning = tr(
        "Cells outside the {space} were dropped: {dropped:,} in all.",
        space=pattern.rule.space,
        dropped=dropped,
    )
    return replace(reading, pattern=pattern).warned(warning)


def write(pattern: Pattern, suffix: str) -> str:
    """The text of a file with that suffix, such as ".rle"."""
    writer = writer_for(suffix)
    left, top = next(each for each in FORMATS if each.write is writer).first_cell(pattern)
    pattern = replace(pattern, comments=scripts.moved(pattern.comments, -left, -top))
    return writer(golly.with_short_lines(pattern))


def assess(pattern: Pattern, suffix: str) -> str:
    """Say what a pattern's file with that suffix would keep, and whether Golly would open it."""
    writer = writer_for(suffix)
    try:
        writer(Pattern(rule=pattern.rule))
    except PatternError as refusal:
        return capitalised(str(refusal))
    drops = next(each.drops for each in FORMATS if each.write is writer)
    kept = (
        tr("This file leaves out {drops}.", drops=drops)
        if drops
        else tr("This file keeps the whole pattern.")
    )
    return paragraph(kept, golly.verdict(pattern, suffix.lower()))


def save(pattern: Pattern, path: Path) -> None:
    """Write a file in the format that its suffix names, compressed if ".gz" follows that."""
    data = write(pattern, suffix_of(path)).encode()
    save_whole(path, gzip.compress(data, 6) if path.suffix.lower() == ".gz" else data)


def suffix_of(path: Path) -> str:
    """The suffix that names a file's format."""
    return Path(path.stem).suffix if path.suffix.lower() == ".gz" else path.suffix


def compact(pattern: Pattern) -> str:
    """The text that boards and stored links keep a pattern as, which loses nothing."""
    if suits_rle(pattern.cells):
        return rle.write(pattern)
    return macrocell_writer.write(pattern)


def suits_rle(cells: Quadtree) -> bool:
    """Whether listing the cells is about as cheap as writing their tree."""
    box = cells.bounds
    return not box or (
        max(box.width, box.height) < 2**31
        and cells.population <= 20_000_000
        and cells.filled_leaves <= 1000 + 4 * len(cells.nodes.leaves)
    )


def writer_for(suffix: str) -> Callable[[Pattern], str]:
    """The function that writes files with that suffix."""
    writers = {known: f.write for f in reversed(FORMATS) if f.write for known in f.suffixes}
    if not suffix:
        raise PatternError(
            tr(
                "Petri cannot write a file with no suffix. Use {suffixes}.",
                suffixes=", ".join(writers),
            )
        )
    if suffix.lower() not in writers:
        raise PatternError(
            tr(
                "Petri cannot write {suffix} files. Use {suffixes}.",
                suffix=suffix,
                suffixes=", ".join(writers),
            )
        )
    return writers[suffix.lower()]
