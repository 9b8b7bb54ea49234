"""Say what a file is, when it holds no pattern."""

import re

from engine.errors import PatternError
from engine.formats.text import is_binary
from engine.sentences import paragraph, tr

_SIGNATURES = {
    rb"\xff\xd8\xff": tr("a JPEG picture, such as a photograph"),
    rb"RIFF.{4}WEBP": tr("a WebP picture"),
    rb".{4}ftyp(?:hei|mif|avi)": tr("a photograph"),
    rb".{4}ftyp": tr("a video"),
    rb"II\*\0|MM\0\*": tr("a TIFF picture"),
    rb"%PDF-": tr("a PDF document"),
    rb"\xd0\xcf\x11\xe0": tr("an old Word or Excel file"),
    rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis": tr("an OpenDocument file"),
    rb"7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY": tr("an archive other than zip or gzip"),
    rb"\x7fELF|MZ\x90\0": tr("a program"),
}
_OFFICE_PARTS = {
    b"word/document.xml": tr("a Word document"),
    b"ppt/presentation.xml": tr("a slide show"),
}
_CODE = re.compile(
    rb"(?m)^[ \t]*+(?:(?:def|class|import|from|for|if|while|return|function|const|let|var|fn|int"
    rb"|void|public|package)\b.*[:;{()]|import \w+$|#include|#!/"
    rb"|(?!x ?= ?\d++, ?y)[\w.\[\]$]++ ?= ?\S)|[;{}][ \t]*+$"
)
_SAMPLE_BYTES = 8192
_READS = tr(
    "Petri reads RLE, Golly's other files, apgcodes, lists of coordinates, and grids of two "
    "values in text, .xlsx, PNG, GIF or BMP."
)


def refuse_foreign(data: bytes) -> None:
    """Raise if the bytes are a known kind of file that Petri does not read."""
    kinds = [kind for sign, kind in _SIGNATURES.items() if re.match(sign, data, re.DOTALL)]
    if data.startswith(b"PK\x03\x04"):
        kinds += [kind for part, kind in _OFFICE_PARTS.items() if part in data]
    if kinds:
        raise PatternError(
            paragraph(tr("No pattern was found: this is {kind}.", kind=kinds[0]), _READS)
        )


def is_code(text: bytes) -> bool:
    sample = text[:_SAMPLE_BYTES]
    return 4 * len(_CODE.findall(sample)) > max(4, sum(map(bool, sample.split(b"\n"))))


def no_pattern(text: bytes) -> PatternError:
    """The error for clean UTF-8 text in which no reader found anything."""
    if not text or text.isspace():
        return PatternError(tr("There is no pattern here: the text is empty."))
    sample = text[:_SAMPLE_BYTES]
    if is_binary(text):
        problem = tr("No pattern was found in this binary data.")
    elif re.search(rb"(?i)<(?:!doctype|html|svg|\?xml)\b", sample):
        problem = tr("No pattern was found in this web page or drawing (HTML, SVG or XML).")
    elif is_code(text):
        problem = tr("No pattern was found in this program code.")
    elif re.search(rb"[a-z]{2} [a-z]{2}", sample):
        problem = tr("No pattern was found in this text, which reads as prose.")
    else:
        problem = tr("No pattern was found in this text.")
    return PatternError(paragraph(problem, _READS))
