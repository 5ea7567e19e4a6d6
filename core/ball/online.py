"""The ball of a running match."""

import numpy as np

from ..match.spec import Pitch
from ..pitch.markings import RUN_OFF, distance_outside
from ..records import records
from ..store.tables import OBSERVED_WITHIN, THE_BALL, TRACK_ROW
from .chain import ARRIVAL, BallChain, gains_of

SHOWN_UNSEEN = 0.5
RESTING_AFTER = 0.35
FASTEST = 28.0
VELOCITY_MEMORY = 0.15  # Seconds.


class OnlineBall:
    """A high ball cannot be placed until it lands, so it is hidden while it seems too fast or too far away."""

    def __init__(self, pitch: Pitch) -> None:
        self._pitch, self._chain, self._velocity = pitch, BallChain(), np.zeros(2)

    def step(self, candidates: np.ndarray) -> None:
        """Give one frame of one camera."""
        before = self._chain.best
        self._chain.step(candidates, gains_of(candidates, candidates["rested"] > RESTING_AFTER, self._pitch))
        seconds = self._chain.best["time"] - before["time"]
        if seconds > SHOWN_UNSEEN:
            self._velocity = np.zeros(2)
        elif seconds > 0:
            surprise = self._chain.best["position"] - before["position"] - seconds * self._velocity
            self._velocity = self._velocity + surprise / (seconds + VELOCITY_MEMORY)

    def rows(self, ticks: np.ndarray, rate: float) -> np.ndarray:
        ball, speed = self._chain.best, np.hypot(*self._velocity)
        unseen = ticks / rate - ball["time"]
        # For its first moments, nothing tells a spare ball or a painted spot from the ball.
        never_moved = ball["time"] - ball["rested"] - ball["since"] < ARRIVAL
        if unseen[0] >= SHOWN_UNSEEN or speed > FASTEST or never_moved:
            return np.zeros(0, TRACK_ROW)
        position, observed = ball["position"] + self._velocity * unseen[:, None], unseen < OBSERVED_WITHIN
        rows = records(TRACK_ROW, frame=ticks, position=position, speed=speed, observed=observed, **THE_BALL)
        return rows[(unseen < SHOWN_UNSEEN) & (distance_outside(self._pitch, position) < RUN_OFF / 2)]
