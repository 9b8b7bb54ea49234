"""The frames in flight, on a simulated line, and pausing on a real slow one."""

from collections import deque

import pytest

from tests.benchmarks.workloads import GLIDER
from tests.support.client import BoardClient
from tests.support.relay import Relay
from webapp.live.frame_window import FrameWindow


def play(window, start, round_trip, seconds_a_frame, seconds=10):
    """Offer 60 frames a second to a line. Return the last half's frames a second and worst lag."""
    credits, lags, line_free_at, due = deque(), [], start, start
    for millisecond in range(1000 * (seconds + 5)):
        now = start + millisecond / 1000
        while credits and credits[0] <= now:
            window.credited(credits.popleft())
        if window.is_open and due <= now < start + seconds:
            window.sent(now)
            due = max(due + 1 / 60, now - 0.1)
            line_free_at = max(line_free_at, now) + seconds_a_frame
            credits.append(line_free_at + round_trip)
            if now > start + seconds / 2:
                lags.append(line_free_at + round_trip / 2 - now)
    return len(lags) / (seconds / 2), max(lags)


@pytest.mark.parametrize("round_trip", [0.001, 0.03, 0.1, 0.3, 0.8])
def test_a_far_page_gets_sixty_frames_a_second(round_trip):
    rate, _ = play(FrameWindow(), 0, round_trip, 0.001)
    assert rate == pytest.approx(60, abs=1)


@pytest.mark.parametrize("seconds_a_frame", [0.03, 0.1, 0.5])
@pytest.mark.parametrize("after_small_frames", [False, True])
def test_a_narrow_line_is_kept_busy_without_a_queue(seconds_a_frame, after_small_frames):
    window = FrameWindow()
    if after_small_frames:
        play(window, -20, 0.1, 0.001)
    rate, lag = play(window, 0, 0.1, seconds_a_frame)
    assert rate > 0.8 / seconds_a_frame
    assert lag < 0.2 + 2 * seconds_a_frame


def test_a_line_that_gets_longer_is_filled_again():
    window = FrameWindow()
    play(window, -20, 0.02, 0.001)
    assert play(window, 0, 0.3, 0.001)[0] == pytest.approx(60, abs=1)


def test_credits_that_were_never_owed_allow_nothing():
    window = FrameWindow()
    for _ in range(10):
        window.credited(0)
    window.sent(1)
    window.sent(1)
    assert not window.is_open


def test_pausing_goes_back_to_the_generation_on_screen_but_not_past_an_edit(server):
    with Relay(server.port, round_trip=0.1) as line, BoardClient(line.url) as board:
        board.open(GLIDER)
        board.do("play")
        while (frame := board.next_frame()).generation < 10:
            pass
        assert frame["deflated"]
        assert board.do("pause", generation="10")["generation"] == "10"
        board.do("play")
        while board.next_frame().generation < 20:
            pass
        dot = {"kind": "stroke", "x": "50", "y": "0", "state": 1, "points": [0, 0]}
        drawn = board.do("edit", edit=dot)
        assert board.do("pause", generation="15")["generation"] == drawn["generation"]
        assert board.do("pause", generation="0")["generation"] == drawn["generation"]
