"""Which language a reader gets, and that sentences reach them in it."""

import copy
import pickle

import pytest

from engine.errors import PetriError
from engine.sentences import all_of, from_data, tr, tr_plural
from webapp.languages import encoder_for, translated


def test_a_sentence_is_its_english():
    assert tr_plural("{n:,} cell", "{n:,} cells", 1) == "1 cell"
    assert tr_plural("{n:,} cell", "{n:,} cells", 1200) == "1,200 cells"
    assert all_of(["a", "b", "c"]) == "a, b and c"


@pytest.mark.parametrize(
    "passed_on",
    [
        lambda text: str(PetriError(text)),
        copy.deepcopy,
        lambda text: pickle.loads(pickle.dumps(text)),
    ],
)
def test_a_sentence_can_be_translated_after_it_is_passed_on(passed_on):
    ships = all_of([from_data("Glider", "pattern"), from_data("Loafer", "pattern")])
    assert translated(passed_on(ships), "zh") == "滑翔机和懒汉"


def test_only_sentences_are_translated_in_a_message():
    message = [from_data("Glider", "pattern"), "Glider", from_data("{odd}"), tr("{x}", x="{y}")]
    assert encoder_for("zh").encode(message).decode() == '["滑翔机","Glider","{odd}","{y}"]'
