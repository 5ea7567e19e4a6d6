"""Numbering the cameras' tracks. The paper joins none, so whoever crosses into another zone gets another id."""

from dataclasses import dataclass

import numpy as np

from ..numbers import UNREAD
from ..records import records
from ..store.tables import OBSERVED_WITHIN, TRACK_ROW
from ..teams.model import TeamModel
from .teams import sides

SHOWN_UNSEEN = 0.25  # Seconds. Any longer and someone who changed zones shows twice.
VELOCITY_MEMORY = 0.4  # Seconds.


@dataclass
class _Track:
    id: int
    kit: np.ndarray  # At its first sighting, which settles its team.
    seen: float
    place: np.ndarray
    velocity: np.ndarray

    def move(self, time: float, place: np.ndarray) -> None:
        elapsed = time - self.seen
        self.velocity = (VELOCITY_MEMORY * self.velocity + place - self.place) / (VELOCITY_MEMORY + elapsed)
        self.seen, self.place = time, place


class Roster:
    """Stands in for `OnlineTracker`."""

    def __init__(self) -> None:
        self._tracks: dict[tuple[int, int], _Track] = {}
        self._shown: dict[int, _Track] = {}

    def step(self, sightings: np.ndarray) -> np.ndarray:
        """The track of each sighting in one frame of one camera. Frames come in time order."""
        tracks = [self._follow(sighting) for sighting in sightings]
        self._shown |= {track.id: track for track in tracks}
        return np.array([track.id for track in tracks])

    def take_aliases(self) -> list[tuple[int, int]]:
        return []

    def rows(self, ticks: np.ndarray, rate: float, teams: TeamModel | None) -> np.ndarray:
        """`TRACK_ROW` records for ticks that follow the latest frame."""
        self._shown = {each.id: each for each in self._shown.values() if ticks[0] / rate - each.seen < SHOWN_UNSEEN}
        if not (tracks := list(self._shown.values())):
            return np.zeros(0, TRACK_ROW)
        ids, seen, places, velocities = map(
            np.array, zip(*((t.id, t.seen, t.place, t.velocity) for t in tracks), strict=True)
        )
        unseen = ticks[:, None] / rate - seen
        tick, row = np.nonzero(unseen < SHOWN_UNSEEN)
        return records(
            TRACK_ROW,
            frame=ticks[tick],
            position=places[row] + velocities[row] * unseen[tick, row, None],
            speed=np.hypot(*velocities[row].T),
            observed=unseen[tick, row] < OBSERVED_WITHIN,
            id=ids[row],
            team=sides(np.array([t.kit for t in tracks]), teams)[row],
            number=UNREAD,
        )

    def _follow(self, sighting: np.void) -> _Track:
        key = int(sighting["camera"]), int(sighting["tracklet"])
        time, place = float(sighting["time"]), sighting["position"].astype(float)
        if key not in self._tracks:
            self._tracks[key] = _Track(len(self._tracks) + 1, sighting["kit"].copy(), time, place, np.zeros(2))
        self._tracks[key].move(time, place)
        return self._tracks[key]
