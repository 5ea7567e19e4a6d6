"""The ball's path at any time, and who touched it. There is no height, so a touch shows only as a change of course."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..records import runs
from ..store.marks import places_of

STEADYING = 0.12  # Seconds over which places are averaged.
TURN_SECONDS = 0.28  # Velocities before and after a tick are taken over this long.
LEAST_TURN, TURN_SHARE = 2.0, 0.15  # A touch changes the velocity by this many m/s, and that share of the speed.
NOISE_TURNS = 2.2  # And by this many times the usual change of a ball that nobody is near.
REACH = 1.6  # Metres between the ball and a player who touches it,
FURTHEST = 2.6  # or this many, if the change is twice as great.
HOLD_METRES, HOLD_SECONDS = 1.5, 0.6  # A ball that stays this near for that long is held.
FASTEST = 45.0  # Metres a second. A faster step is a jump to something else.


class BallPath:
    """From the contacts of one period."""

    def __init__(self, contacts: np.ndarray, rate: float) -> None:
        self.contacts, self.rate, self.times = contacts, rate, contacts["frame"] / rate
        seen = places_of(contacts)
        self._sums = np.concatenate([[0], np.cumsum(seen)])
        # Whether each row follows the last one without a gap or a jump.
        self.follows = np.append(False, (np.diff(contacts["frame"]) == 1) & (abs(np.diff(seen)) * rate < FASTEST))
        self._room = self._room_around()
        half, rows = np.minimum(self._room, int(STEADYING * rate / 2)), np.arange(len(seen))
        self.places = (self._sums[rows + half + 1] - self._sums[rows - half]) / (2 * half + 1)

    def at(self, times: np.ndarray | float) -> np.ndarray:
        """Straight through gaps."""
        return np.interp(times, self.times, self.places)

    def velocity(self, start: np.ndarray, seconds: float) -> np.ndarray:
        return (self.at(start + seconds) - self.at(start)) / seconds

    def touches(self) -> np.ndarray:
        """The rows at which the nearest player plays or holds the ball."""
        return np.union1d(self._kicks(), self._holds())

    def _room_around(self) -> np.ndarray:
        """How many unbroken rows lie on both sides of each."""
        rows, ends = np.arange(len(self.follows)), np.append(~self.follows[1:], True)
        first = np.maximum.accumulate(rows * ~self.follows)
        last = np.minimum.accumulate(np.where(ends, rows, len(rows))[::-1])[::-1]
        return np.minimum(rows - first, last - rows)

    def _kicks(self) -> np.ndarray:
        before, after = self.velocity(self.times - TURN_SECONDS, TURN_SECONDS), self.velocity(self.times, TURN_SECONDS)
        change, free = abs(after - before), (self.contacts["distance"] > FURTHEST) & self.contacts["observed"]
        noise = np.median(change[free]) if free.any() else 0
        turn = change / (max(LEAST_TURN, NOISE_TURNS * noise) + TURN_SHARE * abs(before))
        reach = np.interp(turn, (1, 2), (REACH, FURTHEST))
        turn *= self.contacts["distance"] <= reach
        half = max(round(TURN_SECONDS * self.rate * 0.75), 1)
        return np.flatnonzero((turn >= 1) & (turn == sliding_window_view(np.pad(turn, half), 2 * half + 1).max(axis=1)))

    def _holds(self) -> np.ndarray:
        same = self.follows & (np.diff(self.contacts["id"], prepend=-1) == 0)
        spells = runs(same & (self.contacts["distance"] <= HOLD_METRES))
        spells = spells[np.diff(spells).ravel() >= HOLD_SECONDS * self.rate]
        # Short of its ends, where the ball is already on its way.
        inset = round(HOLD_SECONDS * self.rate / 3)
        return np.concatenate([spells[:, 0] + inset, spells[:, 1] - 1 - inset])
