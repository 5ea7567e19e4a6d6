"""Passes, shots, goals and outs, from the course of play."""

from typing import Any

import numpy as np

from ..match.spec import Pitch
from ..pitch.markings import GOAL_HALF_WIDTH
from ..records import extended, records
from ..store.marks import NO_TEAM
from ..store.tables import GOALKEEPER
from .course import Course
from .flights import FLIGHT, NOBODY
from .stoppages import SPOT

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
POST_ERROR = 0.5
KICK_OFF_WAIT = 150.0  # Seconds after a goal.
OWN_HALF = 1.5  # Metres by which players may stand over the halfway line at a kick-off.
LEAST_LINED_UP = 4
LOOSE_KICKS = 5  # After a goal, the ball gets no more than these on its way back to the spot.
GOAL_SCORES = {"seen and restarted": 0.95, "restarted": 0.7, "seen": 0.5}


def events_of(course: Course, directions: np.ndarray, pitch: Pitch) -> np.ndarray:
    """`directions` holds each team's in this period."""
    flights = records(EVENT, course.flights, score=0.5 + 0.5 * course.flights["seen"].clip(0, 1))
    outs = _outs(course)
    aimed = _aim(flights, directions, pitch)
    goals = _goals(course, outs, flights[aimed > 0], directions, pitch)
    scorers = np.searchsorted(flights["start"], goals["start"], "right") - 1
    aimed[scorers[(scorers >= 0) & (goals["id"] != NOBODY)]] = 1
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


def _goals(course: Course, outs: np.ndarray, shots: np.ndarray, directions: np.ndarray, pitch: Pitch) -> np.ndarray:
    """A ball over the bar looks like a goal from above, so the proof is the kick-off that follows."""
    between_posts = outs[(abs(outs["origin"].imag) < GOAL_HALF_WIDTH + POST_ERROR)]
    goals: list[np.ndarray] = []
    for kick_off in _kick_offs(course, directions):
        since = max([kick_off - KICK_OFF_WAIT, *(goal["end"][0] for goal in goals[-1:])])
        seen, shot = (
            rows[(rows["start"] > since) & (rows["start"] < kick_off)][-1:] for rows in (between_posts, shots)
        )
        played_on = np.diff(np.searchsorted(course.flights["start"], [*shot["start"], kick_off])).sum()
        shot = shot[: int(played_on <= LOOSE_KICKS)]
        if len(seen) and not (shot["start"] > seen["start"]).any():
            goals.append(records(EVENT, seen, end=kick_off, score=GOAL_SCORES["seen and restarted"]))
        elif len(shot):
            goals.append(records(EVENT, shot, end=kick_off, score=GOAL_SCORES["restarted"]))
    # With no restart of any kind before the tracks end, there is only the ball to go by.
    last = between_posts[between_posts["end"] > course.ball.times[-1]]
    if len(last) and not any(goal["start"] == last["start"] for goal in goals):
        goals.append(records(EVENT, last, score=GOAL_SCORES["seen"]))
    rows = np.concatenate([np.zeros(0, EVENT), *goals])
    scoring = (np.sign(rows["origin"].real) != directions[0]).astype(int)
    own_goal = rows["team"] != scoring
    return records(EVENT, rows, kind=GOAL, team=scoring, id=np.where(own_goal, NOBODY, rows["id"]), receiver=NOBODY)


def _kick_offs(course: Course, directions: np.ndarray) -> np.ndarray:
    """The last moment of each time that both teams keep to their halves with the ball on the spot, or unseen."""
    shapes, ball = course.shapes, course.ball
    forward = np.where(directions[shapes["team"]] > 0, shapes["high"][:, 0], -shapes["low"][:, 0])
    frames, teams = np.unique(
        shapes["frame"][(forward < OWN_HALF) & (shapes["players"] >= LEAST_LINED_UP)], return_counts=True
    )
    lined_up = frames[teams == 2]
    lined_up = lined_up[(abs(ball.at(lined_up / ball.rate)) < SPOT) | ~np.isin(lined_up, ball.contacts["frame"])]
    flights = course.flights
    from_spot = flights["start"][np.isin(flights["start"], course.stoppages[:, 1]) & (abs(flights["origin"]) < SPOT)]
    times = np.union1d(lined_up / ball.rate, from_spot)
    return times[np.diff(times, append=np.inf) > 10]


def _celebrating(goals: np.ndarray, times: np.ndarray) -> np.ndarray:
    """Whether each time lies between a goal and its kick-off."""
    return ((times[:, None] > goals["start"]) & (times[:, None] < goals["end"] - 1)).any(axis=1)
