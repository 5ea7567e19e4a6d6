"""The online pass: batches from all cameras in, fused sightings and live tracks out, a window at a time."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..match.spec import Match
from ..observations import WINDOW
from ..store.tables import TRACK_ROW
from ..teams.model import TeamModel
from .online import OnlineTracker
from .sightings import Batch
from .watermark import Merger


class FusedWindow(NamedTuple):
    number: int
    sightings: np.ndarray  # Those that belong to a track.
    aliases: list[tuple[int, int]]
    online: np.ndarray  # As `TRACK_ROW`.


class Fusion:
    def __init__(self, match: Match, first_window: int) -> None:
        self._rate, self._cameras = match.rate, len(match.cameras)
        self._merger = Merger(self._cameras)
        self._tracker = OnlineTracker()
        self._window = first_window
        self._last_window = first_window - 1
        self._tick = math.ceil(first_window * WINDOW * match.rate)

    @property
    def watermark(self) -> float:
        return self._merger.watermark

    def add(self, batch: Batch) -> None:
        self._merger.add(batch)
        if len(batch.sightings):
            self._last_window = max(self._last_window, int(batch.sightings["time"].max() // WINDOW) + 1)

    def finished_windows(self, teams: TeamModel | None) -> Iterator[FusedWindow]:
        """Each window that the watermark has passed since the last call."""
        while (end := (self._window + 1) * WINDOW) <= self.watermark and self._window <= self._last_window:
            sightings = self._merger.release(before=end)
            online = self._track(sightings, end, teams)
            yield FusedWindow(self._window, sightings[sightings["track"] != 0], self._tracker.take_aliases(), online)
            self._window += 1

    def _track(self, sightings: np.ndarray, end: float, teams: TeamModel | None) -> np.ndarray:
        unplaced = np.isnan(sightings["position"][:, 0])
        # With no place on the pitch, a view's tracklet is the track. Negative ids keep the two kinds apart.
        alone = sightings[unplaced]
        sightings["track"][unplaced] = -(alone["tracklet"].astype(int) * self._cameras + alone["camera"]) * (
            alone["tracklet"] > 0
        )
        placed = np.flatnonzero(~unplaced)
        new_frame = (np.diff(sightings["time"][placed]) != 0) | (np.diff(sightings["camera"][placed]) != 0)
        online = [np.zeros(0, TRACK_ROW)]
        for rows in np.split(placed, np.flatnonzero(new_frame) + 1) if len(placed) else []:
            online += self._ticks_before(sightings["time"][rows[0]], teams)
            sightings["track"][rows] = self._tracker.step(sightings[rows])
        return np.concatenate(online + self._ticks_before(end, teams), dtype=TRACK_ROW)

    def _ticks_before(self, time: float, teams: TeamModel | None) -> list[np.ndarray]:
        ticks = np.arange(self._tick, math.ceil(time * self._rate - 1e-6))
        if not len(ticks):
            return []
        self._tick += len(ticks)
        return [self._tracker.rows(ticks, self._rate, teams)]
