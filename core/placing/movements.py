"""What to tell the user about a camera that moved."""

import numpy as np

from ..records import groups

NOTABLE = 0.0015  # In diagonals of the picture.
SETTLING = 2.0  # Seconds for which a new aim must last.
SHAKEN_AFTER = 20  # Changes of aim that did not.
MOST_NOTES = 8


class Movements:
    def __init__(self, size: tuple[int, int]) -> None:
        self._notable = NOTABLE * float(np.hypot(*size))
        self._rested = self._latest = np.zeros(2)  # Sways; NaN while the camera is lost.
        self._since, self._jolts = 0.0, 0
        self.notes: list[str] = []

    def add(self, observations: np.ndarray) -> None:
        """Give observations in time order, call after call."""
        if observations["sway"].any() or self._latest.any() or self._rested.any():
            frames = groups(observations["time"])
            notes = [self._note(time, np.median(observations["sway"][rows], axis=0)) for time, rows in frames]
            self.notes = [*self.notes, *filter(None, notes)][:MOST_NOTES]

    def _note(self, time: float, sway: np.ndarray) -> str | None:
        if self._differ(sway, self._latest):
            self._jolts += time - self._since < SETTLING
            is_new = self._jolts == SHAKEN_AFTER and time - self._since < SETTLING
            self._latest, self._since = sway, time
            return f"was shaking at {time:.0f} s, and was followed" if is_new else None
        if time - self._since < SETTLING or not self._differ(sway, self._rested):
            return None
        before, self._rested = self._rested, sway
        if np.isnan(sway).any():
            return f"lost sight of its lines at {self._since:.0f} s, and gave no metres until it found them again"
        if np.isnan(before).any():
            return f"found its lines again at {self._since:.0f} s"
        return f"moved by {np.linalg.norm(sway - before):.0f} pixels at {self._since:.0f} s, and was followed"

    def _differ(self, one: np.ndarray, other: np.ndarray) -> bool:
        # A turn moves each part of the picture by a different amount, and people go from part to part.
        slack = self._notable + 0.25 * np.linalg.norm(other)
        return bool(np.isnan(one).any() != np.isnan(other).any() or np.linalg.norm(one - other) > slack)
