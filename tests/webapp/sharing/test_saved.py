"""Links and databases that releases have made. They must always open: add files, never edit one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from engine import formats
from engine.jobs import finish
from tests.support import reference
from tests.support.cells import alive
from webapp.app import create_app
from webapp.challenges.judge import judge, with_changes
from webapp.protocol.challenges import Challenge
from webapp.settings import Settings

SAVED = Path(__file__).parents[1] / "saved"
OPENING = {"generation": "45", "x": "2.5", "y": "-1.25", "zoom": "6", "speed": 45, "play": True}


@pytest.fixture
def open_link(tmp_path):
    with closing(sqlite3.connect(tmp_path / "links.sqlite3")) as database:
        database.executescript((SAVED / "links-1.sql").read_text())
    client = create_app(Settings(tmp_path)).test_client()

    def open_link(link):
        [reading] = client.post("/api/read", data=link).json["patterns"]
        return formats.read(reading["text"])[0].pattern, reading["link"]

    return open_link


def test_a_link_of_the_first_version(open_link):
    start, opening = open_link((SAVED / "link-1.txt").read_text())
    assert alive(start.cells) == {(x - 7, y + 12) for x, y in reference.picture(".o. ..o ooo")}
    assert (str(start.rule), start.generation, opening) == ("B36/S23", 5, OPENING)
    assert (start.name, start.author, start.comments) == ("Café & glider", "Ada", ("One", "Two"))


def test_a_database_of_the_first_version(open_link):
    link = "http://127.0.0.1:8323/s/2acjjl35vxa4da7z"
    start, opening = open_link(link)
    assert alive(start.cells) == {(x, y) for x in (-4, -2) for y in range(9, 1009)}
    assert (str(start.rule), start.generation, opening) == ("B36/S23", 5, OPENING)
    assert (start.name, start.author) == ("Ladder", "Ada")
    assert open_link(f"{link}?gen=7&play=0")[1] == OPENING | {"generation": "7", "play": False}


def test_questions_and_challenges_of_the_first_version(open_link):
    question, own, built_in = map(open_link, (SAVED / "challenge-links-1.txt").read_text().split())
    assert alive(question[0].cells) == reference.picture("......o. oo...... .o...ooo")
    assert question[1]["challenge"] == {
        "ask": "Will it die, freeze or grow?",
        "hint": "Wait a while",
        "held_back": {"name": "", "author": "Ada", "comment": ""},
    }
    assert alive(own[0].cells) == {(-7, 12), (-6, 12), (-7, 13)}
    terms = {"ask": "Café & block", "goal": "still life", "cells": 2}
    assert own[1]["challenge"].items() >= (terms | {"area": ["-8", "11", "-5", "14"]}).items()
    for start, opening in (own, built_in):
        challenge = msgspec.convert(opening["challenge"], Challenge)
        result = finish(judge(challenge, start, with_changes(start, challenge.answer)))
        assert (challenge.by, result.solved, result.changed) == ("Bo", True, len(challenge.answer))
