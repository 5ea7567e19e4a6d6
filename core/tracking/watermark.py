"""Merging the cameras' batches into one stream in time order."""

import math

import numpy as np

from ..records import joined
from .sightings import SIGHTING, Batch


class Merger:
    """Holds sightings back until no camera can still send an earlier one."""

    def __init__(self, cameras: int) -> None:
        self.watermarks = [-math.inf] * cameras
        self._sequences = [-math.inf] * cameras
        self._held = [np.zeros(0, SIGHTING)]

    def add(self, batch: Batch) -> None:
        # A retried call can deliver a batch twice.
        if batch.sequence > self._sequences[batch.camera]:
            self._sequences[batch.camera] = batch.sequence
            self.watermarks[batch.camera] = batch.watermark
            self._held.append(batch.sightings)

    @property
    def watermark(self) -> float:
        return min(self.watermarks)

    def release(self, before: float) -> np.ndarray:
        """Everything held that is earlier than both `before` and the watermark, by time and then camera."""
        held = joined(self._held, SIGHTING)
        held = held.take(np.lexsort((held["camera"], held["time"])))
        due = held["time"] < min(before, self.watermark)
        self._held = [held.compress(~due)]
        return held.compress(due)
