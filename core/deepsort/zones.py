"""The paper's fusion: each part of the pitch is left to one camera."""

from collections.abc import Sequence

import numpy as np

from ..match.spec import Pitch
from ..pitch.camera import CameraModel
from ..pitch.markings import half_size

NOBODY = -1
MOST_OF_A_HALF = 0.75


class Zones:
    """Two cameras that see a half each are split at the halfway line, as in the paper.

    The paper has no rule for other rigs. There a place goes to the camera in which people stand tallest.
    """

    def __init__(self, cameras: Sequence[CameraModel | None], pitch: Pitch) -> None:
        self._cameras = {index: camera for index, camera in enumerate(cameras) if camera}
        self._halves = self._left_and_right(pitch) if len(self._cameras) == 2 else None

    def keeps(self, camera: int, places: np.ndarray) -> np.ndarray:
        return np.isin(self._owners(places), [camera, NOBODY])

    def _owners(self, places: np.ndarray) -> np.ndarray:
        if self._halves:
            return np.where(places[:, 0] < 0, *self._halves)
        heights = [np.where(_sees(each, places), each.person_heights(places), -1) for each in self._cameras.values()]
        return np.array([NOBODY, *self._cameras])[np.nanargmax([np.zeros(len(places)), *heights], axis=0)]

    def _left_and_right(self, pitch: Pitch) -> tuple[int, int] | None:
        right = np.mgrid[0:1:20j, -1:1:20j].reshape(2, -1).T * half_size(pitch)
        seen = np.array([[_sees(each, half).mean() for half in (-right, right)] for each in self._cameras.values()])
        first, second = self._cameras
        if seen.trace() < seen[::-1].trace():
            seen, first, second = seen[::-1], second, first
        return (first, second) if seen.diagonal().min() >= MOST_OF_A_HALF else None


def _sees(camera: CameraModel, places: np.ndarray) -> np.ndarray:
    return camera.shows(camera.to_image(places))
