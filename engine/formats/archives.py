"""Gzip and zip files, unpacked in memory and within a limit. Nothing in them is ever run."""

import gzip
import io
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import IO

from engine.errors import LimitError, PatternError
from engine.formats.limits import MAX_FILE_BYTES, MAX_PATTERNS
from engine.memory import Loan, borrowed
from engine.sentences import tr

_NEVER_PATTERNS = {".lua", ".py", ".pl", ".htm", ".html", ".png", ".gif", ".jpg", ".bmp", ".pdf"}
_BYTES_A_READ = 1 << 18
_BYTES_AN_ENTRY = 1024
_ENTRY_MARK = b"PK\x01\x02"
DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    OverflowError,
    zlib.error,
    zipfile.BadZipFile,
)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def gunzipped(data: bytes, limit: int = MAX_FILE_BYTES) -> bytes:
    """What gzip data holds. Other data is returned as it is, whatever its file was called."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return _read_whole(gzip.GzipFile(fileobj=io.BytesIO(data)), limit)
    except (LimitError, PatternError):
        raise
    except DAMAGE:
        raise PatternError(tr("The gzip file is damaged or cut short.")) from None


def _read_whole(file: IO[bytes] | gzip.GzipFile, limit: int) -> bytes:
    """Unpack a little at a time, as a file's stated size cannot be trusted."""
    parts, size = [], 0
    with Loan() as loan:
        while part := file.read(_BYTES_A_READ):
            size += len(part)
            if size > limit:
                raise _too_large()
            loan.add(2 * len(part))  # with its place in the whole
            parts.append(part)
        return b"".join(parts)


def members(data: bytes, limit: int = MAX_FILE_BYTES) -> dict[str, bytes]:
    """The files of a zip that could be patterns or rules, by name."""
    found, room = {}, limit
    # Merely listing a million entries would take seconds.
    if (marks := data.count(_ENTRY_MARK)) > 20 * MAX_PATTERNS:
        raise LimitError(tr("The zip file holds more than {most:,} files.", most=20 * MAX_PATTERNS))
    try:
        with (
            Loan() as loan,
            borrowed(marks * _BYTES_AN_ENTRY),
            zipfile.ZipFile(io.BytesIO(data)) as archive,
        ):
            entries = [entry for entry in archive.infolist() if _is_wanted(entry)]
            if sum(entry.file_size for entry in entries) > room:
                raise _too_large(limit)
            for entry in entries:
                with opened(archive, entry) as member:
                    content = _read_whole(member, entry.file_size)
                with borrowed(len(content)):
                    found[entry.filename] = gunzipped(content, room)
                loan.add(len(found[entry.filename]))
                room -= len(found[entry.filename])
                if room < 0:
                    raise _too_large(limit)
    except (LimitError, PatternError):
        raise
    except DAMAGE:
        raise PatternError(tr("The zip file is damaged, cut short or encrypted.")) from None
    return found


def opened(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    # Other methods cannot be stopped at a size while they unpack.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise PatternError(tr("The zip file is packed in a way that Petri does not read."))
    return archive.open(entry)


def _is_wanted(entry: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(entry.filename)
    is_junk = "__MACOSX" in path.parts or path.name.startswith(".")
    return not (entry.filename.endswith("/") or is_junk or path.suffix.lower() in _NEVER_PATTERNS)


def _too_large(limit: int = MAX_FILE_BYTES) -> LimitError:
    return LimitError(tr("The file unpacks to more than {megabytes} MB.", megabytes=limit // 2**20))
