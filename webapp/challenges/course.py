"""Petri's own challenges. Links and browsers keep their ids, so an id's terms never change."""

from dataclasses import dataclass
from typing import NamedTuple

from webapp.challenges.goals import ChallengeError


@dataclass(frozen=True)
class Exercise:
    """A challenge with its start. The solutions are in the tests."""

    id: str
    title: str
    ask: str
    goal: str
    cells: int
    area: tuple[int, int, int, int]  # left, top, right, bottom
    hints: tuple[str, ...]
    picture: str = ""  # rows parted by white space, from (0, 0); "o" is alive
    rule: str = "B3/S23"

    @property
    def alive(self) -> list[tuple[int, int]]:
        """The start's cells."""
        rows = enumerate(self.picture.split())
        return [(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "o"]

    @property
    def parameters(self) -> dict[str, str]:
        """The same as a link would spell it out."""
        return {
            "rle": "$".join(self.picture.replace(".", "b").split()) + "!",
            "at": "0,0",
            "rule": self.rule,
            "ask": self.ask,
            "goal": self.goal,
            "cells": str(self.cells),
            "area": ",".join(map(str, self.area)),
        }


class Level(NamedTuple):
    """Exercises under a heading."""

    title: str
    exercises: tuple[Exercise, ...]


_GUN = """
    ........................o...........
    ......................o.o...........
    ............oo......oo............oo
    ...........o...o....oo............oo
    oo........o.....o...oo..............
    oo........o...o.oo....o.o...........
    ..........o.....o.......o...........
    ...........o...o....................
    ............oo......................
"""

_FIRST_STEPS = (
    Exercise(
        "still-life",
        "Hold still",
        "Make a still life.",
        "still life",
        cells=4,
        area=(0, 0, 4, 4),
        hints=(
            "A live cell stays alive only with two or three live neighbours.",
            "Pack four cells so tightly that each one touches the other three.",
        ),
    ),
    Exercise(
        "blink",
        "Blink",
        "Make three cells go back and forth for ever.",
        "oscillator",
        cells=3,
        area=(0, 0, 4, 4),
        hints=(
            "An empty cell comes alive when it has exactly three live neighbours.",
            "One of your cells must survive, so it needs the other two beside it. Keep them apart.",
        ),
    ),
    Exercise(
        "crowd-the-block",
        "Too crowded",
        "Wipe out this block with one cell.",
        "dies",
        cells=1,
        area=(-2, -2, 3, 3),
        hints=(
            "Taking a cell away will not do: the other three bring it back.",
            "A cell with four neighbours dies. Give two of these a fourth.",
        ),
        picture="oo oo",
    ),
    Exercise(
        "mend-the-loaf",
        "Mend the loaf",
        "One change would keep these cells still. Find it.",
        "still life",
        cells=1,
        area=(-1, -1, 4, 4),
        hints=(
            "Look for live cells that have only one neighbour.",
            "The cells almost make a ring. Close it.",
        ),
        picture=".oo. o..o ...o ..o.",
    ),
    Exercise(
        "first-flight",
        "First flight",
        "Add the cell that makes it fly.",
        "spaceship",
        cells=1,
        area=(-1, -1, 3, 3),
        hints=(
            "The smallest spaceship has five cells, and fits in a square of three by three.",
            "Its longest side is a full row.",
        ),
        picture=".o. ..o o.o",
    ),
    Exercise(
        "grow-a-beehive",
        "Grow a beehive",
        "A beehive has six cells. Grow one from four.",
        "leaves:xs6_696",
        cells=4,
        area=(0, 0, 5, 4),
        hints=(
            "You need not draw the beehive, only something that turns into it.",
            "Three in a row blink. What about a longer row?",
        ),
    ),
    Exercise(
        "wake-the-toad",
        "Wake the toad",
        "Add two cells in the lower row, so that the whole thing pulses.",
        "oscillator",
        cells=2,
        area=(-2, 1, 5, 1),
        hints=(
            "The toad looks the same when you turn it upside down.",
            "It is two rows of three, one shifted along by a cell.",
        ),
        picture=".ooo o...",
    ),
)

_GETTING_THE_KNACK = (
    Exercise(
        "launch-the-ship",
        "Launch the ship",
        "Add three cells to make it fly.",
        "spaceship",
        cells=3,
        area=(-1, -1, 5, 4),
        hints=(
            "This ship has nine cells, in a box five wide and four tall.",
            "Its front is a corner of two solid edges. One loose cell trails at the back.",
        ),
        picture=".o..o ..... o.... oo.o.",
    ),
    Exercise(
        "intercept",
        "Intercept",
        "Put something in this glider's way, so that nothing at all is left.",
        "dies",
        cells=4,
        area=(6, 6, 11, 11),
        hints=(
            "Whatever you draw has to last until the glider gets there.",
            "The simplest still life will do. Try it in a few places.",
        ),
        picture=".o. ..o ooo",
    ),
    Exercise(
        "sink-the-ship",
        "A weak spot",
        "Only one cell makes this still life vanish. Which?",
        "dies",
        cells=1,
        area=(-2, -2, 4, 4),
        hints=(
            "Cells added outside only stir it up.",
            "Find the place that touches all six at once.",
        ),
        picture="oo. o.o .oo",
    ),
    Exercise(
        "mend-the-pulsar",
        "Mend the pulsar",
        "Two cells are wrong. Put them right.",
        "oscillator",
        cells=2,
        area=(-1, -1, 13, 13),
        hints=(
            "A pulsar's four quarters are mirror images of each other.",
            "One cell is missing, and one does not belong.",
        ),
        picture="""
            ..ooo...ooo..
            .............
            o....o.o....o
            o....o.o.....
            o....o.o....o
            ..ooo...ooo..
            .............
            ..ooo...ooo..
            o....o.o....o
            o....o.o....o
            o...oo.o....o
            .............
            ..ooo...ooo..
        """,
    ),
    Exercise(
        "shake-out-a-glider",
        "Shake out a glider",
        "Change one cell, so that a glider escapes from the wreck.",
        "leaves:xq4_153",
        cells=1,
        area=(-2, -2, 5, 5),
        hints=(
            "It takes about a hundred generations, so do not expect to see it coming.",
            "Add a cell outside, near one of the two pointed ends.",
        ),
        picture=".oo. o..o .o.o ..o.",
    ),
    Exercise(
        "stop-the-gun",
        "Stop the gun",
        "Stop this gun with one cell.",
        "settles",
        cells=1,
        area=(-1, -1, 36, 9),
        hints=(
            "A cell far from the others dies at once, and a block heals if it loses a cell.",
            "The moving parts between the two blocks are fragile.",
        ),
        picture=_GUN,
    ),
    Exercise(
        "two-seeds",
        "Two seeds",
        "Here every cell dies at once, and two neighbours make a birth. Make an oscillator.",
        "oscillator",
        cells=2,
        area=(0, 0, 4, 4),
        hints=(
            "Two cells side by side have four neighbours in common, so they spread.",
            "Place them so that they have exactly two neighbours in common.",
        ),
        rule="B2/S",
    ),
)

_HARD_NUTS = (
    Exercise(
        "dig-a-pond",
        "Dig a pond",
        "A pond is a ring of eight cells. Grow one from five.",
        "leaves:xs8_6996",
        cells=5,
        area=(0, 0, 4, 4),
        hints=(
            "Any ending counts, so long as a pond is part of it.",
            "Begin with three in a column, and put one more beside the middle one.",
        ),
    ),
    Exercise(
        "without-a-trace",
        "Without a trace",
        "This oscillator has a period of 15. Make it vanish with one cell.",
        "dies",
        cells=1,
        area=(-2, -2, 11, 4),
        hints=(
            "Taking a cell away always leaves something behind.",
            "Add a cell two rows from the middle one, near either end.",
        ),
        picture="..o....o.. oo.oooo.oo ..o....o..",
    ),
    Exercise(
        "fence-the-bee",
        "Fence the bee",
        "This bee goes to and fro, and its own litter will wreck it. Keep it going.",
        "oscillator",
        cells=4,
        area=(15, 0, 23, 6),
        hints=(
            "At each turn it drops a beehive. On the left, the block clears that away.",
            "The right needs a block too, in the same rows and far enough out.",
        ),
        picture="""
            .........o
            .......o.o
            ......o.o.
            oo...o..o.
            oo....o.o.
            .......o.o
            .........o
        """,
    ),
    Exercise(
        "mend-the-gun",
        "Mend the gun",
        "Two cells have fallen out of this gun. Get it firing again.",
        "gun",
        cells=2,
        area=(9, -1, 25, 9),
        hints=(
            "Each of the two moving parts has lost one cell.",
            "Each part should look the same above its middle row as below it.",
        ),
        picture="""
            ....................................
            ......................o.o...........
            ............oo......oo............oo
            ...........o...o....oo............oo
            oo........o.....o...oo..............
            oo........o...o.oo....o.o...........
            ..........o.....o.......o...........
            ...........o........................
            ............oo......................
        """,
    ),
    Exercise(
        "catch-the-gliders",
        "Catch the gliders",
        "You may not touch the gun. Put an end to its stream of gliders.",
        "settles",
        cells=2,
        area=(25, 11, 30, 16),
        hints=(
            "A still life of seven cells, called the eater, swallows a glider and heals.",
            "It is shaped like a fish hook. Give every cell two or three neighbours.",
        ),
        picture=f"""{_GUN} . . .
            ...........................o..
            ..........................o...
            ............................o.
            ............................oo
        """,
    ),
    Exercise(
        "a-thousand-from-five",
        "A thousand from five",
        "Keep five cells busy for a thousand generations.",
        "lasts:1000",
        cells=5,
        area=(0, 0, 4, 4),
        hints=(
            "Twelve shapes can be made of five cells joined side to side. One of them does it.",
            "It fits in three by three, and no mirror or turn leaves it looking the same.",
        ),
    ),
    Exercise(
        "live-longest",
        "Live longest",
        "Live longest from 6 cells. Five can last 1,103 generations: beat that.",
        "lasts:1104",
        cells=6,
        area=(0, 0, 6, 6),
        hints=(
            "Whatever turns into a long-lived shape lasts a little longer than that shape.",
            "Work backwards from the five cells of “A thousand from five”, by one generation.",
        ),
    ),
)

LEVELS = (
    Level("First steps", _FIRST_STEPS),
    Level("Getting the knack", _GETTING_THE_KNACK),
    Level("Hard nuts", _HARD_NUTS),
)
EXERCISES = {each.id: each for level in LEVELS for each in level.exercises}


def find_exercise(name: str) -> Exercise:
    """Return the exercise with an id."""
    if exercise := EXERCISES.get(name.strip().lower()):
        return exercise
    raise ChallengeError(f"There is no challenge called {name[:40]!r}.")


def level_of(exercise: Exercise) -> Level:
    """Return the level that an exercise is in."""
    return next(level for level in LEVELS if exercise in level.exercises)


def id_after(exercise: Exercise) -> str | None:
    """Return the id of the next exercise, unless this is the last."""
    ids = [*EXERCISES, None]
    return ids[ids.index(exercise.id) + 1]
