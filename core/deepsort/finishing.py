"""The tables of the paper's pipeline. It has no second pass: tracks are only carried over to ticks and frames."""

import math
from collections.abc import Iterator

import numpy as np

from ..match.spec import Match
from ..match.timeline import Span
from ..numbers import UNREAD
from ..observations import FRAME, WINDOW, Window
from ..records import groups, records
from ..store.tables import BOX_ROW, PLAYER, TRACK_ROW
from ..store.work import Work
from ..teams.model import TeamModel
from ..tracking.finishing import Stretch, within
from ..tracking.sightings import SIGHTING
from .teams import sides

STRETCH = 12  # In windows.
# In intervals between searches. DeepSORT, too, shows a track through one missed frame.
REACH, LONGEST_BRIDGE = 0.5, 2.5
SPEED_SECONDS = 1.0


class PlainFinisher:
    """Stands in for `Finisher`."""

    def __init__(self, match: Match, work: Work, span: Span, windows: range, teams: TeamModel | None) -> None:
        self._match, self._work, self._span, self._windows = match, work, span, windows
        worn: dict[int, int] = {}
        for window in windows:
            sightings = work.fused(window)
            tracks, first = np.unique(sightings["track"], return_index=True)
            for track, side in zip(tracks.tolist(), sides(sightings["kit"][first], teams).tolist(), strict=True):
                worn.setdefault(track, side)
        # Negative tracks are those of cameras with no place on the pitch. The others keep their online ids.
        order = sorted(worn, key=lambda track: (track < 0, abs(track)))
        self._labels = {track: {"id": n, "team": worn[track], "role": PLAYER} for n, track in enumerate(order, 1)}

    def stretches(self) -> Iterator[Stretch]:
        return map(self._stretch, self._windows[::STRETCH])

    def _stretch(self, first: int) -> Stretch:
        around = range(max(first - 1, self._windows.start), min(first + STRETCH + 1, self._windows.stop))
        sightings = np.concatenate([self._work.fused(window) for window in around], dtype=SIGHTING)
        tracks, boxes, end = [np.zeros(0, TRACK_ROW)], [np.zeros(0, BOX_ROW)], -math.inf
        for camera in range(len(self._match.cameras)):
            stored = {window: self._work.observed(camera, window) or Window.nothing() for window in around}
            frames = np.concatenate([window.frames for window in stored.values()], dtype=FRAME)
            end = max(end, frames["time"].max(initial=-math.inf) + _interval(frames))
            interval = _interval(frames[frames["searched"]])
            for run in _runs(sightings[sightings["camera"] == camera], LONGEST_BRIDGE * interval):
                labels = self._labels[run["track"][0]]
                boxes.append(records(BOX_ROW, _on_frames(run, frames, REACH * interval), camera=camera, **labels))
                if run["track"][0] > 0:
                    tracks.append(records(TRACK_ROW, _on_ticks(run, self._match.rate, interval), **labels))
        span = Span(max(first * WINDOW, self._span.start), min((first + STRETCH) * WINDOW, self._span.end, end))
        all_tracks, all_boxes = np.concatenate(tracks, dtype=TRACK_ROW), np.concatenate(boxes, dtype=BOX_ROW)
        return Stretch(
            within(span, all_tracks, all_tracks["frame"] / self._match.rate),
            within(span, all_boxes, all_boxes["time"]),
            span.end,
        )


def _runs(sightings: np.ndarray, longest_gap: float) -> Iterator[np.ndarray]:
    for _, rows in groups(sightings["track"]):
        yield from np.split(sightings[rows], np.flatnonzero(np.diff(sightings["time"][rows]) > longest_gap) + 1)


def _on_frames(run: np.ndarray, frames: np.ndarray, reach: float) -> np.ndarray:
    shown = frames[slice(*np.searchsorted(frames["time"], run["time"][[0, -1]] + (-reach, reach)))]
    score = np.interp(shown["time"], run["time"], run["score"])
    return records(BOX_ROW, shown, box=_at(shown["time"], run, "box"), score=score)


def _on_ticks(run: np.ndarray, rate: float, interval: float) -> np.ndarray:
    seen = run["time"]
    ticks = np.arange(math.ceil((seen[0] - REACH * interval) * rate), math.ceil((seen[-1] + REACH * interval) * rate))
    times = ticks / rate
    before, after = (np.clip(times + side * SPEED_SECONDS / 2, seen[0], seen[-1]) for side in (-1, 1))
    moved = np.linalg.norm(_at(after, run, "position") - _at(before, run, "position"), axis=1)
    near = np.searchsorted(seen, times + 0.9 * interval) > np.searchsorted(seen, times - 0.9 * interval)
    speed = moved / np.maximum(after - before, 1e-9)
    position = _at(times, run, "position")
    return records(TRACK_ROW, frame=ticks, position=position, speed=speed, observed=near, number=UNREAD)


def _at(times: np.ndarray, run: np.ndarray, name: str) -> np.ndarray:
    return np.column_stack([np.interp(times, run["time"], column) for column in run[name].T])


def _interval(frames: np.ndarray) -> float:
    return min(float(np.percentile(np.diff(frames["time"]), 75)), 1.0) if len(frames) > 1 else 0.04
