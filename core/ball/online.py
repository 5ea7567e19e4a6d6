"""The ball of a running match."""

import numpy as np

from ..match.spec import Pitch
from ..pitch.markings import RUN_OFF, distance_outside
from ..records import records
from ..store.tables import OBSERVED_WITHIN, THE_BALL, TRACK_ROW
from ..tracking.sightings import frames_before
from .chain import ARRIVAL, BallChain, Candidate, candidate_frames

SHOWN_UNSEEN = 0.5
RESTING_AFTER = 0.35
FASTEST = 28.0
VELOCITY_MEMORY = 0.15  # Seconds.
BELIEF = np.dtype([("seen", "f8"), ("position", "c16"), ("velocity", "c16"), ("has_moved", "?")])


class OnlineBall:
    """A high ball cannot be placed until it lands, so it is hidden while it seems too fast or too far away."""

    def __init__(self, pitch: Pitch) -> None:
        self._pitch, self._chain, self._velocity = pitch, BallChain(), 0j

    def follow(self, sightings: np.ndarray, ticks: np.ndarray, rate: float) -> np.ndarray:
        """`TRACK_ROW` records for the ticks, each from the frames up to it."""
        beliefs = [self._belief()]
        for frame in candidate_frames(sightings, sightings["rested"] > RESTING_AFTER, self._pitch):
            self._step(frame)
            beliefs.append(self._belief())
        ball = np.array(beliefs, BELIEF)[frames_before(sightings, ticks, rate)]
        unseen, speed = ticks / rate - ball["seen"], np.abs(ball["velocity"])
        position = (ball["position"] + ball["velocity"] * unseen).view(float).reshape(-1, 2)
        observed = unseen < OBSERVED_WITHIN
        rows = records(TRACK_ROW, frame=ticks, position=position, speed=speed, observed=observed, **THE_BALL)
        near = distance_outside(self._pitch, position) < RUN_OFF / 2
        return rows.compress(ball["has_moved"] & (unseen < SHOWN_UNSEEN) & (speed <= FASTEST) & near)

    def _step(self, frame: list[Candidate]) -> None:
        before = self._chain.best.seen
        self._chain.step(frame)
        now = self._chain.best.seen
        seconds = now.time - before.time
        if seconds > SHOWN_UNSEEN:
            self._velocity = 0j
        elif seconds > 0:
            self._velocity += (now.position - before.position - seconds * self._velocity) / (seconds + VELOCITY_MEMORY)

    def _belief(self) -> tuple[float, complex, complex, bool]:
        seen, since = self._chain.best.seen, self._chain.best.since
        # For its first moments, nothing tells a spare ball or a painted spot from the ball.
        return seen.time, seen.position, self._velocity, seen.time - seen.rested - since >= ARRIVAL
