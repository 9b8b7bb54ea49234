"""Random and damaged commands, under every kind of rule. `make fuzz` runs many more."""

import json
import random

import pytest

from tests.support.client import BoardClient
from tests.support.fuzzing import ROUNDS

RULES = [
    "B3/S23",
    "B3/S23:T3,1",
    "B3/S23:K70*+1,20",
    "B3/S23:S57",
    "B3/S23:T0,5",
    "B3/S23:C2000000000",
    "B03/S23:P9,9",
    "B2/S34H",
    "345/2/4:T33+5,31",
    "/2/256",
    "LifeHistory",
    "WireWorld:S2",
    "R9,C3,M1,S9..40,B9..20,NC:T20,99",
    "R2,C2,S1,B0:P7,7",
    "B45/S34L:T4,2",
    "Rhombille10/B3/S23",
    "3D4,5/5:T3",
    "Honeycomb/B2/S34:T4",
    "ECA30",
    "ECA45:T1",
    "B3/S23:K5*,4@random1",
    "ECA30:T9@sweep",
    "NaSch20,0.5,1:T3",
    "Elements1,1:T6,6",
    "Sudoku1",
]
FAR = [2**31, -(2**31), 2**53, -(2**62), 2**63, 2**64 + 1, 10**300]
JUNK = [None, -1, 0, 256, 1e308, 2**64, "", "-", "\ud800", "9" * 400, [], [[]], {}, True]


def command(chance: random.Random) -> dict:
    def place() -> int:
        return chance.choice(FAR) if chance.random() < 0.1 else chance.randint(-40, 40)

    x, y = place(), place()
    area = [str(edge) for edge in (x, y, x + abs(place()), y + abs(place()))]
    corner = {"left": str(place()), "top": str(place())}
    cells = {"density": chance.random(), "seed": 1, "states": chance.choice([1, 1, 3])}
    size = {"width": chance.randint(1, 70), "height": chance.randint(1, 70)}
    turn = chance.choice(["none", "clockwise", "anticlockwise", "flip-x", "flip-y"])
    points = [chance.choice([0, 1, 2, 33, -1, -(2**31), 2**31 - 1]) for _ in range(8)]
    mode = chance.choice(["copy", "xor", "and"])
    edits = [
        {"kind": "soup", **corner, **size, **cells},
        {"kind": "fill", "area": ["-9", "-9", "30", "30"], **cells},
        {
            "kind": "stroke",
            "x": str(x),
            "y": str(y),
            "state": chance.randrange(4),
            "points": points,
        },
        {"kind": "erase", "area": area, "outside": chance.random() < 0.2},
        {"kind": "invert", "area": ["-9", "-9", "30", "30"], "state": chance.randrange(1, 4)},
        {"kind": "advance", "area": area, "outside": chance.random() < 0.5},
        {"kind": "stamp", "text": "x = 3, y = 1\nobo!", "mode": mode, **corner},
        {"kind": "move", "area": area, "turn": turn, **corner},
        {"kind": "stamp", "text": "x = 3, y = 2, rule = /2/256\nyO2A$BCD!", **corner},
    ]
    return chance.choice(
        [
            *({"type": "edit", "edit": edit} for edit in edits),
            *({"type": kind} for kind in ("step", "step", "back", "reset", "undo", "redo")),
            {"type": "seek", "generation": str(chance.randrange(40))},
            {"type": "view", **corner, **size, "scale": chance.choice([0, 0, 0, 1, 5, 41, 1100])},
            {"type": "watch", "next": True, "objects": True, "cell": area[:2], "fate": 60},
            {"type": "write", "suffix": chance.choice([".rle", ".mc", ".cells", ".lif"])},
            {"type": "export", "suffix": ".png", "area": area},
            {"type": "past", "area": area, "count": 3},
        ]
    )


def damaged(value, chance: random.Random):
    if isinstance(value, dict) and value and chance.random() < 0.9:
        key = chance.choice(list(value))
        return value | {key: damaged(value[key], chance)}
    return chance.choice(JUNK)


@pytest.mark.parametrize("rule", RULES)
def test_no_command_breaks_a_board(server, rule):
    for seed in range(ROUNDS):
        chance = random.Random(f"{rule}{seed}")
        with BoardClient(server.url) as board:
            board.open(f"x = 3, y = 3, rule = {rule}\nb2o$2o$bo!")
            for _ in range(30):
                message = command(chance)
                message = damaged(message, chance) if chance.random() < 0.15 else message
                board.socket.send(json.dumps(message))
                board.frame_after(board.do("speed", speed=30))
                faults = [event for event in board.events if "went wrong" in str(event)]
                assert not faults, (seed, message, server.output[-3000:])
