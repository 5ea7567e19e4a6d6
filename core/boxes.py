"""Geometry of boxes, held as rows of left, top, width, height."""

import numpy as np

PERSON, BALL = 0, 1
KINDS = dict.fromkeys(["person", "player", "goalkeeper", "referee"], PERSON) | {"ball": BALL, "sports ball": BALL}
DETECTION = np.dtype([("box", "f4", 4), ("score", "f4"), ("kind", "i1")], align=True)


def feet(boxes: np.ndarray) -> np.ndarray:
    return boxes[:, :2] + boxes[:, 2:] * (0.5, 1.0)


def centres(boxes: np.ndarray) -> np.ndarray:
    return boxes[:, :2] + boxes[:, 2:] / 2


def areas(boxes: np.ndarray) -> np.ndarray:
    return boxes[:, 2] * boxes[:, 3]


def intersections(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The area that each box of `first` shares with each box of `second`."""
    across, down = (
        np.minimum.outer(first[:, axis] + first[:, axis + 2], second[:, axis] + second[:, axis + 2])
        - np.maximum.outer(first[:, axis], second[:, axis])
        for axis in (0, 1)
    )
    return np.maximum(across, 0) * np.maximum(down, 0)


def iou(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    shared = intersections(first, second)
    return shared / np.maximum(areas(first)[:, None] + areas(second)[None] - shared, 1e-9)
