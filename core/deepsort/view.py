"""One camera's part of the paper's pipeline: drop what is off the pitch, track the rest, and keep its own zone."""

from typing import Protocol

import numpy as np

from ..boxes import feet
from ..match.spec import Pitch
from ..pitch.camera import CameraModel
from ..pitch.markings import RUN_OFF, distance_outside
from ..records import groups, records
from ..tracking.sightings import SIGHTING
from .osnet import is_person
from .zones import Zones

# Followers count in frames, and drop a track that they have missed in 30. An empty stretch gives no frames to count.
LONGEST_SILENCE, FRAMES_TO_FORGET = 1.0, 32


class Follower(Protocol):
    uses_looks: bool
    least_score: float

    def __init__(self, has_looks: bool) -> None: ...

    def step(self, boxes: np.ndarray, scores: np.ndarray, embeddings: np.ndarray | None) -> np.ndarray: ...


class ZoneView:
    """Stands in for `View`."""

    def __init__(self, index: int, camera: CameraModel | None, pitch: Pitch, zones: Zones, follower: Follower) -> None:
        self._index, self._camera, self._pitch, self._zones, self._follower = index, camera, pitch, zones, follower
        self._time = np.inf

    def sightings(self, observations: np.ndarray) -> np.ndarray:
        """Give observations in time order, call after call."""
        usable = is_person(observations, self._follower.least_score)
        if self._camera:
            standing = feet(observations["box"]) - observations["sway"]
            usable &= distance_outside(self._pitch, self._camera.to_ground(standing)) < RUN_OFF
        found = observations[usable]
        each_frame = [self._follow(found[rows]) for _, rows in groups(found["frame"])]
        sightings = np.concatenate([np.zeros(0, SIGHTING), *each_frame], dtype=SIGHTING)
        if not self._camera:
            return sightings
        sightings["position"] = self._camera.to_ground(feet(sightings["box"]) - sightings["sway"])
        sightings = sightings[np.isfinite(sightings["position"]).all(axis=1)]
        return sightings[self._zones.keeps(self._index, sightings["position"])]

    def _follow(self, found: np.ndarray) -> np.ndarray:
        for _ in range(FRAMES_TO_FORGET if found["time"][0] - self._time > LONGEST_SILENCE else 0):
            self._step(found[:0])
        self._time = found["time"][0]
        tracks = self._step(found)
        found = found[tracks[:, 0].astype(int)]
        sightings = records(
            SIGHTING, found, camera=self._index, tracklet=tracks[:, 1], box=tracks[:, 2:], position=np.nan
        )
        if _has_looks(found):
            # The one after the colour tells black from no picture.
            sightings["kit"][:, :3], sightings["kit"][:, 3] = found["centre"], 1
        return sightings

    def _step(self, found: np.ndarray) -> np.ndarray:
        embeddings = found["embedding"] if _has_looks(found) else None
        return self._follower.step(found["box"], found["score"], embeddings)


def _has_looks(observations: np.ndarray) -> bool:
    return "embedding" in (observations.dtype.names or ())
