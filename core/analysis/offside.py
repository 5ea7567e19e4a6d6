"""Passes to someone who stood offside. Only candidates: a track is one point on the ground, and has an error."""

import numpy as np

from ..match.spec import Match
from ..pitch.markings import GOAL_AREA
from ..records import records
from ..store.marks import between, in_teams
from ..store.tables import GOALKEEPER
from .events import EVENT, OFFSIDE, PASS
from .stoppages import SPOT

SURE = 2.0  # Metres beyond the line at which the score reaches its highest.
LEAST_DEFENDERS = 3  # With fewer in sight, the line is not known.


def open_passes(events: np.ndarray, restarts: np.ndarray, match: Match) -> np.ndarray:
    """Those that reached a team-mate, apart from throw-ins, corners and goal kicks."""
    x, y = abs(events["origin"].real), abs(events["origin"].imag)
    from_a_line = (y > match.pitch.width / 2 - SPOT) | (x > match.pitch.length / 2 - GOAL_AREA[0] - SPOT)
    exempt = np.isin(events["start"], restarts) & from_a_line
    return events[(events["kind"] == PASS) & (events["receiver_team"] == events["team"]) & ~exempt]


def offside_candidates(passes: np.ndarray, marks: np.ndarray, directions: np.ndarray, rate: float) -> np.ndarray:
    """`marks` hold the tick of each pass. A candidate's `id` is the receiver."""
    ticks = np.round(passes["start"] * rate).astype(int)
    margins = np.array(
        [
            _beyond_line(each, in_teams(between(marks, tick, tick + 1)), directions[each["period"], each["team"]])
            for each, tick in zip(passes, ticks, strict=True)
        ]
    )
    score = 0.3 + 0.6 * np.minimum(margins / SURE, 1)
    return records(EVENT, passes, kind=OFFSIDE, id=passes["receiver"], score=score)[margins > 0]


def _beyond_line(played: np.void, players: np.ndarray, direction: int) -> float:
    """Metres by which the receiver is ahead of the halfway line, the ball and the last opponent but one."""
    forward, opponents = players["position"][:, 0] * direction, players["team"] != played["team"]
    receiver = forward[players["id"] == played["receiver"]]
    if not len(receiver) or opponents.sum() < LEAST_DEFENDERS:
        return -np.inf
    # A goalkeeper who is out of sight is taken to be in goal.
    line = np.sort(forward[opponents])[-1 - (players["role"][opponents] == GOALKEEPER).any()]
    return receiver[0] - max(0, played["origin"].real * direction, line)
