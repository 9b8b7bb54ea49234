"""How much a file may hold. Each limit is checked before the work that it bounds."""

import re

from engine.errors import LimitError
from engine.quadtree.survey import MAX_LEAVES
from engine.sentences import tr

MAX_FILE_BYTES = 64 * 2**20  # packed or unpacked
MAX_LINES = 4_000_000
MAX_COMMENTS = 100_000
MAX_PATTERNS = 1000
MAX_PROSE_BYTES = 2**19  # before a pattern
MAX_RUNS = 20_000_000
MAX_TABLE_BYTES = 4 * 2**20  # of a grid in any marks, or a list of coordinates
MAX_TABLE_LINES = 100_000


def check_lines(text: bytes) -> None:
    if text.count(b"\n") > MAX_LINES:
        raise LimitError(tr("The file has more than {most:,} lines.", most=MAX_LINES))
    # MCell's #L lines and Life 1.05's #P lines hold or place cells.
    end = text.rfind(b"#") + 3
    marked, cells, places = (text.count(mark, 0, end) for mark in (b"\n#", b"\n#L ", b"\n#P "))
    if marked - cells - places > MAX_COMMENTS:
        raise LimitError(tr("The file has more than {most:,} comments.", most=MAX_COMMENTS))


def check_table_size(text: bytes) -> bool:
    """Whether a text is small enough to look for grids in. Raises if it is one, and too large."""
    if len(text) <= MAX_TABLE_BYTES and text.count(b"\n") <= MAX_TABLE_LINES:
        return True
    sample = text[len(text) // 2 :][:4096]
    if sample.strip() and not re.search(rb"[a-z]{3}", re.sub(rb"(?i)true|false", b"", sample)):
        raise LimitError(
            tr(
                "A matrix, grid or list of coordinates can take at most {megabytes} MB and "
                "{lines:,} lines.",
                megabytes=MAX_TABLE_BYTES >> 20,
                lines=MAX_TABLE_LINES,
            )
        )
    return False


def check_squares(count: int) -> None:
    """Refuse cells that touch too many squares of 32x32."""
    if count > MAX_LEAVES:
        raise LimitError(tr("The file's cells are spread over too much space to load."))


def check_room_for_more(squares: int) -> None:
    """Refuse to read another pattern after large ones: a few bytes can ask for a second's work."""
    if squares > MAX_LEAVES // 8:
        raise LimitError(
            tr("The file's patterns are too large to load together. Open them singly.")
        )
