"""The tracks that go on air: people and the ball, as well as they are known so far."""

import numpy as np

from ..numbers import UNREAD
from ..records import records
from ..store.tables import TRACK_ROW
from ..teams.model import NEITHER, TeamModel
from .pitch_tracker import PitchTracker

# A live track coasts this long before it is hidden.
SHOWN_UNSEEN = 1.0
OBSERVED_WITHIN = 0.15


class OnlineTracker:
    def __init__(self) -> None:
        self._people = PitchTracker()

    def step(self, sightings: np.ndarray) -> np.ndarray:
        """The track of each sighting in one frame of one camera, 0 for none. Frames come in time order."""
        return self._people.step(sightings)

    def take_aliases(self) -> list[tuple[int, int]]:
        return self._people.take_aliases()

    def rows(self, ticks: np.ndarray, rate: float, teams: TeamModel | None) -> np.ndarray:
        """`TRACK_ROW` records for ticks that follow the latest frame."""
        known_at, tracks = self._people.confirmed()
        sides = np.where(tracks["kit_count"] > 0, teams.classify(tracks["kit"]) if teams else NEITHER, NEITHER)
        unseen = ticks[:, None] / rate - tracks["seen"]
        tick, row = np.nonzero(unseen < SHOWN_UNSEEN)
        place, velocity = np.hsplit(tracks["state"][row], 2)
        return records(
            TRACK_ROW,
            frame=ticks[tick],
            position=place + velocity * (ticks[tick, None] / rate - known_at),
            speed=np.hypot(*velocity.T),
            observed=unseen[tick, row] < OBSERVED_WITHIN,
            id=tracks["id"][row],
            team=sides[row],
            number=UNREAD,
        )
