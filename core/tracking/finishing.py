"""The pass that follows a recording: name the people, then write their smoothed rows a stretch at a time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..match.spec import Match
from ..match.timeline import Span
from ..numbers import UNREAD
from ..observations import FRAME, WINDOW, Window
from ..records import extended, groups, records
from ..store.tables import BOX_ROW, TRACK_ROW
from ..store.work import Work
from ..teams.model import TeamModel
from .fragments import FragmentCollector
from .identities import identify
from .paths import boxes_on_frames, path
from .sightings import SIGHTING

STRETCH, MARGIN = 12, 2  # In windows. The margin makes the joins between stretches invisible.
NAMED = extended(SIGHTING, ("id", "i8"), ("team", "i1"), ("role", "i1"))


@dataclass(frozen=True)
class Stretch:
    tracks: np.ndarray
    boxes: np.ndarray
    gaps: list[list[tuple[float, float]]]  # For each camera, those that start in this stretch.
    end: float


class Finisher:
    def __init__(self, match: Match, work: Work, span: Span, windows: range, teams: TeamModel | None) -> None:
        self._match, self._work, self._span, self._windows = match, work, span, windows
        self._aliases: dict[int, int] = {}
        # Latest first, so that a chain of aliases leads straight to its end.
        for window in reversed(windows):
            for alias, track in reversed(work.aliases(window)):
                self._aliases[alias] = self._aliases.get(track, track)
        collector = FragmentCollector(match, teams)
        for window in windows:
            collector.add(self._fused(window))
        self.identities = identify(list(collector.fragments.values()), match.pitch)
        self._named = lru_cache(STRETCH + 2 * MARGIN)(self._read_named)

    def stretches(self) -> Iterator[Stretch]:
        for first in self._windows[::STRETCH]:
            yield self._stretch(first)

    def _stretch(self, first: int) -> Stretch:
        around = range(max(first - MARGIN, self._windows.start), min(first + STRETCH + MARGIN, self._windows.stop))
        sightings = np.concatenate([self._named(window) for window in around], dtype=NAMED)
        stored = [
            {window: self._work.observed(camera, window) or Window.nothing() for window in around}
            for camera in range(len(self._match.cameras))
        ]
        frames = [np.concatenate([window.frames for window in each.values()], dtype=FRAME) for each in stored]
        gaps = [
            [gap for n, window in each.items() if first <= n < first + STRETCH for gap in window.gaps]
            for each in stored
        ]
        reaches = np.array([_reach(each) for each in frames])
        end = min((first + STRETCH) * WINDOW, self._span.end, max(map(_filmed_until, frames)))
        span = Span(max(first * WINDOW, self._span.start), end)
        tracks, boxes = self._tracks(sightings, reaches), self._boxes(sightings, frames, reaches)
        tracks, boxes = (tracks[span.holds(tracks["frame"] / self._match.rate)], boxes[span.holds(boxes["time"])])
        tracks, boxes = (
            tracks[np.argsort(tracks["frame"], kind="stable")],
            boxes[np.argsort(boxes["time"], kind="stable")],
        )
        return Stretch(tracks, boxes, gaps, end)

    def _fused(self, window: int) -> np.ndarray:
        sightings = self._work.fused(window)
        tracks, rows = np.unique(sightings["track"], return_inverse=True)
        sightings["track"] = np.array([self._aliases.get(track, track) for track in tracks.tolist()], int)[rows]
        return sightings

    def _read_named(self, window: int) -> np.ndarray:
        sightings = self._fused(window)
        sightings = sightings[np.isin(sightings["track"], self.identities["track"])]
        identities = self.identities[np.searchsorted(self.identities["track"], sightings["track"])]
        return records(NAMED, sightings, id=identities["id"], team=identities["team"], role=identities["role"])

    def _tracks(self, sightings: np.ndarray, reaches: np.ndarray) -> np.ndarray:
        placed = sightings[sightings["track"] > 0]
        rows = [np.zeros(0, TRACK_ROW)]
        for _, own in groups(placed["id"]):
            points = path(placed[own], self._match.rate, reaches[placed["camera"][own]].max())
            rows.append(records(TRACK_ROW, points, number=UNREAD, **_labels(placed[own[0]])))
        return np.concatenate(rows, dtype=TRACK_ROW)

    def _boxes(self, sightings: np.ndarray, frames: list[np.ndarray], reaches: np.ndarray) -> np.ndarray:
        rows = [np.zeros(0, BOX_ROW)]
        for _, own in groups(sightings["id"] * len(frames) + sightings["camera"]):
            camera = sightings["camera"][own[0]]
            boxes = boxes_on_frames(sightings[own], frames[camera], reaches[camera])
            rows.append(records(BOX_ROW, boxes, camera=camera, **_labels(sightings[own[0]])))
        return np.concatenate(rows, dtype=BOX_ROW)


def _labels(sighting: np.void) -> dict[str, int]:
    return {name: sighting[name] for name in ("id", "team", "role")}


def _reach(frames: np.ndarray) -> float:
    """A detection speaks for its surroundings, up to just short of the next search."""
    intervals = np.diff(frames["time"][frames["searched"]])
    return 0.9 * min(float(np.percentile(intervals, 75)), 1.0) if len(intervals) else 0.02


def _filmed_until(frames: np.ndarray) -> float:
    times = frames["time"][-2:]
    return float(times[-1] + np.clip(times[-1] - times[0], 1e-3, 0.5)) if len(times) else -math.inf
