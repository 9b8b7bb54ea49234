"""Petri's own challenges. Links and browsers keep their ids, so an id's terms never change."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.sentences import tr, tr_context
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
        tr_context("a challenge", "Hold still"),
        tr("Make a still life."),
        "still life",
        cells=4,
        area=(0, 0, 4, 4),
        hints=(
            tr("A live cell stays alive only with two or three live neighbours."),
            tr("Pack four cells so tightly that each one touches the other three."),
        ),
    ),
    Exercise(
        "blink",
        tr_context("a challenge", "Blink"),
        tr("Make three cells go back and forth for ever."),
        "oscillator",
        cells=3,
        area=(0, 0, 4, 4),
        hints=(
            tr("An empty cell comes alive when it has exactly three live neighbours."),
            tr(
                "One of your cells must survive, so it needs the other two beside it. "
                "Keep them apart."
            ),
        ),
    ),
    Exercise(
        "crowd-the-block",
        tr_context("a challenge", "Too crowded"),
        tr("Wipe out this block with one cell."),
        "dies",
        cells=1,
        area=(-2, -2, 3, 3),
        hints=(
            tr("Taking a cell away will not do: the other three bring it back."),
            tr("A cell with four neighbours dies. Give two of these a fourth."),
        ),
        picture="oo oo",
    ),
    Exercise(
        "mend-the-loaf",
        tr_context("a challenge", "Mend the loaf"),
        tr("One change would keep these cells still. Find it."),
        "still life",
        cells=1,
        area=(-1, -1, 4, 4),
        hints=(
            tr("Look for live cells that have only one neighbour."),
            tr("The cells almost make a ring. Close it."),
        ),
        picture=".oo. o..o ...o ..o.",
    ),
    Exercise(
        "first-flight",
        tr_context("a challenge", "First flight"),
        tr("Add the cell that makes it fly."),
        "spaceship",
        cells=1,
        area=(-1, -1, 3, 3),
        hints=(
            tr("The smallest spaceship has five cells, and fits in a square of three by three."),
            tr("Its longest side is a full row."),
        ),
        picture=".o. ..o o.o",
    ),
    Exercise(
        "grow-a-beehive",
        tr_context("a challenge", "Grow a beehive"),
        tr("A beehive has six cells. Grow one from four."),
        "leaves:xs6_696",
        cells=4,
        area=(0, 0, 5, 4),
        hints=(
            tr("You need not draw the beehive, only something that turns into it."),
            tr("Three in a row blink. What about a longer row?"),
        ),
    ),
    Exercise(
        "wake-the-toad",
        tr_context("a challenge", "Wake the toad"),
        tr("Add two cells in the lower row, so that the whole thing pulses."),
        "oscillator",
        cells=2,
        area=(-2, 1, 5, 1),
        hints=(
            tr("The toad looks the same when you turn it upside down."),
            tr("It is two rows of three, one shifted along by a cell."),
        ),
        picture=".ooo o...",
    ),
)

_GETTING_THE_KNACK = (
    Exercise(
        "launch-the-ship",
        tr_context("a challenge", "Launch the ship"),
        tr("Add three cells to make it fly."),
        "spaceship",
        cells=3,
        area=(-1, -1, 5, 4),
        hints=(
            tr("This ship has nine cells, in a box five wide and four tall."),
            tr("Its front is a corner of two solid edges. One loose cell trails at the back."),
        ),
        picture=".o..o ..... o.... oo.o.",
    ),
    Exercise(
        "intercept",
        tr_context("a challenge", "Intercept"),
        tr("Put something in this glider's way, so that nothing at all is left."),
        "dies",
        cells=4,
        area=(6, 6, 11, 11),
        hints=(
            tr("Whatever you draw has to last until the glider gets there."),
            tr("The simplest still life will do. Try it in a few places."),
        ),
        picture=".o. ..o ooo",
    ),
    Exercise(
        "sink-the-ship",
        tr_context("a challenge", "A weak spot"),
        tr("Only one cell makes this still life vanish. Which?"),
        "dies",
        cells=1,
        area=(-2, -2, 4, 4),
        hints=(
            tr("Cells added outside only stir it up."),
            tr("Find the place that touches all six at once."),
        ),
        picture="oo. o.o .oo",
    ),
    Exercise(
        "mend-the-pulsar",
        tr_context("a challenge", "Mend the pulsar"),
        tr("Two cells are wrong. Put them right."),
        "oscillator",
        cells=2,
        area=(-1, -1, 13, 13),
        hints=(
            tr("A pulsar's four quarters are mirror images of each other."),
            tr("One cell is missing, and one does not belong."),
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
        tr_context("a challenge", "Shake out a glider"),
        tr("Change one cell, so that a glider escapes from the wreck."),
        "leaves:xq4_153",
        cells=1,
        area=(-2, -2, 5, 5),
        hints=(
            tr("It takes about a hundred generations, so do not expect to see it coming."),
            tr("Add a cell outside, near one of the two pointed ends."),
        ),
        picture=".oo. o..o .o.o ..o.",
    ),
    Exercise(
        "stop-the-gun",
        tr_context("a challenge", "Stop the gun"),
        tr("Stop this gun with one cell."),
        "settles",
        cells=1,
        area=(-1, -1, 36, 9),
        hints=(
            tr("A cell far from the others dies at once, and a block heals if it loses a cell."),
            tr("The moving parts between the two blocks are fragile."),
        ),
        picture=_GUN,
    ),
    Exercise(
        "two-seeds",
        tr_context("a challenge", "Two seeds"),
        tr("Here every cell dies at once, and two neighbours make a birth. Make an oscillator."),
        "oscillator",
        cells=2,
        area=(0, 0, 4, 4),
        hints=(
            tr("Two cells side by side have four neighbours in common, so they spread."),
            tr("Place them so that they have exactly two neighbours in common."),
        ),
        rule="B2/S",
    ),
)

_HARD_NUTS = (
    Exercise(
        "dig-a-pond",
        tr_context("a challenge", "Dig a pond"),
        tr("A pond is a ring of eight cells. Grow one from five."),
        "leaves:xs8_6996",
        cells=5,
        area=(0, 0, 4, 4),
        hints=(
            tr("Any ending counts, so long as a pond is part of it."),
            tr("Begin with three in a column, and put one more beside the middle one."),
        ),
    ),
    Exercise(
        "without-a-trace",
        tr_context("a challenge", "Without a trace"),
        tr("This oscillator has a period of 15. Make it vanish with one cell."),
        "dies",
        cells=1,
        area=(-2, -2, 11, 4),
        hints=(
            tr("Taking a cell away always leaves something behind."),
            tr("Add a cell two rows from the middle one, near either end."),
        ),
        picture="..o....o.. oo.oooo.oo ..o....o..",
    ),
    Exercise(
        "fence-the-bee",
        tr_context("a challenge", "Fence the bee"),
        tr("This bee goes to and fro, and its own litter will wreck it. Keep it going."),
        "oscillator",
        cells=4,
        area=(15, 0, 23, 6),
        hints=(
            tr("At each turn it drops a beehive. On the left, the block clears that away."),
            tr("The right needs a block too, in the same rows and far enough out."),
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
        tr_context("a challenge", "Mend the gun"),
        tr("Two cells have fallen out of this gun. Get it firing again."),
        "gun",
        cells=2,
        area=(9, -1, 25, 9),
        hints=(
            tr("Each of the two moving parts has lost one cell."),
            tr("Each part should look the same above its middle row as below it."),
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
        tr_context("a challenge", "Catch the gliders"),
        tr("You may not touch the gun. Put an end to its stream of gliders."),
        "settles",
        cells=2,
        area=(25, 11, 30, 16),
        hints=(
            tr("A still life of seven cells, called the eater, swallows a glider and heals."),
            tr("It is shaped like a fish hook. Give every cell two or three neighbours."),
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
        tr_context("a challenge", "A thousand from five"),
        tr("Keep five cells busy for a thousand generations."),
        "lasts:1000",
        cells=5,
        area=(0, 0, 4, 4),
        hints=(
            tr("Twelve shapes can be made of five cells joined side to side. One of them does it."),
            tr("It fits in three by three, and no mirror or turn leaves it looking the same."),
        ),
    ),
    Exercise(
        "live-longest",
        tr_context("a challenge", "Live longest"),
        tr("Live longest from 6 cells. Five can last 1,103 generations: beat that."),
        "lasts:1104",
        cells=6,
        area=(0, 0, 6, 6),
        hints=(
            tr("Whatever turns into a long-lived shape lasts a little longer than that shape."),
            tr("Work backwards from the five cells of “A thousand from five”, by one generation."),
        ),
    ),
)

LEVELS = (
    Level(tr("First steps"), _FIRST_STEPS),
    Level(tr("Getting the knack"), _GETTING_THE_KNACK),
    Level(tr("Hard nuts"), _HARD_NUTS),
)
EXERCISES = {each.id: each for level in LEVELS for each in level.exercises}


def find_exercise(name: str) -> Exercise:
    """Return the exercise with an id."""
    if exercise := EXERCISES.get(name.strip().lower()):
        return exercise
    raise ChallengeError(tr("There is no challenge called {name!r}.", name=name[:40]))


def level_of(exercise: Exercise) -> Level:
    """Return the level that an exercise is in."""
    return next(level for level in LEVELS if exercise in level.exercises)


def id_after(exercise: Exercise) -> str | None:
    """Return the id of the next exercise, unless this is the last."""
    ids = [*EXERCISES, None]
    return ids[ids.index(exercise.id) + 1]
