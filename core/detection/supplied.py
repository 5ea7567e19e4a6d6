"""Boxes from the user's own detector, as windows of observations."""

from dataclasses import dataclass

import numpy as np

from ..boxes import centres
from ..errors import InputError
from ..match.locations import AnyPath
from ..match.spec import LONGEST_MATCH
from ..match.tables import check_rows, read_numbers
from ..observations import FRAME, OBSERVATION, WINDOW, Window
from ..records import records

COLUMNS = ("frame", "left", "top", "width", "height", "score")
FARTHEST = 100  # In picture sides.


@dataclass(frozen=True)
class SuppliedBoxes:
    path: AnyPath
    size: tuple[int, int]
    fps: float
    offset: float
    frame_count: int

    @property
    def span(self) -> tuple[float, float]:
        return self.offset, self.offset + self.frame_count / self.fps


def probe_boxes(path: AnyPath, size: tuple[int, int], fps: float, offset: float) -> SuppliedBoxes:
    rows = read_numbers(path, COLUMNS)
    if not len(rows):
        raise InputError(f"{path} holds no boxes")
    frames, boxes, scores = rows[:, 0], rows[:, 1:5], rows[:, 5]
    faults = {
        "frame must be a whole number from 0": (frames < 0) | (frames % 1 != 0),
        "frame lies past the limit of 24 hours": frames > LONGEST_MATCH * fps,
        "width and height must not be negative": (boxes[:, 2:] < 0).any(axis=1),
        "the box lies far outside the picture": (np.abs(boxes) > FARTHEST * max(size)).any(axis=1),
        "score must be from 0 to 1": (scores < 0) | (scores > 1),
    }
    check_rows(path, faults)
    if boxes[:, 3].max() <= 1:
        raise InputError(f"{path}: boxes must be in pixels, not in fractions of the picture")
    if (np.abs(centres(boxes) / size - 0.5) > 0.55).any(axis=1).mean() > 0.25:
        raise InputError(f"{path}: many boxes lie outside the 'size' of {size[0]} x {size[1]}")
    return SuppliedBoxes(path, size, fps, offset, int(frames.max()) + 1)


class SuppliedObserver:
    def __init__(self, source: SuppliedBoxes) -> None:
        rows = read_numbers(source.path, COLUMNS).astype(np.float32)
        rows = rows[(rows[:, 3:5] > 0).all(axis=1)]
        self._rows = rows[np.argsort(rows[:, 0], kind="stable")]
        self._frames = self._rows[:, 0].astype(int)
        self._source = source

    def observe(self, index: int) -> Window:
        source = self._source
        edges = np.ceil((np.array([index, index + 1]) * WINDOW - source.offset - 1e-4) * source.fps)
        first, end = edges.clip(0, source.frame_count).astype(int)
        rows = self._rows[slice(*np.searchsorted(self._frames, [first, end]))]
        numbers, seen_in = np.arange(first, end), rows[:, 0].astype(int)
        # Many detectors skip frames, so a frame with no row is not taken for one with nobody in it.
        frames = records(
            FRAME, frame=numbers, time=source.offset + numbers / source.fps, searched=np.isin(numbers, seen_in)
        )
        observations = records(
            OBSERVATION, frame=seen_in, time=source.offset + seen_in / source.fps, box=rows[:, 1:5], score=rows[:, 5]
        )
        return Window(frames, observations, last=bool(end == source.frame_count))
