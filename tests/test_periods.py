import numpy as np
import pytest
from touchline.core.match.spec import Match
from touchline.core.periods.finding import find_periods
from touchline.lab.simulator import Play
from touchline.lab.simulator.matchday import Matchday, marks_of

MATCH = Match.model_validate({"cameras": [{"name": "any", "source": "any"}]})
DAY = Matchday(Play(), half=150, warm_up=120, interval=60)
(KICK_OFF, HALF_TIME), (RESTART, FULL_TIME) = np.array(DAY.periods, int)


@pytest.fixture(scope="module")
def day():
    return marks_of(DAY, DAY.seconds, kits=True)


def found_in(*stretches):
    """As if a recording held only these, one straight after another."""
    parts = [part.copy() for stretch in stretches for part in stretch]
    for second, part in enumerate(parts):
        part["second"] = second
    periods, notes = find_periods(parts, MATCH)
    return np.array([(period.start, period.end) for period in periods]), notes


@pytest.mark.parametrize("kits", [True, False])
def test_warm_up_and_half_time_are_left_out(kits):
    periods, notes = found_in(marks_of(DAY, DAY.seconds, kits))
    assert periods == pytest.approx(np.array(DAY.periods), abs=3)
    assert not notes


@pytest.mark.parametrize("kits", [True, False])
@pytest.mark.parametrize("seconds", [25, 200])
def test_a_clip_of_open_play_is_one_period(kits, seconds):
    assert find_periods(marks_of(Play(seed=seconds), seconds, kits), MATCH) == ([], [])


def test_the_change_of_ends_parts_halves_that_were_cut_together(day):
    periods, _ = found_in(day[KICK_OFF + 30 : HALF_TIME], day[RESTART - 5 : FULL_TIME])
    assert periods[:, 0] == pytest.approx([0, 125], abs=3)
    assert periods[1, 1] >= 275


def test_the_kick_off_after_a_goal_starts_no_period(day):
    periods, _ = found_in(day[KICK_OFF + 30 : HALF_TIME], day[KICK_OFF - 30 : RESTART + 100])
    assert periods[:, 0] == pytest.approx([0, 150 + RESTART - KICK_OFF], abs=3)


def test_play_before_a_goal_is_no_warm_up_though_the_pitch_then_empties(day):
    huddle = [part[:5] for part in day[KICK_OFF - 40 : KICK_OFF - 10]]
    periods, _ = found_in(day[KICK_OFF + 30 : HALF_TIME], huddle, day[KICK_OFF - 10 : RESTART + 100])
    assert (len(periods), periods[0, 0]) == (2, 0)


def test_a_slow_half_with_no_kick_off_in_view_is_not_dropped(day):
    slow = [
        part for start in range(20, 140, 10) for part in day[RESTART + start :][:10] + [day[RESTART + start + 9]] * 40
    ]
    periods, [note] = found_in(day[: HALF_TIME + 80], slow, slow)
    assert not len(periods)
    assert "the periods are unclear" in note


def test_a_drinks_break_ends_no_period(day):
    periods, _ = found_in(day[: KICK_OFF + 70], day[HALF_TIME + 50 : HALF_TIME + 100], day[KICK_OFF + 70 :])
    assert periods == pytest.approx(np.array(DAY.periods) + [(0, 50), (50, 50)], abs=3)


def test_a_kick_off_that_was_not_filmed_is_reported(day):
    periods, [note] = found_in(day[: HALF_TIME + 80], day[RESTART + 20 :])
    assert periods[1, 0] == pytest.approx(HALF_TIME + 80, abs=10)
    assert "period 2" in note
    assert "no kick-off was seen" in note


def test_half_a_pitch_tells_nothing_and_a_long_recording_says_so(day):
    periods, [note] = found_in(*[[part[part["position"][:, 0] < 5] for part in day]] * 5)
    assert not len(periods)
    assert "list [[periods]]" in note
