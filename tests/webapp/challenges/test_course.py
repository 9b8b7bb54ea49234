"""Each of Petri's own challenges has a solution, and the untouched board is none."""

import pytest

from tests.support import reference
from tests.support.challenges import check, opened, switched
from webapp.app import create_app
from webapp.challenges.course import EXERCISES
from webapp.settings import Settings

# The cells to switch, and the generation from which the plain reference finds it settled.
SOLUTIONS = {
    "still-life": ([(1, 1), (2, 1), (1, 2), (2, 2)], 0),
    "blink": ([(1, 2), (2, 2), (3, 2)], 0),
    "crowd-the-block": ([(-1, 0)], 4),
    "mend-the-loaf": ([(1, 2)], 0),
    "first-flight": ([(1, 2)], 0),
    "grow-a-beehive": ([(1, 2), (2, 2), (3, 2), (4, 2)], 2),
    "wake-the-toad": ([(1, 1), (2, 1)], 0),
    "launch-the-ship": ([(0, 1), (4, 2), (2, 3)], 0),
    "intercept": ([(8, 8), (9, 8), (8, 9), (9, 9)], 60),
    "sink-the-ship": ([(1, 1)], 2),
    "mend-the-pulsar": ([(12, 3), (4, 10)], 0),
    "shake-out-a-glider": ([(0, 0)], 104),
    "stop-the-gun": ([(-1, 2)], 472),
    "two-seeds": ([(1, 1), (2, 2)], 0),
    "dig-a-pond": ([(0, 0), (0, 1), (0, 2), (1, 1), (1, 3)], 6),
    "without-a-trace": ([(0, -1)], 15),
    "fence-the-bee": ([(20, 3), (21, 3), (20, 4), (21, 4)], 0),
    "mend-the-gun": ([(24, 0), (15, 7)], 30),
    "catch-the-gliders": ([(26, 12), (28, 13)], 60),
    "a-thousand-from-five": ([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)], 1103),
    "live-longest": ([(0, 0), (0, 1), (0, 2), (1, 0), (1, 3), (2, 1)], 1104),
}
LEFT_BEHIND = {"xs6_696": 6, "xs8_6996": 8, "xq4_153": 5}  # their populations


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    return create_app(Settings(tmp_path_factory.mktemp("data"))).test_client()


@pytest.mark.parametrize("name", EXERCISES)
def test_the_judge_takes_the_solution_and_not_the_untouched_board(client, name):
    link = opened(client, f"challenge={name}")
    cells, _ = SOLUTIONS[name]
    result = check(client, link, switched(link, cells))
    assert (result["solved"], result["changed"]) == (True, len(cells)), result
    untouched = check(client, link, [])
    assert not untouched["solved"]
    assert all(sentence.endswith(".") for sentence in untouched["sentences"])


def corner_of(cells):
    return tuple(map(min, zip(*cells, strict=True)))


@pytest.mark.parametrize("name", EXERCISES)
def test_the_plain_reference_agrees(name):
    exercise, (cells, settled) = EXERCISES[name], SOLUTIONS[name]
    rule = [[int(count) for count in part[1:]] for part in exercise.rule.split("/")]
    start = set(exercise.alive) ^ set(cells)
    end = reference.run(start, settled, *rule)
    later = reference.run(end, 60, *rule)  # a multiple of every period here
    goal, _, value = exercise.goal.partition(":")
    match goal:
        case "dies":
            assert not end
        case "still life":
            assert reference.step(start, *rule) == start
        case "oscillator":
            assert later == start != reference.step(start, *rule)
        case "spaceship":
            dx, dy = (b - a for a, b in zip(corner_of(start), corner_of(later), strict=True))
            assert later == {(x + dx, y + dy) for x, y in start} != start
        case "gun":
            assert (later > end, len(later - end)) == (True, 2 * 5)
        case "settles":
            assert len(reference.run(later, 60)) == len(later) == len(end)
        case "leaves":
            assert len(end - later if value.startswith("xq") else end & later) == LEFT_BEHIND[value]
        case _:
            # The R-pentomino's published ending: 116 cells, which it lacks a generation sooner.
            assert settled >= int(value)
            assert len(end) == len(later) == 116 != len(reference.run(start, settled - 1))


def test_the_list_leads_from_the_first_to_the_last_with_hints(client):
    levels = client.get("/api/challenges").json["levels"]
    listed = [card["id"] for level in levels for card in level["challenges"]]
    visited, following = [], listed[0]
    while following:
        visited.append(following)
        link = opened(client, f"challenge={following}")
        posed = {"challenge": link["challenge"], "start": link["pattern"]["text"]}
        briefing = client.post("/api/challenges/briefing", json=posed).json
        assert len(briefing["hints"]) == 2
        assert "answer" not in link["challenge"]
        following = briefing["next"]
    assert visited == listed == list(SOLUTIONS)
