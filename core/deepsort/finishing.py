"""The tables of the paper's pipeline. It has no second pass: tracks are only carried over to ticks and frames."""

import math
from collections.abc import Iterator

import numpy as np

from ..match.spec import Match
from ..numbers import UNREAD
from ..records import groups, joined, records
from ..store.tables import BOX_ROW, PLAYER, TRACK_ROW
from ..store.work import Work
from ..teams.model import TeamModel
from ..tracking.sightings import SIGHTING
from ..tracking.stretches import search_interval
from .teams import sides

# In intervals between searches. DeepSORT, too, shows a track through one missed frame.
REACH, LONGEST_BRIDGE = 0.5, 2.5
SPEED_SECONDS = 1.0


class PlainFinisher:
    """Stands in for `Finisher`."""

    def __init__(self, match: Match, work: Work, windows: range, teams: TeamModel | None) -> None:
        self._rate, self._work = match.rate, work
        worn: dict[int, int] = {}
        for window in windows:
            sightings = work.fused(window)
            tracks, first = np.unique(sightings["track"], return_index=True)
            for track, side in zip(tracks.tolist(), sides(sightings["kit"][first], teams).tolist(), strict=True):
                worn.setdefault(track, side)
        # Negative tracks are those of cameras with no place on the pitch. The others keep their online ids.
        order = sorted(worn, key=lambda track: (track < 0, abs(track)))
        self._labels = {track: {"id": n, "team": worn[track], "role": PLAYER} for n, track in enumerate(order, 1)}

    def rows(self, windows: range, frames: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        sightings, tracks, boxes = joined(map(self._work.fused, windows), SIGHTING), [], []
        for camera, filmed in enumerate(frames):
            interval = search_interval(filmed) or 0.04
            for run in _runs(sightings.compress(sightings["camera"] == camera), LONGEST_BRIDGE * interval):
                labels = self._labels[run["track"][0]]
                boxes.append(records(BOX_ROW, _on_frames(run, filmed, REACH * interval), camera=camera, **labels))
                if run["track"][0] > 0:
                    tracks.append(records(TRACK_ROW, _on_ticks(run, self._rate, interval), **labels))
        return joined(tracks, TRACK_ROW), joined(boxes, BOX_ROW)


def _runs(sightings: np.ndarray, longest_gap: float) -> Iterator[np.ndarray]:
    for _, rows in groups(sightings["track"]):
        yield from np.split(sightings.take(rows), np.flatnonzero(np.diff(sightings["time"][rows]) > longest_gap) + 1)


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
