"""The database of boards that are too large to fit in their link."""

import base64
import hashlib
import io
import json
import logging
import math
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from enum import Enum, auto
from pathlib import Path

import msgspec

from engine.errors import LimitError, PetriError
from engine.sentences import tr
from webapp.settings import MEGABYTE, Limits
from webapp.storage import usage
from webapp.storage.database import Database, StoreError, Transaction
from webapp.storage.sqlite import Sqlite

_log = logging.getLogger("petri")

ID_LENGTH = 16  # 80 bits of the hash
_ID = re.compile(f"[a-z2-7]{{{ID_LENGTH}}}")
_PIECE_LENGTH = 1 << 18
_PACKED_PIECE_LENGTH = 1 << 12


class UnknownLinkError(PetriError):
    """No board is stored under an id."""


class Copied(Enum):
    """What came of copying a link."""

    NEW = auto()
    KNOWN = auto()
    DAMAGED = auto()


class LinkStore:
    """Link parameters by the hash of their content. Threads and processes may share one."""

    def __init__(self, database: Database | Path, limits: Limits | None = None) -> None:
        """A path is a data folder, and stands for the SQLite database in it."""
        limits = limits or Limits()
        self._database = Sqlite(database) if isinstance(database, Path) else database
        self._most_bytes = limits.store_mb * MEGABYTE
        self._new_links = usage.SharedRateLimit("links", limits.links_an_hour, 3600)
        self._check_size: Callable[[int], None] = lambda size: None
        self._address: str | None = None

    def guarded(self, check_size: Callable[[int], None], address: str) -> "LinkStore":
        """Return the same store for a visitor, whose new links count against their address.

        `check_size` hears a new link's bytes as they grow, and may refuse it.
        """
        store = copy(self)
        store._check_size, store._address = check_size, address
        return store

    def put(self, parameters: dict[str, str]) -> str:
        """Store a link's parameters, and return their id once they are safely on disk."""
        digest = hashlib.sha256()
        for piece in _json_pieces(parameters):
            digest.update(piece)
        link_id = _id_for(digest.digest())
        # Looking is possible where writing is not. A damaged row is written again.
        if _digest_of(self._content(link_id)) != digest.digest():
            packed = self._packed(parameters)
            usage.delete_expired(self._database)
            with self._database.writing() as transaction:
                self._admit(transaction)
                self._write(transaction, link_id, packed)
            _log.info("stored a link of %d bytes", len(packed))
        return link_id

    def copy_from(self, source: "LinkStore") -> Iterator[tuple[str, Copied]]:
        """Store those of another store's links that are missing or damaged here, one at a time."""
        for link_id in source._ids():
            if _is_whole(link_id, self._content(link_id)):
                yield link_id, Copied.KNOWN
            elif (content := source._content(link_id)) and _is_whole(link_id, content):
                with self._database.writing() as transaction:
                    self._write(transaction, link_id, content)
                yield link_id, Copied.NEW
            else:
                yield link_id, Copied.DAMAGED

    def _ids(self) -> Iterator[str]:
        """Looking up one at a time holds no lock, and works on every version as it is."""
        query, link_id = "SELECT id FROM links WHERE id > ? ORDER BY id LIMIT 1", ""
        while row := self._database.look_up(query, link_id):
            (link_id,) = row
            yield link_id

    def _admit(self, transaction: Transaction) -> None:
        if self._address is None:
            return
        if wait := self._new_links.use(transaction, self._address, self._database.now()):
            _log.warning("link refused: too many from one address")
            raise LimitError(
                tr(
                    "Many large boards have been shared from here. Try again in {seconds} "
                    "seconds, or export a file.",
                    seconds=math.ceil(wait),
                )
            )

    def _write(self, transaction: Transaction, link_id: str, packed: bytes | bytearray) -> None:
        replaced_bytes = 0
        insert = "INSERT INTO links VALUES (?, ?) ON CONFLICT DO NOTHING"
        if not transaction.run(insert, link_id, packed):
            query = transaction.locking("SELECT length(content) FROM links WHERE id = ?")
            replaced_bytes = transaction.value(query, link_id)
            transaction.run("UPDATE links SET content = ? WHERE id = ?", packed, link_id)
        usage.count_bytes(transaction, len(packed) - replaced_bytes, self._most_bytes)

    def _packed(self, parameters: dict[str, str]) -> bytearray:
        compressor, packed = zlib.compressobj(), bytearray()
        for piece in _json_pieces(parameters):
            packed += compressor.compress(piece)
            self._check_size(len(packed))
        packed += compressor.flush()
        self._check_size(len(packed))
        return packed

    def get(self, link_id: str) -> dict[str, str]:
        """Return the parameters stored under an id."""
        content = self._content(link_id.lower())
        if content is None:
            raise UnknownLinkError(
                tr(
                    "No board is stored here as {link_id!r}. A link to a large board opens only "
                    "on the Petri that made it: open it there, and export a file to bring here.",
                    link_id=link_id[:40],
                )
            )
        try:
            return msgspec.convert(json.loads(zlib.decompress(content)), dict[str, str])
        except (zlib.error, ValueError, msgspec.ValidationError):
            _log.error("a stored link is damaged")
            raise StoreError(
                tr(
                    "This link's board is damaged in the server's database. Sharing the same "
                    "board again mends it."
                )
            ) from None

    def _content(self, link_id: str) -> bytes | None:
        """Return a row's content, if there is one, even from a full or read-only disk."""
        query = f"SELECT CAST(content AS {self._database.blob_type}) FROM links WHERE id = ?"
        row = self._database.look_up(query, link_id) if _ID.fullmatch(link_id) else None
        return row[0] if row else None


def _id_for(digest: bytes) -> str:
    return base64.b32encode(digest).decode().lower()[:ID_LENGTH]


def _is_whole(link_id: str, content: bytes | None) -> bool:
    digest = _digest_of(content)
    return digest is not None and _id_for(digest) == link_id


def _digest_of(content: bytes | None) -> bytes | None:
    """Return the hash of a row's JSON without holding it whole, or None if there is none."""
    unpacker, digest = zlib.decompressobj(), hashlib.sha256()
    rest = io.BytesIO(content or b"")
    with suppress(zlib.error):
        while piece := rest.read(_PACKED_PIECE_LENGTH):
            digest.update(unpacker.decompress(piece))
    return digest.digest() if unpacker.eof else None


def _json_pieces(parameters: dict[str, str]) -> Iterator[bytes]:
    """Yield what `json.dumps` gives with sorted keys, without copying a large board whole."""
    yield b"{"
    for index, (name, value) in enumerate(sorted(parameters.items())):
        yield f'{", " if index else ""}{json.dumps(name)}: "'.encode()
        for start in range(0, len(value), _PIECE_LENGTH):
            yield json.dumps(value[start : start + _PIECE_LENGTH])[1:-1].encode()
        yield b'"'
    yield b"}"
