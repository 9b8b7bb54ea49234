"""The parameters that make a link a question or a challenge. docs/links.md has the format."""

import re
from collections.abc import Mapping
from dataclasses import replace

from msgspec import structs

from engine.pattern import Pattern
from engine.sentences import tr
from webapp.challenges.course import find_exercise
from webapp.challenges.goals import ChallengeError, parse_goal
from webapp.challenges.judge import check_playable, with_changes
from webapp.protocol.challenges import (
    MAX_CHANGES,
    MAX_QUESTION_LETTERS,
    CellState,
    Challenge,
    HeldBack,
)
from webapp.protocol.fields import Area

_NEED_A_GOAL = ("cells", "area", "answer")
_TERMS = ("rle", "pattern", "soup", "rule", "at", "from", "ask", "goal", "cells", "area", "hint")
_MOST_LETTERS_HELD_BACK = 20_000
_WHOLE = r"\s*([-+]?[0-9]{1,400})\s*"
_NO_CHANGES = "none"


def with_exercise(given: dict[str, str]) -> dict[str, str]:
    """Return a link's parameters, with those of the challenge of Petri's own that it names."""
    if "challenge" not in given:
        return given
    exercise = find_exercise(given["challenge"])
    # A link that is handed in must not be able to set easier terms under the same name.
    if other := next((name for name in given if name in _TERMS), None):
        raise ChallengeError(
            tr("A link that names a challenge cannot have {other} as well.", other=other)
        )
    return given | exercise.parameters | {"challenge": exercise.id}


def challenge_in(given: Mapping[str, str]) -> Challenge | None:
    """Return what a link's parameters ask, if anything."""
    if "goal" not in given:
        if needless := next((name for name in _NEED_A_GOAL if name in given), None):
            raise ChallengeError(
                tr("The link has {needless}, which needs a goal as well.", needless=needless)
            )
        return Challenge(_text(given, "ask"), hint=_text(given, "hint")) if "ask" in given else None
    own = given.get("challenge")
    return Challenge(
        ask=find_exercise(own).ask if own else _text(given, "ask"),
        goal=str(parse_goal(given["goal"])),
        cells=_count(given["cells"]) if "cells" in given else None,
        area=_area(given["area"]) if "area" in given else None,
        hint=_text(given, "hint"),
        id=own,
        answer=_changes(given["answer"]) if "answer" in given else None,
        by=_text(given, "by"),
    )


def posed_on(start: Pattern, challenge: Challenge) -> tuple[Pattern, Challenge]:
    """Move a start's words into its challenge, so that no title, preview or file has them."""
    if challenge.goal:
        check_playable(challenge, start)
        with_changes(start, challenge.answer or ())
    texts = start.name, start.author, "\n".join(start.comments)
    held_back = HeldBack(*(text[:_MOST_LETTERS_HELD_BACK] for text in texts))
    wordless = replace(start, name="", author="", comments=())
    return wordless, structs.replace(challenge, held_back=held_back)


def with_words_of(start: Pattern, challenge: Challenge) -> Pattern:
    """Return the start for a challenge's link, whose own text could give the answer away.

    A new challenge keeps only the author. One that is passed on keeps the words that it came with.
    """
    words = challenge.held_back or HeldBack("", start.author, "")
    return start.credited(words.name, words.author, words.comment)


def challenge_parameters(challenge: Challenge) -> dict[str, str]:
    """Return the parameters that ask the same. One of Petri's own brings its start too."""
    area, answer = challenge.area, challenge.answer
    terms = {
        "ask": challenge.ask,
        "goal": challenge.goal,
        "cells": challenge.cells and str(challenge.cells),
        "area": area and ",".join(map(str, area.box)),
        "hint": challenge.hint,
    }
    handed_in = {"answer": answer is not None and _written(answer), "by": challenge.by}
    parameters = ({"challenge": challenge.id} if challenge.id else terms) | handed_in
    return {name: value for name, value in parameters.items() if value}


def _text(given: Mapping[str, str], name: str) -> str:
    text = given.get(name, "").strip()
    if len(text) > MAX_QUESTION_LETTERS:
        raise ChallengeError(
            tr(
                "The link's {name} may have {most} letters, and has {count:,}.",
                name=name,
                most=MAX_QUESTION_LETTERS,
                count=len(text),
            )
        )
    return text


def _count(text: str) -> int:
    if not (re.fullmatch(_WHOLE, text) and 1 <= int(text) <= MAX_CHANGES):
        raise ChallengeError(
            tr(
                "The link's cells must be a whole number from 1 to {most:,}, not {text!r}.",
                most=MAX_CHANGES,
                text=text[:40],
            )
        )
    return int(text)


def _area(text: str) -> Area:
    match = re.fullmatch(",".join([_WHOLE] * 4), text)
    if not match:
        raise ChallengeError(
            tr(
                "The link's area must be four whole numbers, left, top, right and bottom, like "
                "0,0,9,5, not {text!r}.",
                text=text[:40],
            )
        )
    left, top, right, bottom = map(int, match.groups())
    if right < left or bottom < top:
        raise ChallengeError(
            tr(
                "The link's area {text} ends before it begins. Its order is left, top, right, "
                "bottom.",
                text=text[:40],
            )
        )
    return Area(str(left), str(top), str(right), str(bottom))


def _changes(text: str) -> tuple[CellState, ...]:
    if text.strip() == _NO_CHANGES:
        return ()
    items = text.split("/")
    if len(items) > MAX_CHANGES:
        raise ChallengeError(
            tr("The link's answer may change at most {most:,} cells.", most=MAX_CHANGES)
        )
    return tuple(map(_change, items))


def _change(text: str) -> CellState:
    match = re.fullmatch(rf"{_WHOLE},{_WHOLE},\s*([0-9]{{1,3}})\s*", text)
    if not match:
        raise ChallengeError(
            tr(
                "The link's answer must give x, y and a state for each cell, like 3,0,1/4,2,0. It "
                "has {text!r}.",
                text=text[:40],
            )
        )
    return str(int(match[1])), str(int(match[2])), int(match[3])


def _written(changes: tuple[CellState, ...]) -> str:
    return "/".join(f"{x},{y},{state}" for x, y, state in changes) or _NO_CHANGES
