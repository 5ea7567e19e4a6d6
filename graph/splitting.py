"""Splitting a recording in time: idle workers store the observations of later windows.

The one fusion pass reads them as a resumed run would, so there is nothing to stitch, and a lost helper loses nothing.
"""

import math
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import ray

from ..actors.camera import Detection, observe_ahead
from ..core.observations import WINDOW
from ..core.store.work import Work
from .plan import Plan

# Windows. A shorter piece would be done before its worker had started.
SHORTEST_PIECE = 4
LOOK_INTERVAL = 2.0


class Piece(NamedTuple):
    camera: int
    windows: range


def unobserved(camera: int, windows: range, stored: set[int], begun: set[int]) -> list[Piece]:
    """Runs of windows that are not stored, cut where a helper has begun. Somebody works from the head of each."""
    pieces: list[Piece] = []
    for window in (window for window in windows if window not in stored):
        follows = pieces and pieces[-1].windows.stop == window and window not in begun
        pieces.append(Piece(camera, range(pieces.pop().windows.start if follows else window, window + 1)))
    return pieces


def shared_out(pieces: list[Piece], helpers: int) -> list[Piece]:
    """Tails of the pieces for at most so many helpers, such that the longest part left is as short as can be."""
    parts = dict.fromkeys(pieces, 1)
    for _ in range(helpers if pieces else 0):
        longest = max(parts, key=lambda piece: (len(piece.windows) / parts[piece], -piece.windows.start))
        if len(longest.windows) < SHORTEST_PIECE * (parts[longest] + 1):
            break
        parts[longest] += 1
    return [
        Piece(camera, windows[len(windows) * part // count : len(windows) * (part + 1) // count])
        for (camera, windows), count in parts.items()
        for part in range(1, count)
    ]


class Helpers:
    """They take only what is idle, so they never make the autoscaler add a node."""

    def __init__(self, plan: Plan, work: Work) -> None:
        self._plan, self._work = plan, work
        self._ends = {
            index: math.ceil(min(camera.source.span[1], plan.settings.span.end) / WINDOW)
            for index, camera in enumerate(plan.cameras)
            if camera.regions
        }
        self._tasks: dict[Any, Piece] = {}
        self._looked = time.monotonic()
        self.pieces = 0

    def have_use(self, first: int) -> bool:
        return any(end - first >= 2 * SHORTEST_PIECE for end in self._ends.values())

    def top_up(self, first: int, detection: Detection, on_gpu: bool) -> None:
        """`first` is the window that fusion waits for."""
        if time.monotonic() - self._looked < LOOK_INTERVAL or not self.have_use(first):
            return
        self._looked = time.monotonic()
        for task in ray.wait(list(self._tasks), num_returns=len(self._tasks), timeout=0)[0] if self._tasks else ():
            del self._tasks[task]
        if not (idle := _idle("GPU" if on_gpu else "CPU")):
            return
        task = observe_ahead.options(num_cpus=int(not on_gpu), num_gpus=int(on_gpu))
        for piece in shared_out(list(self._unobserved(first)), idle):
            self._tasks[task.remote(*piece, self._plan.cameras[piece.camera], detection, self._work)] = piece
            self.pieces += 1

    def stop(self) -> None:
        while self._tasks:
            with suppress(ValueError):
                ray.cancel(self._tasks.popitem()[0], force=True)

    def _unobserved(self, first: int) -> Iterable[Piece]:
        for camera, end in self._ends.items():
            start = max(first, math.floor(self._plan.cameras[camera].source.span[0] / WINDOW))
            begun = {piece.windows.start for piece in self._tasks.values() if piece.camera == camera}
            yield from unobserved(camera, range(start, end), self._work.stored_windows(camera, start), begun)


def _idle(resource: str) -> int:
    nodes = ray._private.state.available_resources_per_node().values()
    return sum(int(node.get(resource, 0)) for node in nodes)
