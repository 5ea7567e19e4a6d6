"""Gathers a live match into the same stored windows as a recorded one's, for the same finishing pass."""

from collections import defaultdict
from functools import partial
from typing import Any

import numpy as np

from ...core.match.spec import Match
from ...core.observations import FRAME, OBSERVATION, Window, window_of
from ...core.records import groups
from ...core.store.tables import TRACK_ROW, tracks_table
from ...core.tracking.fusion import Fused
from ...core.tracking.sightings import SIGHTING
from .state import State

PROGRESS = "progress.json"


class Ledger:
    """An open window is stored again as it grows, so a driver that dies loses about a second."""

    def __init__(self, state: State, first_window: int) -> None:
        self._state, self._oldest = state, first_window
        self._observed: dict[tuple[int, int], list[Window]] = defaultdict(list)  # By window and camera.
        self._fused: dict[int, list[Fused]] = defaultdict(list)
        self._changed: set[tuple[int, int]] = set()

    def add_observed(self, camera: int, frames: np.ndarray, observations: np.ndarray) -> None:
        for window, rows in groups(_windows(frames)) if len(frames) else ():
            if window >= self._oldest:
                piece = Window(frames[rows], observations[_windows(observations) == window])
                self._observed[window, camera].append(piece)
                self._changed.add((window, camera))

    def add_fused(self, window: int, fused: Fused) -> None:
        self._fused[window].append(fused)

    def store(self, fused_to: float, progress: dict[str, Any]) -> None:
        work, clerk, open_window = self._state.work, self._state.journal.clerk, window_of(fused_to)
        clerk.file(PROGRESS, partial(work.folder.write_json, PROGRESS, progress))
        for key in sorted(self._changed):
            clerk.file(key, partial(self._store_observed, *key, tuple(self._observed[key])))
        self._changed.clear()
        for window, steps in list(self._fused.items()):
            whole = self._state.match if window < open_window else None
            clerk.file(window, partial(self._store_fused, window, tuple(steps), whole))
            if whole:
                del self._fused[window]
        self._oldest = max(self._oldest, open_window - 1)
        for key in [key for key in self._observed if key[0] < self._oldest]:
            del self._observed[key]

    def _store_observed(self, window: int, camera: int, pieces: tuple[Window, ...]) -> None:
        frames = np.concatenate([piece.frames for piece in pieces], dtype=FRAME)
        observations = np.concatenate([piece.observations for piece in pieces], dtype=OBSERVATION)
        self._state.work.store_observed(camera, window, Window(frames, observations))

    def _store_fused(self, window: int, steps: tuple[Fused, ...], whole: Match | None) -> None:
        """Readers take a part of the online tracks for a whole window, so an open one has none."""
        sightings = np.concatenate([step.sightings for step in steps], dtype=SIGHTING)
        online = whole and tracks_table(np.concatenate([step.online for step in steps], dtype=TRACK_ROW), whole)
        self._state.work.store_fused(window, sightings, [alias for step in steps for alias in step.aliases], online)


def _windows(rows: np.ndarray) -> np.ndarray:
    return np.array([window_of(time) for time in rows["time"].tolist()], int)
