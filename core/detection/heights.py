"""How tall a person is at each pixel. A table is many times faster than the camera model on a frame's few points."""

import cv2
import numpy as np

from ..pitch.camera import CameraModel

COLUMNS = 128


class Heights:
    def __init__(self, camera: CameraModel) -> None:
        self._step = camera.size[0] / COLUMNS
        grid = np.stack(np.meshgrid(*(np.arange(0, side + self._step, self._step) for side in camera.size)), axis=-1)
        heights = camera.person_heights(camera.to_ground(grid.reshape(-1, 2)))
        self._table = heights.reshape(grid.shape[:2]).astype(np.float32)

    def by_feet(self, pixels: np.ndarray) -> np.ndarray:
        """NaN above the horizon."""
        if not len(pixels):
            return np.zeros(0)
        places = (pixels[None] / self._step).astype(np.float32)
        return cv2.remap(self._table, places[..., 0], places[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)[0]

    def by_head(self, pixels: np.ndarray) -> np.ndarray:
        heights = self.by_feet(pixels)
        for _ in range(2):
            heights = self.by_feet(pixels + np.nan_to_num(heights)[:, None] * (0, 1))
        return heights
