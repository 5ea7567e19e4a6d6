"""Which parts of a fixed camera's picture have changed since they were last searched."""

import cv2
import numpy as np

from ..media.picture import Picture
from .regions import Region

GRAIN = 2  # A cell's side, in pixels of the thumbnail.
# What counts as a change: a share of the picture's usual brightness, and levels of it at the least.
CONTRAST, FAINTEST = 0.08, 3
BLACK = 16
TO_CORNERS = np.eye(4) + np.eye(4, k=2)
NEIGHBOURS = np.ones((3, 3), np.uint8)


class Changes:
    def __init__(self, regions: list[Region], picture: Picture) -> None:
        """Watch these regions, which have just been searched in this picture."""
        corners = np.array([region.corners for region in regions])
        self._shrink = 2 * max(int(min(region.shrink for region in regions)), 1)
        self._cell = GRAIN * self._shrink
        self._origin = corners[:, :2].min(axis=0)
        extent = np.minimum(corners[:, 2:].max(axis=0), picture.size) - self._origin
        columns, rows = np.maximum(extent // self._cell, 1)
        self._watched = np.zeros((rows, columns), np.uint8)
        for left, top, right, bottom in self._cells(corners).tolist():
            self._watched[top:bottom, left:right] = 255
        self._searched = self._thumbnail(picture)
        self._least = max(CONTRAST * (cv2.mean(self._searched)[0] - BLACK), FAINTEST)

    def __call__(self, picture: Picture, boxes: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The corners of each changed area, and which `boxes` they touch. They take in those, and the `wanted`."""
        changed = self._changed_cells(picture)
        spans = self._cells(np.vstack([boxes, wanted]) @ TO_CORNERS)
        sums, (left, top, right, bottom) = cv2.integral(changed), spans.T
        touched = sums[bottom, right] + sums[top, left] > sums[top, right] + sums[bottom, left]
        touched[len(boxes) :] = True
        for left, top, right, bottom in spans[touched].tolist():
            changed[top:bottom, left:right] = 255
        joined = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, NEIGHBOURS)
        outlines, _ = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        areas = np.array([cv2.boundingRect(outline) for outline in outlines], int).reshape(-1, 4) * self._cell
        low = areas[:, :2] + self._origin
        return np.hstack([low, low + areas[:, 2:]]), touched[: len(boxes)]

    def _changed_cells(self, picture: Picture) -> np.ndarray:
        thumbnail = self._thumbnail(picture)
        difference = cv2.absdiff(thumbnail, self._searched)
        cells = cv2.resize(difference, self._watched.shape[::-1], interpolation=cv2.INTER_AREA)
        # The rest keeps its old brightness, so that a slow change adds up.
        cv2.copyTo(thumbnail, cv2.threshold(difference, self._least, 255, cv2.THRESH_BINARY)[1], self._searched)
        return cv2.threshold(cells, self._least, 255, cv2.THRESH_BINARY)[1] & self._watched

    def _thumbnail(self, picture: Picture) -> np.ndarray:
        (left, top), (rows, columns) = self._origin, self._watched.shape
        return picture.grey(left, top, columns * self._cell, rows * self._cell, self._shrink)

    def _cells(self, corners: np.ndarray) -> np.ndarray:
        cells = (corners - np.tile(self._origin, 2)) / self._cell + (0, 0, 0.99, 0.99)
        return cells.clip(0, self._watched.shape[::-1] * 2).astype(int)
