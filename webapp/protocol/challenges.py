"""Questions and challenges, attempts at them, and what the judge says."""

from typing import Annotated

from msgspec import Meta, Struct

from webapp.protocol.fields import Area, Big, Coordinate

MAX_QUESTION_LETTERS = 500
MAX_CHANGES = 2000

Sentence = Annotated[str, Meta(max_length=MAX_QUESTION_LETTERS)]
CellState = tuple[Coordinate, Coordinate, Annotated[int, Meta(ge=0, le=255)]]  # x, y and state
Changes = Annotated[tuple[CellState, ...], Meta(max_length=MAX_CHANGES)]


class HeldBack(Struct, frozen=True):
    """The words that came with a board, which might answer its question."""

    name: str
    author: str
    comment: str


class Challenge(Struct, frozen=True, omit_defaults=True):
    """What is asked about a board's start. Without a goal it is only a question.

    Browsers store it with the board, so its fields keep their meaning.
    """

    ask: Sentence = ""
    goal: Sentence | None = None  # as in a link, such as `lasts:100`
    cells: Annotated[int, Meta(ge=1, le=MAX_CHANGES)] | None = None  # how many may be changed
    area: Area | None = None  # where they may be
    hint: Sentence = ""
    id: Sentence | None = None  # of one of Petri's own
    answer: Changes | None = None  # the cells that were changed, if this is handed in
    by: Sentence = ""  # who handed it in
    held_back: HeldBack | None = None


class Posed(Struct):
    """A challenge on its start, and the body of `POST /api/challenges/briefing`."""

    challenge: Challenge
    start: str  # a pattern file that Petri wrote


class Attempt(Posed):
    """The body of `POST /api/challenges/check`."""

    changes: Changes


class Result(Struct, frozen=True):
    """What the judge says of an attempt."""

    solved: bool
    sentences: tuple[str, ...]  # what happens, and for a miss what should have
    changed: int  # how many cells differ from the start
    shown_until: Big | None = None  # a generation by which the run has shown it, if it was run
    lifespan: int | None = None  # generations until it died or settled, if it did


class Briefing(Struct):
    """The answer of `POST /api/challenges/briefing`: what the page needs to set a challenge."""

    task: str  # the goal as a sentence
    givens: list[CellState]  # the start's cells that may be changed
    hints: tuple[str, ...]
    title: str = ""  # this and the rest are for Petri's own
    level: str = ""
    next: str | None = None


class ChallengeCard(Struct):
    """One of Petri's own, which `?challenge=<id>` opens."""

    id: str
    title: str
    ask: str
    alive: list[tuple[int, int]]  # the start's cells
    area: tuple[int, int, int, int]
    cells: int  # how many may be changed


class ChallengeLevel(Struct):
    """Challenges under a heading."""

    title: str
    challenges: list[ChallengeCard]


class ChallengeLevels(Struct):
    """The answer of `GET /api/challenges`."""

    levels: list[ChallengeLevel]


BODIES = (Posed, Attempt, Result, Briefing, ChallengeLevels)
