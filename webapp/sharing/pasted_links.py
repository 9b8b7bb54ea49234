"""Finding a link to any Petri in what was pasted: alone, among words, or in markup."""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import parse_qsl

from engine import formats
from engine.errors import PetriError
from engine.sentences import tr
from webapp.sharing.link_store import ID_LENGTH
from webapp.sharing.links import LinkError

_LONGEST_TEXT = 1 << 20
_MOST_ADDRESSES = 20
_BOARD_PARAMETERS = {"challenge", "goal", "rle", "pattern", "rule", "s", "soup", "world"}
# Written by hand, these may hold spaces and end in any character.
_FREE_TEXT = {
    "rle",
    "pattern",
    "rule",
    "name",
    "author",
    "comment",
    "twin",
    "ask",
    "goal",
    "hint",
    "by",
}
_PUNCTUATION = ".,;:?*_~"
_ADDRESS = re.compile(
    r"""
    (?<![\w.:/%~-])
    # Address bars often leave the scheme out.
    (?P<path>(?P<scheme>https?://)?+(?:\[[\da-f:]++\])?+[\w.:/%~-]*+)
    (?:\?(?=\w++=)(?P<query>
        (?:[^\n<>"\#]*&(?=\w++=))?  # up to the last parameter
        [\w!$%&*+,./:;=?@^~-]*+
    ))?
    """,
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
_REST_OF_LINE = re.compile(r"(?P<rest>[^\n<>#]*+)(?:#\S*+)?>?")
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*+(?:#[A-Za-z]\b|!).*")
_LONE_ADDRESS = re.compile(r"<?https?://\S++", re.IGNORECASE)


def parameters_in(data: bytes) -> dict[str, str] | None:
    """Return the parameters of the link in a text, or None if it has none, or has a pattern too."""
    if len(data) > _LONGEST_TEXT:
        return None
    text = data.decode(errors="replace").replace("&amp;", "&").strip("\ufeff \t\r\n")
    for address in islice(_addresses_in(text), _MOST_ADDRESSES):
        parameters = _parameters_of(address)
        if parameters.keys() & _BOARD_PARAMETERS:
            return None if "\n" in text and _has_pattern(address) else parameters
    if _LONE_ADDRESS.fullmatch(text) and not _reads_as_pattern(text):
        raise LinkError(
            tr(
                "This address holds no board, and Petri fetches nothing from other sites. Paste "
                "the pattern itself, or download its file and open that."
            )
        )
    return None


def _addresses_in(text: str) -> Iterator[re.Match[str]]:
    """Yield those that have a query or may name a stored board, outside a file's comments."""
    if "?" not in text and "/s/" not in text:
        return
    # On a line of its own, an address is not taken for more of the one before.
    lines = re.sub(r"(?i) (?=https?://)", "\n", _COMMENT_LINE.sub("", text))
    for address in _ADDRESS.finditer(lines):
        if address["query"] or "/s/" in address["path"]:
            yield address


def _parameters_of(address: re.Match[str]) -> dict[str, str]:
    query = address["query"] or ""
    ends_in_text = query.rpartition("&")[2].partition("=")[0] in _FREE_TEXT
    begins_text = address.string[: address.start()] in ("", "<")
    line = _REST_OF_LINE.fullmatch(address.string, address.end())
    if ends_in_text and begins_text and line:
        query += line["rest"]
    else:
        query = query.rstrip(_PUNCTUATION if ends_in_text else _PUNCTUATION + "!")
    # Reversed, as the first of a repeated parameter counts when a browser opens the link.
    parameters = dict(reversed(parse_qsl(query)))
    stored = re.search(r"/s/(\w+)/?$", address["path"].rstrip(_PUNCTUATION))
    # The rule b2/s/3 is no address.
    if stored and (address["scheme"] or len(stored[1]) == ID_LENGTH):
        parameters["s"] = stored[1]
    return parameters


def _has_pattern(address: re.Match[str]) -> bool:
    """Whether the text around an address holds a pattern, as a forum post may."""
    return _reads_as_pattern(address.string[: address.start()] + address.string[address.end() :])


def _reads_as_pattern(text: str) -> bool:
    try:
        return any(found.pattern.cells.bounds for found in formats.read(text))
    except PetriError:
        return False
