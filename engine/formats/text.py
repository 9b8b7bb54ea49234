"""Undo what editors, systems and web pages do to text, so that no format has to."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import AnyStr

import numpy as np
from charset_normalizer import from_bytes

from engine.errors import PatternError
from engine.formats.limits import MAX_PROSE_BYTES
from engine.memory import Loan, borrowed
from engine.pattern import Pattern
from engine.sentences import tr

REPLACEMENTS = {
    **dict.fromkeys(["\r\r\n", "\r\n", "\r", "\u2028", "\u2029"], "\n"),
    **dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " "),  # other kinds of space
    **dict.fromkeys(
        "\ufe0f\ufeff\u200b\u2060\u00ad\x1a", ""
    ),  # invisible marks, and DOS's end of file
}
TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]*m")

# Where a format's header may stand: at a line's margin, or after a tag that is in no comment.
LINE_START = rb"(?im)^(?:(?![ \t>]*+[#!]).*?(?:\[code\]|<code>|<pre>|`))?[ \t>]*+"

_PUNCTUATION = str.maketrans("【】〔〕「」、“”‘’−", "[][][],\"\"''-")  # noqa: RUF001
_CHINESE_WORD = re.compile(rb"[\x81-\xfe]{3}")
_PIECE_LENGTH = 1 << 15
_CONTROL_CHARACTERS = bytes(set(range(32)) - set(b"\t\n\f"))
_FENCE = re.compile(rb"(?i)\[/?code\]|</?(?:code|pre)>|`++(?:[a-z]++$)?", re.MULTILINE)
_MOST_FENCES_IN_A_LINE = 100
_COMMENT = re.compile(rb"!|#[^Ll]")  # MCell's #L lines hold cells


def pieces(text: AnyStr) -> Iterator[AnyStr]:
    """Cut text after line ends. One search through a long text would hold up every other thread."""
    newline = "\n" if isinstance(text, str) else b"\n"
    start = 0
    while start < len(text):
        end = text.find(newline, start + _PIECE_LENGTH) + 1 or len(text)
        yield text[start:end]
        start = end


def has_sign(sign: re.Pattern[bytes], text: bytes) -> bool:
    """Whether a format's sign, which may span a few lines, stands where a pattern could begin."""
    last_lines = b""
    for piece in pieces(text[:MAX_PROSE_BYTES]):
        if sign.search(last_lines + piece):
            return True
        last_lines = piece[-1000:].partition(b"\n")[2]
    return False


def joined(parts: Iterable[str]) -> str:
    """Put together the parts of a long text, borrowing for each as it is made."""
    text, width = "", 1
    with Loan() as loan:
        for part in parts:
            width = width if part.isascii() else 4  # one wide character widens them all
            loan.resize(2 * width * (len(text) + len(part)))  # with the copy that growing may take
            # This mostly grows in place. One join of a long text would hold up every other thread.
            text += part
        return text


def to_clean_utf8(data: str | bytes) -> bytes:
    """The text as UTF-8, with plain line ends and spaces. No bytes are too bad for it."""
    with borrowed(len(data) * (3 if data.isascii() else 12)):
        return b"".join(map(_cleaned, pieces(data if isinstance(data, str) else _decode(data))))


def _cleaned(text: str) -> bytes:
    for old, new in REPLACEMENTS.items():
        if old[0] in text:
            text = text.replace(old, new)
    return (TERMINAL_COLOURS.sub("", text) if "\x1b" in text else text).encode(errors="replace")


def folded(text: bytes) -> str:
    """The text with plain digits, brackets and quotes for full-width and curly ones."""
    parts = (unicodedata.normalize("NFKC", piece.decode()) for piece in pieces(text))
    return "".join(part.translate(_PUNCTUATION) for part in parts)


def bare_lines(text: bytes, margin: bytes = b" \t>") -> Iterator[tuple[int, bytes]]:
    """Numbered lines without indentation, the marks of quoted mail, or fences around code."""
    has_fences = any(mark in text for mark in (b"[", b"<", b"`"))
    first = 1
    for piece in pieces(text + b"\n"):
        lines = [line.lstrip(margin).rstrip(margin[:-1]) for line in piece.split(b"\n")[:-1]]
        if has_fences:
            for number, line in enumerate(lines, first):
                yield from ((number, part.strip(margin)) for part in _unfenced(line))
        else:
            yield from enumerate(lines, first)
        first += len(lines)


class LineSpans:
    """Where a text's lines are."""

    def __init__(self, text: bytes) -> None:
        ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
        self._ends = np.concatenate([[-1], ends, [len(text)]])

    def of(self, first: int, last: int) -> tuple[int, int]:
        """The bytes from one line to another, which count from 1."""
        return int(self._ends[first - 1]) + 1, int(self._ends[last])


def blanked(text: bytes, spans: Iterable[tuple[int, int]]) -> bytes:
    """The text with a word of prose in place of some stretches. All else keeps its place."""
    parts, done, word = [], 0, b"read"
    for start, end in sorted(spans):
        if end > max(start, done):
            line_ends = b"\n" * text.count(b"\n", max(start, done), end)
            length = end - max(start, done) - len(line_ends)
            parts += [text[done:start], word.ljust(length)[:length], line_ends]
            done = end
    return b"".join([*parts, text[done:]])


def bytes_for_lines(text: bytes) -> int:
    """The memory that a reader needs to keep something of each line."""
    return 3 * len(text) + 128 * text.count(b"\n")


def _unfenced(line: bytes) -> list[bytes]:
    """A fence counts as a line of prose, so that it parts what stands on its two sides."""
    if _COMMENT.match(line) or not _FENCE.search(line):
        return [line]
    return _FENCE.sub(b"\ncode\n", line, _MOST_FENCES_IN_A_LINE).strip(b"\n").split(b"\n")


def require_two_states(pattern: Pattern, format_name: str) -> None:
    """Refuse to write a format that would lose states."""
    if pattern.rule.states > 2 or pattern.rule.source:
        raise PatternError(
            tr(
                "{format_name} cannot hold {rule}. Save it as .rle or .mc.",
                format_name=format_name,
                rule=pattern.rule,
            )
        )


def is_binary(text: bytes) -> bool:
    """Whether so much of the start is unprintable that it cannot be text."""
    start = text[:4096]
    return len(start.translate(None, _CONTROL_CHARACTERS)) < 0.97 * len(start)


def line_number(text: bytes, position: int) -> int:
    return text.count(b"\n", 0, position) + 1


def _decode(data: bytes) -> str:
    # Rows of marks are no language, so a detector takes sound UTF-8 ones for UTF-16 or Chinese.
    if b"\0" in data:
        encodings = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
    else:
        with suppress(UnicodeDecodeError):
            return data.decode()
        # It would read the "ña" of "Peña" as one Chinese character.
        encodings = ["cp1252", "gb18030"] if _CHINESE_WORD.search(data) else ["cp1252"]
    best = from_bytes(data, cp_isolation=encodings, threshold=1.0).best()
    return data.decode("cp1252", "replace") if best is None else str(best)
