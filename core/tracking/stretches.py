"""A finished recording's rows, a minute at a time, so that memory does not grow with its length."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from ..match.spec import Match
from ..match.timeline import Span
from ..observations import FRAME, WINDOW
from ..records import joined
from ..store.work import Work

STRETCH, MARGIN = 12, 2  # In windows. The margin makes the joins between stretches invisible.
# Gives `TRACK_ROW` and `BOX_ROW` records for some windows, from each camera's frames in them.
Rows = Callable[[range, list[np.ndarray]], tuple[np.ndarray, np.ndarray]]


@dataclass(frozen=True)
class Stretch:
    tracks: np.ndarray
    boxes: np.ndarray
    end: float


def stretches(rows: Rows, match: Match, work: Work, span: Span, windows: range) -> Iterator[Stretch]:
    cameras = range(len(match.cameras))
    stored = lru_cache((STRETCH + 2 * MARGIN) * len(cameras))(work.frames)
    for first in windows[::STRETCH]:
        around = range(max(first - MARGIN, windows.start), min(first + STRETCH + MARGIN, windows.stop))
        frames = [joined(work.each(partial(stored, camera), around), FRAME) for camera in cameras]
        tracks, boxes = rows(around, frames)
        end = min((first + STRETCH) * WINDOW, span.end, max(map(_filmed_until, frames)))
        own = Span(max(first * WINDOW, span.start), end)
        yield Stretch(_within(own, tracks, tracks["frame"] / match.rate), _within(own, boxes, boxes["time"]), end)


def search_interval(frames: np.ndarray) -> float | None:
    """The usual seconds between a camera's searches, 1 at most."""
    intervals = np.diff(frames["time"][frames["searched"]])
    return min(float(np.percentile(intervals, 75)), 1.0) if len(intervals) else None


def _within(span: Span, rows: np.ndarray, times: np.ndarray) -> np.ndarray:
    """The rows whose times lie in the span, in order of time."""
    inside = np.flatnonzero(span.holds(times))
    return rows.take(inside[np.argsort(times[inside], kind="stable")])


def _filmed_until(frames: np.ndarray) -> float:
    times = frames["time"][-2:]
    return float(times[-1] + np.clip(times[-1] - times[0], 1e-3, 0.5)) if len(times) else -math.inf
