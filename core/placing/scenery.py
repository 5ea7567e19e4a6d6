"""How far the whole scene has moved between two pictures of one camera, whatever the light."""

import cv2
import numpy as np

from ..media.picture import Picture

WIDTH = 640


class Scenery:
    def __init__(self, picture: Picture) -> None:
        self._shrink, self._diagonal = max(picture.size[0] / WIDTH, 1), np.hypot(*picture.size)
        self._detail = self._detail_of(picture)
        # Kept apart, so that a logo or a score cannot supply most of them.
        self._corners = cv2.goodFeaturesToTrack(self._detail, 200, 0.01, self._detail.shape[1] / 30)

    def shift(self, picture: Picture, most: float) -> np.ndarray | None:
        """In pixels. None if most of it has moved by more than `most` diagonals."""
        if self._corners is None:
            return np.zeros(2) if Scenery(picture)._corners is None else None
        moved = cv2.calcOpticalFlowPyrLK(self._detail, self._detail_of(picture), self._corners, self._corners.copy())[0]
        moves = (moved - self._corners)[:, 0] * self._shrink
        return np.median(moves, axis=0) if np.median(np.linalg.norm(moves, axis=1)) <= most * self._diagonal else None

    def _detail_of(self, picture: Picture) -> np.ndarray:
        grey = cv2.cvtColor(picture.crop(0, 0, *picture.size, self._shrink), cv2.COLOR_BGR2GRAY)
        logs = cv2.log(grey.astype(np.float32) + 16)
        return (128 + 100 * np.tanh(3 * (logs - cv2.blur(logs, (15, 15))))).astype(np.uint8)
