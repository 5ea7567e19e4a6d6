"""The pass that follows a recording: find the people and the ball, then write their rows a stretch at a time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..ball.track import BallTrack
from ..identity.people import IDENTITY, identify
from ..match.spec import Match
from ..match.timeline import Span
from ..observations import FRAME, WINDOW, Window
from ..records import extended, groups, records
from ..store.tables import BOX_ROW, THE_BALL, TRACK_ROW
from ..store.work import Work
from ..teams.model import TeamModel
from .paths import boxes_on_frames, path, spreads_of
from .sightings import BALL_TRACK, SIGHTING

STRETCH, MARGIN = 12, 2  # In windows. The margin makes the joins between stretches invisible.
NAMED = extended(SIGHTING, ("id", "i8"), ("team", "i1"), ("role", "i1"))


@dataclass(frozen=True)
class Stretch:
    tracks: np.ndarray
    boxes: np.ndarray
    end: float


class Finisher:
    def __init__(self, match: Match, work: Work, span: Span, windows: range, teams: TeamModel | None) -> None:
        self._match, self._work, self._span, self._windows = match, work, span, windows
        self._aliases: dict[int, int] = {}
        # Latest first, so that a chain of aliases leads straight to its end.
        for window in reversed(windows):
            for alias, track in reversed(work.aliases(window)):
                self._aliases[alias] = self._aliases.get(track, track)
        self._people = identify(lambda: map(self._fused, windows), match, teams)
        self._ball = BallTrack(map(work.fused, windows), match.pitch)
        self._named = lru_cache(STRETCH + 2 * MARGIN)(self._read_named)

    def stretches(self) -> Iterator[Stretch]:
        for first in self._windows[::STRETCH]:
            yield self._stretch(first)

    def _stretch(self, first: int) -> Stretch:
        around = range(max(first - MARGIN, self._windows.start), min(first + STRETCH + MARGIN, self._windows.stop))
        sightings = np.concatenate([self._named(window) for window in around], dtype=NAMED)
        frames = [self._frames(camera, around) for camera in range(len(self._match.cameras))]
        reaches = np.array([_reach(each) for each in frames])
        end = min((first + STRETCH) * WINDOW, self._span.end, max(map(_filmed_until, frames)))
        span, nearby = (
            Span(max(first * WINDOW, self._span.start), end),
            Span(around.start * WINDOW, around.stop * WINDOW),
        )
        ball = records(TRACK_ROW, self._ball.path(nearby, self._match.rate, reaches.max()), **THE_BALL)
        tracks = np.concatenate([ball, self._tracks(sightings, reaches)], dtype=TRACK_ROW)
        seen = np.concatenate([records(NAMED, self._ball.sightings(nearby), **THE_BALL), sightings], dtype=NAMED)
        boxes = self._boxes(seen, frames, reaches)
        return Stretch(
            within(span, tracks, tracks["frame"] / self._match.rate), within(span, boxes, boxes["time"]), end
        )

    def _frames(self, camera: int, windows: range) -> np.ndarray:
        stored = (self._work.observed(camera, window) or Window.nothing() for window in windows)
        return np.concatenate([window.frames for window in stored], dtype=FRAME)

    def _fused(self, window: int) -> np.ndarray:
        sightings = self._work.fused(window)
        sightings = sightings[sightings["track"] != BALL_TRACK]
        tracks, rows = np.unique(sightings["track"], return_inverse=True)
        sightings["track"] = np.array([self._aliases.get(track, track) for track in tracks.tolist()], int)[rows]
        return sightings

    def _read_named(self, window: int) -> np.ndarray:
        sightings = self._fused(window)
        identities = self._people.of(sightings)
        named = records(NAMED, sightings, **{name: identities[name] for name in IDENTITY.names or ()})
        return named[named["id"] > 0]

    def _tracks(self, sightings: np.ndarray, reaches: np.ndarray) -> np.ndarray:
        placed = sightings[sightings["track"] > 0]
        rows = [np.zeros(0, TRACK_ROW)]
        for _, own in groups(placed["id"]):
            points = path(placed[own], spreads_of(placed[own]), self._match.rate, reaches[placed["camera"][own]].max())
            rows.append(records(TRACK_ROW, points, number=placed["number"][own[0]], **_labels(placed[own[0]])))
        return np.concatenate(rows, dtype=TRACK_ROW)

    def _boxes(self, sightings: np.ndarray, frames: list[np.ndarray], reaches: np.ndarray) -> np.ndarray:
        rows = [np.zeros(0, BOX_ROW)]
        for _, own in groups(sightings["id"] * len(frames) + sightings["camera"]):
            camera = sightings["camera"][own[0]]
            boxes = boxes_on_frames(sightings[own], frames[camera], reaches[camera])
            rows.append(records(BOX_ROW, boxes, camera=camera, **_labels(sightings[own[0]])))
        return np.concatenate(rows, dtype=BOX_ROW)


def within(span: Span, rows: np.ndarray, times: np.ndarray) -> np.ndarray:
    """The rows whose times lie in the span, in order of time."""
    order = np.argsort(times, kind="stable")
    return rows[order[span.holds(times[order])]]


def _labels(sighting: np.void) -> dict[str, int]:
    return {name: sighting[name] for name in ("id", "team", "role")}


def _reach(frames: np.ndarray) -> float:
    """A detection speaks for its surroundings, up to just short of the next search."""
    intervals = np.diff(frames["time"][frames["searched"]])
    return 0.9 * min(float(np.percentile(intervals, 75)), 1.0) if len(intervals) else 0.02


def _filmed_until(frames: np.ndarray) -> float:
    times = frames["time"][-2:]
    return float(times[-1] + np.clip(times[-1] - times[0], 1e-3, 0.5)) if len(times) else -math.inf
