"""Which way the teams attack."""

from collections.abc import Iterable

import numpy as np

from ..match.spec import MOST_PERIODS
from ..store.marks import NO_TEAM, in_teams
from ..store.tables import GOALKEEPER
from ..teams.ends import leans

PERIODS = MOST_PERIODS + 1  # 0 is the time outside them.
KEEPER_WEIGHT = 3.0
SAMPLED = 5  # One tick in this many is enough.


def lean_of(marks: np.ndarray) -> np.ndarray:
    """For each period, evidence that team a attacks to the right. That of several stretches adds up."""
    marks = in_teams(marks.compress(marks["frame"] % SAMPLED == 0))
    weights = np.where(marks["role"] == GOALKEEPER, KEEPER_WEIGHT, 1)
    lean = leans(marks["period"], marks["team"], marks["position"][:, 0], weights, PERIODS)
    return -lean * np.bincount(marks["period"], weights, PERIODS)


def directions_of(evidence: Iterable[np.ndarray]) -> np.ndarray:
    """By period and team, 1 for attacking to the right and -1 to the left; 1 for those of no team.

    Where a period has no tracks, the teams are taken to have changed ends since the nearest that has.
    """
    lean = sum(evidence, np.zeros(PERIODS))
    known, periods = np.flatnonzero(lean[1:]) + 1, np.arange(PERIODS)
    nearest = known[np.abs(periods[:, None] - known).argmin(axis=1)] if len(known) else np.ones(PERIODS, int)
    directions = np.ones((PERIODS, NO_TEAM + 1), int)
    directions[:, 0] = np.where(lean[nearest] < 0, -1, 1) * (1 - 2 * ((periods - nearest) % 2))
    directions[:, 1] = -directions[:, 0]
    return directions


def side_names(directions: np.ndarray) -> np.ndarray:
    return np.where(directions > 0, "right", "left")
