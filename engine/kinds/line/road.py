"""Why a car moves."""

from functools import reduce

import numpy as np

from engine.explain import Decision, Explanation
from engine.pattern import Viewable
from engine.rules.models.traffic import Traffic
from engine.sentences import tr, tr_context
from engine.splitmix import draws
from engine.view import View


def on_the_road(rule: Traffic, world: Viewable, x: int) -> Explanation:
    """Explain a cell by its own car, or else by the nearest one behind that could reach it."""
    assert rule.grid
    left, length, top = rule.grid.box.left, rule.grid.width, rule.top_speed
    road, here = world.render(View(left, 0, length, 1))[0], x - left

    def state_at(offset: int) -> int:
        return int(road[(here + offset) % length])

    states = np.zeros((2 * top + 1,) * 2, np.uint8)
    states[top] = [state_at(offset) for offset in range(-top, top + 1)]
    seen = np.zeros(states.shape, np.bool_)
    behind = next((back for back in range(top + 1) if state_at(-back)), None)
    if behind is None:
        seen[top, :top] = True
        clause: str = tr("no car within {top} behind", top=top)
        return Explanation(states, Decision(0, seen, 0, tr("Free road"), tr("stays empty"), clause))

    before = state_at(-behind) - 1
    wanted = min(before + 1, top)
    room = next((gap for gap in range(wanted) if state_at(gap + 1 - behind)), wanted)
    draw = int(draws(rule.seed, world.generation, length)[(here - behind) % length])
    dawdles = room > 0 and draw >> 10 < int(rule.dawdling * 2**53)
    speed = room - dawdles
    steps = [
        tr("speeds up to {wanted}", wanted=wanted) if wanted > before else tr("is at top speed"),
        tr("brakes to {room} for the car ahead", room=room) if room < wanted else "",
        tr("dawdles to {speed} by chance", speed=speed) if dawdles else "",
    ]
    clause = reduce(_then, filter(None, steps))
    seen[top, top - behind : top - behind + min(room + 1, wanted) + 1] = True
    seen[top, top] = False
    after = speed + 1 if speed == behind else 0
    if behind:
        situation = tr(
            "Free road, {behind} ahead of a car at speed {before}", behind=behind, before=before
        )
        outcome = tr("gets that car") if after else tr("stays empty")
        clause = tr("the car {acts}", acts=clause)
    else:
        situation = tr("A car at speed {before}", before=before) if before else tr("A stopped car")
        outcome = tr("moves on by {speed}", speed=speed) if speed else tr("stands still")
        clause = tr_context("a car", "it {acts}", acts=clause)
    cars = int(np.count_nonzero(states[seen]))
    return Explanation(states, Decision(after, seen, cars, situation, outcome, clause))


def _then(first: str, second: str) -> str:
    return tr("{first}, then {second}", first=first, second=second)
