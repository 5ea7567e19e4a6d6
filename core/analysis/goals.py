"""Goals. A ball over the bar looks like one from above, so the proof is the kick-off that follows."""

import numpy as np

from ..pitch.markings import GOAL_HALF_WIDTH
from ..records import records
from ..store.marks import NO_TEAM
from .course import Course
from .flights import NOBODY
from .stoppages import SPOT

POST_ERROR = 0.5
KICK_OFF_WAIT = 150.0  # Seconds after a goal.
OWN_HALF = 1.5  # Metres by which players may stand over the halfway line at a kick-off.
LEAST_LINED_UP = 4
LOOSE_KICKS = 5  # After a goal, the ball gets no more than these on its way back to the spot.
DEFLECTION = 1.5  # Seconds from a defender's touch of a shot to the goal, within which it stays the shooter's.
SEEN_AND_RESTARTED, RESTARTED, SEEN = 0.95, 0.7, 0.5
KICK_OFF = np.dtype([("time", "f8"), ("team", "i1"), ("with_ball", "?")], align=True)


def goals_of(course: Course, outs: np.ndarray, shots: np.ndarray, directions: np.ndarray, is_clip: bool) -> np.ndarray:
    """The rows of `outs` and `shots` that were goals, each lasting until its kick-off."""
    between_posts = abs(outs["origin"].imag) < GOAL_HALF_WIDTH + POST_ERROR
    crossings = _credited(outs[between_posts], shots, directions)
    attempts = np.concatenate([crossings, records(shots.dtype, shots, score=RESTARTED)])
    went_wide = np.append(np.zeros(len(crossings), bool), np.isin(shots["end"], outs["start"][~between_posts]))
    goals, kicks = attempts[:0], course.flights["start"]
    for time, taker, with_ball in _kick_offs(course, directions).tolist():
        since = goals["end"].max(initial=time - KICK_OFF_WAIT)
        played_on = np.searchsorted(kicks, time) - np.searchsorted(kicks, attempts["start"], "right")
        fits = (attempts["start"] > since) & (attempts["start"] < time) & (played_on <= LOOSE_KICKS)
        # A high ball is placed badly, so a kick-off that is seen outweighs a shot that seemed wide.
        fitting = attempts[fits & (attempts["team"] != taker) & (with_ball | ~went_wide)]
        goals = np.append(goals, records(goals.dtype, np.sort(fitting, order="start")[-1:], end=time))
    # A clip may end before the restart. A half that does so has more likely ended on a shot over the bar.
    last = crossings[
        is_clip & (crossings["end"] > course.ball.times[-1]) & ~np.isin(crossings["start"], goals["start"])
    ]
    return np.append(goals, records(goals.dtype, last, score=SEEN))


def _credited(crossings: np.ndarray, shots: np.ndarray, directions: np.ndarray) -> np.ndarray:
    """With the team that each would count for, and the scorer unless it is an own goal."""
    scoring = (np.sign(crossings["origin"].real) != directions[0]).astype(int)
    rows = records(crossings.dtype, crossings, team=scoring, score=SEEN_AND_RESTARTED)
    for index in np.flatnonzero(crossings["team"] != scoring):
        ago = rows["start"][index] - shots["end"]
        shooters = shots["id"][(shots["team"] == scoring[index]) & (ago >= 0) & (ago < DEFLECTION)]
        rows["id"][index] = shooters[-1] if len(shooters) else NOBODY
    return rows


def _kick_offs(course: Course, directions: np.ndarray) -> np.ndarray:
    """The last moment of each line-up with the ball on the spot, or unseen with someone there to take it."""
    shapes, ball, flights = course.shapes, course.ball, course.flights
    forward = np.where(directions[shapes["team"]] > 0, shapes["high"][:, 0], -shapes["low"][:, 0])
    frames, teams = np.unique(
        shapes["frame"][(forward < OWN_HALF) & (shapes["players"] >= LEAST_LINED_UP)], return_counts=True
    )
    lined_up = frames[teams == 2]
    seen = np.isin(lined_up, ball.contacts["frame"])
    on_spot = lined_up[seen & (abs(ball.at(lined_up / ball.rate)) < SPOT)] / ball.rate
    reaches_spot = (forward > -SPOT) & (shapes["low"][:, 1] < SPOT) & (shapes["high"][:, 1] > -SPOT)
    unseen = np.intersect1d(lined_up[~seen], shapes["frame"][reaches_spot]) / ball.rate
    taken = flights[np.isin(flights["start"], course.stoppages[:, 1]) & (abs(flights["origin"]) < SPOT)]
    signs = np.concatenate(
        [
            records(KICK_OFF, time=unseen, team=NO_TEAM),
            records(KICK_OFF, time=on_spot, team=NO_TEAM, with_ball=True),
            records(KICK_OFF, time=taken["start"], team=taken["team"], with_ball=True),
        ]
    )
    signs.sort(order="time")
    spells = np.split(signs, np.flatnonzero(np.diff(signs["time"]) > 10) + 1) if len(signs) else []
    return np.array([(each["time"][-1], each["team"].min(), each["with_ball"].any()) for each in spells], KICK_OFF)
