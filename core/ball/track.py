"""The ball of a finished recording."""

import numpy as np

from ..match.spec import Pitch
from ..match.timeline import Span
from ..records import joined
from ..tracking.paths import POINT, Mover, path
from .choosing import choose
from .flights import ground

BALL = Mover(agility=14.0, top_speed=38.0)
STRAY, JUMP = 0.2, 3.0  # Metres.
LEAST_REACH = 0.09  # Only ten sightings a second are kept.


class BallTrack:
    def __init__(self, candidates: np.ndarray, pitch: Pitch) -> None:
        self._chosen = choose(candidates, pitch)
        self._grounded = ground(self._chosen, pitch)

    def sightings(self, span: Span) -> np.ndarray:
        return self._chosen[span.holds(self._chosen["time"])]

    def path(self, span: Span, rate: float, reach: float) -> np.ndarray:
        """`POINT` rows. Where no ball could have got from one sighting to the next, a tick at least is left empty."""
        seen = self._grounded[span.holds(self._grounded["time"])]
        steps = np.linalg.norm(np.diff(seen["position"], axis=0), axis=1)
        rows, last = [], -np.inf
        for run in np.split(seen, np.flatnonzero(steps > BALL.top_speed * np.diff(seen["time"]) + JUMP) + 1):
            points = path(run, np.tile(STRAY**2 * np.eye(2), (len(run), 1, 1)), rate, max(reach, LEAST_REACH), BALL)
            rows.append(points[points["frame"] > last + 1])
            last = max(last, points["frame"].max(initial=-2))
        return joined(rows, POINT)
