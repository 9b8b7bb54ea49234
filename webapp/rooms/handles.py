"""Members' made-up names. The log has only their numbers, so each page reads its own language."""

from functools import lru_cache

from engine.sentences import tr_context
from webapp.protocol.rooms import Member

# Rooms outlast releases, so reordering these would rename their members.
_COLOURS = {
    "teal": tr_context("handle", "Teal"),
    "violet": tr_context("handle", "Violet"),
    "amber": tr_context("handle", "Amber"),
    "rose": tr_context("handle", "Rose"),
    "blue": tr_context("handle", "Blue"),
    "lime": tr_context("handle", "Lime"),
    "orange": tr_context("handle", "Orange"),
    "pink": tr_context("handle", "Pink"),
    "cyan": tr_context("handle", "Cyan"),
    "red": tr_context("handle", "Red"),
    "green": tr_context("handle", "Green"),
}
_CREATURES = (
    tr_context("handle", "glider"),
    tr_context("handle", "toad"),
    tr_context("handle", "beacon"),
    tr_context("handle", "loaf"),
    tr_context("handle", "blinker"),
    tr_context("handle", "beehive"),
    tr_context("handle", "pulsar"),
    tr_context("handle", "boat"),
    tr_context("handle", "acorn"),
    tr_context("handle", "pond"),
    tr_context("handle", "ship"),
    tr_context("handle", "eater"),
    tr_context("handle", "clock"),
    tr_context("handle", "tub"),
    tr_context("handle", "snake"),
    tr_context("handle", "barge"),
    tr_context("handle", "block"),
    tr_context("handle", "mango"),
    tr_context("handle", "canoe"),
    tr_context("handle", "rabbit"),
    tr_context("handle", "spider"),
    tr_context("handle", "fox"),
    tr_context("handle", "swan"),
    tr_context("handle", "crab"),
    tr_context("handle", "dart"),
    tr_context("handle", "snail"),
    tr_context("handle", "turtle"),
    tr_context("handle", "moth"),
    tr_context("handle", "puffer"),
    tr_context("handle", "rake"),
)


@lru_cache(maxsize=1024)
def member_of(number: int) -> Member:
    """Return a member by number. The lists' lengths are coprime, so 330 handles in a row differ."""
    key, colour = list(_COLOURS.items())[number % len(_COLOURS)]
    creature = _CREATURES[number % len(_CREATURES)]
    handle = tr_context("handle", "{colour} {creature}", colour=colour, creature=creature)
    return Member(number, key, handle)
