"""The first sheet of an Excel workbook, as the text that copying it would give."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from engine.errors import LimitError, PatternError, PetriError
from engine.formats import archives
from engine.memory import Loan
from engine.sentences import tr

MAX_UNPACKED_BYTES = 16 * 2**20
MAX_CELLS = 250_000

_BYTES_A_BYTE = 12  # of XML, as objects
_BYTES_A_CELL = 128
_PAINTED = "■"


def is_workbook(data: bytes) -> bool:
    return archives.is_zip(data) and b"xl/workbook.xml" in data


def as_text(data: bytes) -> str:
    """The sheet's values parted by tabs. If it has none but labels, the painted cells are marks."""
    # Unpacking it first holds its parts to the sizes that they claim.
    size = sum(map(len, archives.members(data, MAX_UNPACKED_BYTES).values()))
    with Loan() as loan:
        loan.add(_BYTES_A_BYTE * size)
        try:
            rows = list(_rows(data, loan))
        except PetriError:
            raise
        except (*archives.DAMAGE, LookupError, TypeError, AttributeError, SyntaxError):
            raise PatternError(tr("The Excel workbook is damaged.")) from None
        if not any(0 < len(text) < 6 for row in rows for text, _ in row):
            rows = [
                [(text or _PAINTED * painted, painted) for text, painted in row] for row in rows
            ]
        width = max(map(len, rows), default=0)
        lines = (
            "\t".join([*(text for text, _ in row), *[""] * (width - len(row))]) for row in rows
        )
        if width * len(rows) > MAX_CELLS:
            raise _too_large()
        return "\n".join(lines)


def _rows(data: bytes, loan: Loan) -> Iterator[list[tuple[str, bool]]]:
    """Each cell's text and whether it is painted, up to the last that is either in its row."""
    import openpyxl  # slow to import, and few need it

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise _too_large()
    with warnings.catch_warnings(action="ignore"):  # about features that it would not save again
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    with closing(book):
        sheet: Any = book.worksheets[0]
        sheet.reset_dimensions()  # which some programs state wrongly
        count = 0
        for cells in sheet.iter_rows():
            count += 1 + len(cells)
            if count > MAX_CELLS:
                raise _too_large()
            loan.add(_BYTES_A_CELL * (1 + len(cells)))
            row = [(_text(cell.value), _is_painted(cell)) for cell in cells]
            while row and not any(row[-1]):
                row.pop()
            yield row


def _text(value: object) -> str:
    return "" if value is None else " ".join(str(value).split())


def _is_painted(cell: Any) -> bool:
    if not (cell.fill and getattr(cell.fill, "fill_type", None) == "solid"):
        return False
    colour = cell.fill.fgColor
    is_white = colour.value == 0 if colour.type == "theme" else str(colour.value).endswith("FFFFFF")
    return not is_white


def _too_large() -> LimitError:
    return LimitError(
        tr("A sheet can have at most {most:,} cells. Save it as CSV.", most=MAX_CELLS)
    )
