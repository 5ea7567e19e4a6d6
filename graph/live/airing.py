"""Putting the newest tracks where servers find them."""

import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

import numpy as np

from ...core.live.tail import NEARBY_PREFIX, TAIL, Tail
from ...core.observations import WINDOW
from ...core.store.folder import Folder
from ...core.store.marks import MARK, marks_of
from ...core.store.tables import tracks_table
from .state import State

# It reaches back past the window that is being stored.
KEPT = 2 * WINDOW
STORED_EVERY = 0.5
# Seconds by which a page stays behind the slowest camera: fusion and the way there.
HEADROOM = 0.2


class Airing:
    def __init__(self, state: State, start: float) -> None:
        self._state, self._start, self._stored = state, start, -np.inf
        self._nearby = Folder.local(Path(mkdtemp(prefix=NEARBY_PREFIX)))
        self._marks = np.zeros(0, MARK)
        state.record["live"]["nearby"] = self._nearby.location.name

    def add(self, online: np.ndarray) -> None:
        self._marks = np.concatenate([self._marks, marks_of(tracks_table(online, self._state.match))], dtype=MARK)

    def send(self, end: float, lateness: float, replay: bool, health: dict[str, dict[str, float]]) -> None:
        state, start, now = self._state, max(self._start, end - KEPT), self._state.now
        self._marks = self._marks[self._marks["frame"] >= start * state.match.rate - 1]
        content = Tail(start, end, now, round(max(lateness, 0) + HEADROOM, 2), replay, health, self._marks).to_bytes()
        with suppress(OSError):  # Servers then read the store's.
            self._nearby.write_bytes(TAIL, content)
        if now - self._stored >= STORED_EVERY:
            self._stored = now
            state.journal.clerk.file(TAIL, partial(state.work.folder.write_bytes, TAIL, content))

    def close(self) -> None:
        shutil.rmtree(self._nearby.root, ignore_errors=True)
