"""Numbering the cameras' tracks. The paper joins none, so whoever crosses into another zone gets another id."""

from dataclasses import dataclass

import numpy as np

from ..match.spec import Match
from ..numbers import UNREAD
from ..records import joined, records
from ..store.tables import OBSERVED_WITHIN, TRACK_ROW
from ..teams.model import TeamModel
from ..tracking.sightings import by_frame, frames_before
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

    def __init__(self, match: Match) -> None:
        self._rate = match.rate
        self._tracks: dict[tuple[int, int], _Track] = {}
        self._shown: dict[int, _Track] = {}

    def follow(self, sightings: np.ndarray, ticks: np.ndarray, teams: TeamModel | None) -> tuple[np.ndarray, ...]:
        due, tracks = frames_before(sightings, ticks, self._rate), []
        rows = [self._rows(ticks[due == 0], teams)]
        for count, frame in enumerate(by_frame(sightings), 1):
            seen = [self._follow(sighting) for sighting in sightings[frame]]
            self._shown |= {track.id: track for track in seen}
            tracks += [track.id for track in seen]
            rows.append(self._rows(ticks[due == count], teams))
        return np.array(tracks, int), joined(rows, TRACK_ROW)

    def take_aliases(self) -> list[tuple[int, int]]:
        return []

    def _rows(self, ticks: np.ndarray, teams: TeamModel | None) -> np.ndarray:
        """For ticks that follow the latest frame."""
        times = ticks / self._rate
        if len(ticks):
            self._shown = {each.id: each for each in self._shown.values() if times[0] - each.seen < SHOWN_UNSEEN}
        if not (len(ticks) and (tracks := list(self._shown.values()))):
            return np.zeros(0, TRACK_ROW)
        ids, seen, places, velocities = map(
            np.array, zip(*((t.id, t.seen, t.place, t.velocity) for t in tracks), strict=True)
        )
        unseen = times[:, None] - seen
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
