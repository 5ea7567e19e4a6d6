"""The online pass: sightings from all cameras in, fused sightings and live tracks out."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..deepsort.roster import Roster
from ..match.spec import MOST_CAMERAS, Match
from ..observations import WINDOW
from ..store.tables import TRACK_ROW
from ..teams.model import TeamModel
from .online import OnlineTracker
from .sightings import Batch, by_frame
from .watermark import Merger


class Fused(NamedTuple):
    sightings: np.ndarray  # Those that belong to a track.
    aliases: list[tuple[int, int]]
    online: np.ndarray  # As `TRACK_ROW`.


class Fuser:
    """Takes match time in steps of any length, and gives the same tracks whatever they are."""

    def __init__(self, match: Match, start: float, by_zones: bool = False) -> None:
        """`by_zones` is the paper's fusion, for sightings from its views."""
        self._rate, self._tick = match.rate, math.ceil(start * match.rate)
        self._tracker = Roster() if by_zones else OnlineTracker(match.pitch)

    def fuse(self, sightings: np.ndarray, end: float, teams: TeamModel | None) -> Fused:
        """Give all sightings up to `end`, by time and then camera."""
        unplaced = np.isnan(sightings["position"][:, 0])
        # With no place on the pitch, a view's tracklet is the track. Negative ids keep the two kinds apart.
        alone = sightings[unplaced]
        sightings["track"][unplaced] = -(alone["tracklet"].astype(int) * MOST_CAMERAS + alone["camera"]) * (
            alone["tracklet"] > 0
        )
        online = [np.zeros(0, TRACK_ROW)]
        for rows in by_frame(sightings, np.flatnonzero(~unplaced)):
            online += self._ticks_before(sightings["time"][rows[0]], teams)
            sightings["track"][rows] = self._tracker.step(sightings[rows])
        ticks = np.concatenate(online + self._ticks_before(end, teams), dtype=TRACK_ROW)
        return Fused(sightings[sightings["track"] != 0], self._tracker.take_aliases(), ticks)

    def _ticks_before(self, time: float, teams: TeamModel | None) -> list[np.ndarray]:
        ticks = np.arange(self._tick, math.ceil(time * self._rate - 1e-6))
        if not len(ticks):
            return []
        self._tick += len(ticks)
        return [self._tracker.rows(ticks, self._rate, teams)]


class Fusion:
    """For recorded cameras: a window at a time, once every camera has sent it."""

    def __init__(self, match: Match, first_window: int, by_zones: bool = False) -> None:
        self._merger, self._fuser = Merger(len(match.cameras)), Fuser(match, first_window * WINDOW, by_zones)
        self._window = first_window
        self._last_window = first_window - 1

    @property
    def watermark(self) -> float:
        return self._merger.watermark

    def add(self, batch: Batch) -> None:
        self._merger.add(batch)
        if len(batch.sightings):
            self._last_window = max(self._last_window, int(batch.sightings["time"].max() // WINDOW) + 1)

    def finished_windows(self, teams: TeamModel | None) -> Iterator[tuple[int, Fused]]:
        """Each window that the watermark has passed since the last call, after its number."""
        while (end := (self._window + 1) * WINDOW) <= self.watermark and self._window <= self._last_window:
            yield self._window, self._fuser.fuse(self._merger.release(before=end), end, teams)
            self._window += 1
