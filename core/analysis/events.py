"""Passes, shots, goals and outs, from the course of play."""

from typing import Any

import numpy as np

from ..match.spec import Match, Pitch
from ..pitch.markings import GOAL_HALF_WIDTH
from ..records import extended, records
from ..store.marks import NO_TEAM
from ..store.tables import GOALKEEPER
from .course import Course
from .flights import FLIGHT, NOBODY
from .goals import goals_of

KINDS = ("pass", "shot", "goal", "out", "offside_candidate")
PASS, SHOT, GOAL, OUT, OFFSIDE = range(len(KINDS))
EVENT = extended(FLIGHT, ("kind", "i1"), ("score", "f4"))

PASS_METRES, PASS_SPEED = 3.0, 3.0  # The least, to a team-mate.
LOST_METRES, LOST_SPEED = 5.0, 6.0  # And to anyone else, since a ball that is only lost goes a few metres too.
HARD_SPEED = 10.0  # A kick this hard is meant, even if it is blocked at once or goes out.
PRESSED_METRES, ONE_TOUCH = 1.2, 0.3  # An opponent this near; seconds on the ball.
SHOT_RANGE, SHOT_SPEED = 35.0, 8.0
SLOWEST_SHOT = 2.0  # Seconds to the goal, at the speed with which it leaves.
WIDEST_MISS = 0.35  # Radians beside the goal,
WIDEST_METRES = 7.0  # and metres along its line.


def events_of(course: Course, directions: np.ndarray, match: Match) -> np.ndarray:
    """`directions` holds each team's in this period."""
    flights = records(EVENT, course.flights, score=0.5 + 0.5 * course.flights["seen"].clip(0, 1))
    outs = _outs(course)
    aimed = _aim(flights, directions, match.pitch)
    scored = goals_of(course, outs, flights[aimed > 0], directions, is_clip=len(match.periods) < 2)
    goals = records(EVENT, scored, kind=GOAL, receiver=NOBODY)
    for goal in goals:
        aimed[np.flatnonzero((flights["start"] <= goal["start"]) & (flights["id"] == goal["id"]))[-1:]] = 1
    shots = records(EVENT, flights, kind=SHOT, score=flights["score"] * aimed)[aimed > 0]
    passes = records(EVENT, flights[_is_pass(flights) & (aimed == 0)], kind=PASS)
    events = np.concatenate([passes, shots, goals, outs[~np.isin(outs["start"], goals["start"])]])
    return events[~_celebrating(goals, events["start"])]


def _is_pass(flights: np.ndarray) -> np.ndarray:
    """A kick that finds a team-mate. One that does not must look meant: not a deflection, a duel or a tackle."""
    metres, speed = abs(flights["target"] - flights["origin"]), abs(flights["velocity"])
    at_once, pressed = flights["start"] - flights["taken"] < ONE_TOUCH, flights["rival"] < PRESSED_METRES
    loose = (flights["receiver"] == NOBODY) & (at_once | pressed) & (speed < HARD_SPEED)
    struck = (metres >= LOST_METRES) & (speed >= LOST_SPEED) & ~(at_once & pressed) & ~loose
    blocked = (metres >= PASS_METRES) & (speed >= HARD_SPEED) & ~at_once
    completed = (metres >= PASS_METRES) & (speed >= PASS_SPEED)
    return np.where(flights["receiver_team"] == flights["team"], completed, struck | blocked)


def _aim(flights: np.ndarray, directions: np.ndarray, pitch: Pitch) -> np.ndarray:
    """1 for a kick hard at the goal that no team-mate takes, less beside it, and 0 for any other."""
    turn = directions[flights["team"]]
    ahead, velocity = pitch.length / 2 - flights["origin"] * turn, flights["velocity"] * turn
    crossing = (flights["origin"] * turn).imag + ahead.real * velocity.imag / np.maximum(velocity.real, 1e-6)
    wide = np.maximum(abs(crossing) - GOAL_HALF_WIDTH, 0)
    off = abs(np.angle(velocity * np.conj(ahead + 1j * crossing.clip(-GOAL_HALF_WIDTH, GOAL_HALF_WIDTH))))
    struck = (
        (abs(ahead) <= SHOT_RANGE)
        & (abs(velocity) >= np.maximum(SHOT_SPEED, abs(ahead) / SLOWEST_SHOT))
        & (velocity.real > 0)
    )
    # From the wing, or cut out by a defender far from goal, it was a cross or a through ball.
    central = abs(ahead.imag) <= np.maximum(1.5 * ahead.real, 2 * GOAL_HALF_WIDTH)
    arrives = (flights["receiver"] == NOBODY) | (flights["receiver_role"] == GOALKEEPER) | (wide == 0)
    is_shot = struck & central & arrives & (flights["receiver_team"] != flights["team"])
    return is_shot * ((off <= WIDEST_MISS) & (wide <= WIDEST_METRES)) * (1 - 0.6 * wide / WIDEST_METRES)


def _outs(course: Course) -> np.ndarray:
    """Each lasts until the restart, and names whoever touched the ball last."""
    nobody = records(FLIGHT, id=[NOBODY], team=NO_TEAM)
    last = np.append(nobody, course.flights)[np.searchsorted(course.flights["start"], course.outs)]
    restarts = course.stoppages[np.isin(course.stoppages[:, 0], course.outs), 1]
    ends = np.where(np.isfinite(restarts), restarts, course.ball.times[-1] + 1 / course.ball.rate)
    place = course.ball.at(course.outs)
    who: dict[str, Any] = {"id": last["id"], "team": last["team"], "period": course.period, "receiver": NOBODY}
    return records(EVENT, start=course.outs, end=ends, origin=place, target=place, kind=OUT, score=0.9, **who)


def _celebrating(goals: np.ndarray, times: np.ndarray) -> np.ndarray:
    """Whether each time lies between a goal and its kick-off."""
    return ((times[:, None] > goals["start"]) & (times[:, None] < goals["end"] - 1)).any(axis=1)
