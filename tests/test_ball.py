"""One ball out of everything that looks like one, on scripted scenes."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import csv
from scenes import RATE, Filmed, Person
from scripted import result_of
from touchline.core.store.tables import BALL, BALL_ID
from touchline.core.teams.model import NEITHER
from touchline.lab.evaluation import evaluate

FURNITURE = [(-41.5, 0, 0, 0.9), (10, -35, 0, 0.9)]  # The penalty spot and a spare ball.


def along(route, time):
    times, *axes = np.transpose(route)
    return np.column_stack([np.interp(time, times, axis) for axis in axes]).squeeze()


def errors(rows, route):
    ball = rows[rows["role"] == BALL]
    assert len(set(ball["frame"])) == len(ball)
    return ball, np.linalg.norm(ball["position"] - along(route, ball["frame"] / RATE), axis=1)


def test_the_ball_is_followed_past_furniture_and_boots_and_through_a_gap():
    route = [(0, -20, -10), (3, -42, 1), (6, -10, 10), (10, 12, -30)]
    runner = Person([(0, -10, 0), (10, 20, 5)])

    def balls(time):
        boot = (*runner.at(time), 0, 0.45)
        return [*FURNITURE, boot] + [(*along(route, time), 0, 0.7)] * (not 7 < time < 8.5)

    filmed = Filmed([runner], 10, balls)
    ball, error = errors(filmed.tracks, route)
    assert len(ball) >= 98
    assert error.max() < 1
    assert not ball["observed"][(ball["frame"] > 71) & (ball["frame"] < 84)].any()
    assert (ball["id"] == BALL_ID).all() and (ball["team"] == NEITHER).all()
    live, error = errors(filmed.online, route)
    assert np.percentile(error[live["frame"] > 10], 90) < 1.5


@pytest.mark.parametrize("shown", [(0, 10), (3, 4.2)])
def test_furniture_alone_is_no_ball(shown):
    filmed = Filmed([], 10, lambda time: FURNITURE if shown[0] <= time < shown[1] else [])
    assert not len(filmed.tracks)
    assert not len(filmed.online)


@pytest.mark.parametrize(
    "route", [[(0, -20, 5), (2, 0, 0), (12, 0, 0), (15, 25, 10)], [(0, 0, 0), (12, 0, 0), (15, 25, 10)]]
)
def test_a_ball_at_rest_is_tracked_until_it_is_kicked(route):
    ball, error = errors(Filmed([], 15, lambda time: [*FURNITURE, (*along(route, time), 0, 0.7)]).tracks, route)
    assert len(ball) >= 148
    assert error.max() < 1


@settings(max_examples=10)
@given(st.floats(0, 2 * np.pi), st.floats(1, 2.8), st.floats(5, 16))
def test_a_high_ball_is_placed_beneath_itself(heading, seconds, speed):
    landing = speed * seconds * np.array([np.cos(heading), 0.6 * np.sin(heading)])
    shares, slowing = np.linspace(0, 1, 20), 0.035 * np.hypot(*landing)
    flight = np.column_stack([1 + shares * seconds, np.outer(np.log1p(shares * np.expm1(slowing)) / slowing, landing)])
    route = [(0, -5, -3), *flight, (5, *landing * 1.2)]

    def balls(time):
        return [(*along(route, time), max(4.9 * (time - 1) * (1 + seconds - time), 0), 0.7)]

    ball, error = errors(Filmed([], 5, balls).tracks, route)
    assert len(ball) >= 45
    assert error.max() < 3.5


def test_the_ball_in_a_truth_is_not_a_person_who_was_missed(tmp_path):
    result = result_of(tmp_path / "result", 1)
    csv.write_csv(result.tracks(columns=["frame", "id", "role", "x", "y"]), tmp_path / "truth.csv")
    assert evaluate(result, tmp_path / "truth.csv")["HOTA"] == pytest.approx(100)
