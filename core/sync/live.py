"""Live feeds arrive after unequal delays. The people whom two cameras share show by how much."""

from collections.abc import Collection

import numpy as np

from ..boxes import PERSON
from .looks import RATE, thinned
from .motion import Lag, exact_lag, moving, rough_lag
from .people import follow

# Seconds: of play that one comparison takes in, between comparisons, and the longest delay that is sought.
EXCERPT, EVERY, LONGEST_DELAY = 10.0, 5.0, 15.0
# A smaller correction is not worth disturbing a clock for.
LEAST_CORRECTION = 0.02
CELL = 3.0  # Metres.


class Delays:
    """Brings each feed in turn into step with one that already is. One call compares at most one pair."""

    def __init__(self, adjustable: Collection[int]) -> None:
        """`adjustable` are the cameras whose clocks may be moved. The rest keep the time."""
        self._adjustable = set(adjustable)
        self._recent: dict[int, list[np.ndarray]] = {}
        self._ground: dict[int, set[int]] = {}  # The cells in which each camera has seen someone.
        self._corrected: dict[int, float] = {}  # When each was last moved.
        self._leaders: dict[int, int] = {}  # The camera with which each is in step.
        self._turns = 0
        self._due = -np.inf

    def add(self, camera: int, sightings: np.ndarray) -> None:
        people = sightings[(sightings["kind"] == PERSON) & np.isfinite(sightings["position"][:, 0])]
        if len(people) and self._adjustable:
            recent = self._recent.setdefault(camera, [])
            recent.append(people)
            while recent[0]["time"][-1] < people["time"][-1] - EXCERPT - 2 * LONGEST_DELAY:
                del recent[0]
            self._ground.setdefault(camera, set()).update(_cells(people).tolist())

    def corrections(self, now: float) -> dict[int, float]:
        """Seconds to add to each feed's clock from now on. Mostly there are none."""
        waiting = sorted(self._adjustable & set(self._recent))
        if now < self._due or not waiting or len(self._recent) < 2:
            return {}
        self._due, self._turns = now + EVERY / len(waiting), self._turns + 1
        camera = waiting[self._turns % len(waiting)]
        leader = self._leader(camera)
        if leader is None or not (lag := self._lag(camera, leader)):
            return {}
        self._leaders[camera] = leader
        if abs(lag.seconds) < max(LEAST_CORRECTION, 3 * lag.error):
            return {}
        # What is under way still bears the old clock.
        self._corrected[camera] = now + max(lag.seconds, 0) + 1
        return {camera: lag.seconds}

    def _leader(self, camera: int) -> int | None:
        keepers = set(self._recent) - self._adjustable or {min(self._recent)}
        in_step = (keepers | set(self._leaders)) - {camera} if camera not in keepers else set()
        best = max(in_step, key=lambda other: len(self._ground[camera] & self._ground[other]), default=None)
        return self._leaders.get(camera, best)

    def _lag(self, camera: int, leader: int) -> Lag | None:
        near, far = self._lately(camera), self._lately(leader)
        if not (len(near) and len(far)):
            return None
        # Whichever of the two is late, its latest seconds are in the other's past.
        for sign, own, other, view in ((1, near, far, leader), (-1, far, near, camera)):
            steps = follow(own[own["time"] > own["time"][-1] - EXCERPT])
            telling = moving(steps) & np.isin(_cells(steps), list(self._ground[view]))
            rough = rough_lag(steps, telling, thinned(other, 0.5), -LONGEST_DELAY, EXCERPT / 2)
            if rough is not None:
                around = other[np.abs(other["time"] - rough - steps["time"].mean()) < EXCERPT]
                if lag := exact_lag(steps, telling, follow(around), rough):
                    return lag._replace(seconds=sign * lag.seconds)
        return None

    def _lately(self, camera: int) -> np.ndarray:
        people = np.concatenate(self._recent[camera], dtype=self._recent[camera][0].dtype)
        return thinned(people[people["time"] > self._corrected.get(camera, -np.inf)], 1 / RATE)


def _cells(people: np.ndarray) -> np.ndarray:
    return (people["position"] // CELL).astype(int) @ (1000, 1)
