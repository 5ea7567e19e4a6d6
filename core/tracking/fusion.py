"""The online pass: sightings from all cameras in, fused sightings and live tracks out."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..match.spec import MOST_CAMERAS, Match
from ..observations import WINDOW
from ..pipelines import OURS, Pipeline
from ..teams.model import TeamModel
from .sightings import Batch
from .watermark import Merger


class Fused(NamedTuple):
    sightings: np.ndarray  # Those that belong to a track.
    aliases: list[tuple[int, int]]
    online: np.ndarray  # As `TRACK_ROW`.


class Fuser:
    """Takes match time in steps of any length, and gives the same tracks whatever they are."""

    def __init__(self, match: Match, start: float, pipeline: Pipeline = OURS) -> None:
        self._rate, self._tick = match.rate, math.ceil(start * match.rate)
        self._tracker = pipeline.tracker(match)

    def fuse(self, sightings: np.ndarray, end: float, teams: TeamModel | None) -> Fused:
        """Give all sightings up to `end`, by time and then camera."""
        placed, tracklets = ~np.isnan(sightings["position"][:, 0]), sightings["tracklet"].astype(int)
        # With no place on the pitch, a view's tracklet is the track. Negative ids keep the two kinds apart.
        sightings["track"] = -(tracklets * MOST_CAMERAS + sightings["camera"]) * (tracklets > 0)
        ticks = np.arange(self._tick, math.ceil(end * self._rate - 1e-6))
        self._tick += len(ticks)
        sightings["track"][placed], online = self._tracker.follow(sightings.compress(placed), ticks, teams)
        return Fused(sightings.compress(sightings["track"] != 0), self._tracker.take_aliases(), online)


class Fusion:
    """For recorded cameras: a window at a time, once every camera has sent it."""

    def __init__(self, match: Match, first_window: int, pipeline: Pipeline = OURS) -> None:
        self._merger, self._fuser = Merger(len(match.cameras)), Fuser(match, first_window * WINDOW, pipeline)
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
