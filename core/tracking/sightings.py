"""An observed person or ball, placed on the pitch, and the batches in which cameras send them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, starmap
from typing import Self

import numpy as np
import pyarrow as pa

from ..records import from_arrow, to_arrow
from ..teams.features import KIT_SIZE, LOOK_SIZE

SIGHTING = np.dtype(
    [
        ("time", "f8"),
        ("camera", "i2"),
        ("frame", "i4"),
        ("box", "f4", 4),
        ("sway", "f4", 2),
        ("score", "f4"),
        ("kind", "i1"),
        ("number", "i1"),
        ("certainty", "f4"),  # Of the number; 0 where none was read.
        ("shirt", "u1", 3),
        ("kit", "f4", KIT_SIZE),
        ("look", "f4", LOOK_SIZE),
        ("kit_trust", "f4"),  # 1 in plain view, less behind someone else, 0 with no picture.
        ("position", "f4", 2),  # NaN from a camera that has no place on the pitch.
        ("build", "f4", 2),  # Logarithms of the box's width and height, in heights expected at its place.
        ("lean", "f4", 2),  # Of a ball: how far each metre of height throws its position.
        ("lift", "f4"),  # Of a ball: its height if the person behind it is touching it.
        ("rested", "f4"),  # Of a ball: seconds that something has lain at this spot of the picture.
        ("outside", "?"),  # Beyond the run-off; with no position, not on the grass.
        ("noise", "f4", (2, 2)),  # Covariance of the error that changes from frame to frame,
        ("bias", "f4", (2, 2)),  # and of the calibration's, which does not.
        ("tracklet", "i4"),  # The person as followed in this view, or the spot at which a ball lies.
        ("track", "i8"),  # The person as fused; 0 for nobody.
    ],
    align=True,
)

BALL_TRACK = 2**38  # The `track` of every candidate for the ball, since only the second pass settles which it was.


@dataclass(frozen=True)
class Batch:
    camera: int
    sequence: int
    watermark: float  # The camera has now sent everything before this match time; infinity at its end.
    sightings: np.ndarray
    gaps: Sequence[tuple[float, float]] = ()  # Those that start in this batch.

    def to_arrow(self) -> pa.Table:
        header = json.dumps([self.camera, self.sequence, self.watermark, self.gaps])
        return to_arrow(self.sightings).replace_schema_metadata({"batch": header})

    @classmethod
    def from_arrow(cls, table: pa.Table) -> Self:
        camera, sequence, watermark, gaps = json.loads(table.schema.metadata[b"batch"])
        return cls(camera, sequence, watermark, from_arrow(table, SIGHTING), gaps)


def by_frame(sightings: np.ndarray) -> Iterator[slice]:
    """The rows of each camera frame. Sightings come in order of time and camera."""
    return starmap(slice, pairwise([*_frame_starts(sightings).tolist(), len(sightings)]))


def frames_before(sightings: np.ndarray, ticks: np.ndarray, rate: float) -> np.ndarray:
    """For each tick, how many of those frames were taken no later than it."""
    return np.searchsorted(sightings["time"][_frame_starts(sightings)] * rate - 1e-6, ticks, side="right")


def _frame_starts(sightings: np.ndarray) -> np.ndarray:
    times, cameras, starts = sightings["time"], sightings["camera"], np.ones(len(sightings), bool)
    starts[1:] = (times[1:] != times[:-1]) | (cameras[1:] != cameras[:-1])
    return np.flatnonzero(starts)
