"""What can be set about a server."""

import ipaddress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal

from platformdirs import user_data_path

MEGABYTE = 1 << 20
LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")
MAX_COMPUTING_REQUESTS = 128  # at once, in one process


def is_loopback(host: str) -> bool:
    """Whether a host name or address can only mean this machine."""
    try:
        return ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"


def _limit(alone: int, shared: int, meaning: str) -> Any:
    return field(default=alone, metadata={"shared": shared, "meaning": meaning})


@dataclass(frozen=True)
class Limits:
    """How much a server gives. Each field is a flag and a variable: --max-boards, PETRI_MAX_BOARDS.

    The defaults suit one person. Each worker has its own limits on boards, while those on what
    is stored count across all that share a database.
    """

    boards: int = _limit(100, 100, "Boards open at once.")
    board_mb: int = _limit(1024, 256, "Memory for one board.")
    total_mb: int = _limit(8192, 2048, "Memory for all boards.")
    message_mb: int = _limit(64, 16, "The size of a message or an upload.")
    messages_a_second: int = _limit(5000, 400, "From one page; more are made to wait.")
    view_megapixels: int = _limit(68, 16, "The size of a frame.")
    search_generations: int = _limit(1_600_000, 400_000, "How far a page may look for a fate.")
    export_mb: int = _limit(500, 20, "The size of an exported file.")
    rules_a_minute: int = _limit(600, 30, "New rules on one board; more are made to wait.")
    discover_minutes: int = _limit(60, 20, "Discover's searching for one address in an hour.")
    link_mb: int = _limit(64, 2, "The packed size of a stored link.")
    links_an_hour: int = _limit(100_000, 600, "Links stored from one address.")
    store_mb: int = _limit(100_000, 2048, "The links and rooms in the database.")
    rooms: int = _limit(10_000, 2000, "Live rooms kept at once, idle ones included.")
    room_mb: int = _limit(256, 32, "What one room stores.")
    room_guests: int = _limit(150, 150, "Guests in one room at once.")
    room_pages: int = _limit(300, 300, "Pages that are in any room at once.")
    room_edits_a_second: int = _limit(200, 30, "From one page in a room; more are made to wait.")
    room_edit_kb: int = _limit(256, 256, "The size of a guest's edit.")
    room_undo: int = _limit(500, 500, "How many of a room's last edits can always be undone.")
    room_idle_days: int = _limit(7, 7, "How long an idle room is kept.")
    rooms_an_hour: int = _limit(10_000, 60, "Rooms opened from one address.")
    wrong_codes_a_minute: int = _limit(30, 30, "Wrong join codes from one address.")

    @classmethod
    def shared(cls) -> "Limits":
        """Return the defaults for a server that others can reach."""
        return cls(**{each.name: each.metadata["shared"] for each in fields(cls)})


@dataclass(frozen=True)
class Settings:
    """Where links are stored, and the host names to answer to; None means any."""

    data_dir: Path = field(default_factory=lambda: user_data_path("petri", appauthor=False))
    trusted_hosts: tuple[str, ...] | None = LOOPBACK_HOSTS
    database_url: str | None = field(default=None, repr=False, kw_only=True)  # else SQLite
    lan_url: str | None = None  # the site's root as other machines reach it, which links then use
    rules_dir: Path | None = None  # a folder of .rule files
    patterns: Path | None = None  # a folder or a zip of patterns to add to the library
    golly: Path | Literal["auto"] | None = None  # its folder, whose files join the library
    public_url: str | None = None  # the site's root behind a proxy, ending in a slash
    proxies: int = 0  # how many of those add to X-Forwarded-For
    limits: Limits = field(default_factory=Limits)
    threads: int | None = None  # for one board; None leaves it to the engine
    may_be_framed: bool = (
        False  # whether the whole page may, as in a notebook; the embed always may
    )
    # Whether each page looks for changes in static/, which is slow beside many boards.
    notices_changed_files: bool = True
