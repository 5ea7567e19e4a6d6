"""Noticing that two tracks are one person, whom two cameras place too far apart to have matched at first."""

import numpy as np

from . import kalman
from .matching import kit_difference

# Seconds side by side with no camera seeing both. Lowering it joins players who hide each other.
PROOF = 0.6
NEAR = 3.0  # In standard deviations of where the cameras put them.
SEEN_WITHIN = 0.3
CHECK_EVERY = 0.1
# A track that was seen with the other, or far from it, more often than this was somebody else until now.
STRAY_MEETINGS = 5


class TwinWatch:
    """Keeps, for each pair of tracks, when they were last plainly two people. Rows follow the tracker's."""

    def __init__(self) -> None:
        self._apart_at = np.zeros((0, 0))
        self._meetings = np.zeros((0, 0))
        self._checked = -np.inf

    def keep(self, kept: np.ndarray) -> None:
        self._apart_at, self._meetings = (each[kept][:, kept] for each in (self._apart_at, self._meetings))

    def add(self, count: int, time: float) -> None:
        known = len(self._apart_at)
        apart_at, meetings = np.full((known + count,) * 2, time), np.zeros((known + count,) * 2)
        apart_at[:known, :known], meetings[:known, :known] = self._apart_at, self._meetings
        self._apart_at, self._meetings = apart_at, meetings

    def saw_together(self, rows: np.ndarray, time: float) -> None:
        seen = np.zeros(len(self._apart_at), bool)
        seen[rows] = True
        together = seen[:, None] & seen
        self._apart_at[together] = time
        self._meetings += together

    def find(self, tracks: np.ndarray, time: float) -> tuple[int, int, bool] | None:
        """The rows of an older and a younger twin, and whether the younger was never anyone else."""
        places, spreads = tracks["state"][:, :2], tracks["vagueness"]
        apart, spreads = np.subtract(places[:, None], places, order="F"), np.add(spreads[:, None], spreads, order="F")
        distances, _ = kalman.misfit(apart, spreads)
        distances += kit_difference(tracks, tracks)
        unseen = time - tracks["seen"] > SEEN_WITHIN
        self._apart_at[(distances > NEAR**2) | unseen | unseen[:, None]] = time
        self._meetings += distances > (2 * NEAR) ** 2
        older, younger = np.nonzero(np.triu(time - self._apart_at > PROOF, 1))
        if not len(older):
            return None
        best = np.argmin(distances[older, younger])
        return older[best], younger[best], self._meetings[older[best], younger[best]] <= STRAY_MEETINGS

    def is_due(self, time: float) -> bool:
        due = time - self._checked >= CHECK_EVERY - 1e-3
        self._checked = time if due else self._checked
        return due
