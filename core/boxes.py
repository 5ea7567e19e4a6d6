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
    low = np.maximum(first[:, None, :2], second[None, :, :2])
    high = np.minimum((first[:, :2] + first[:, 2:])[:, None], (second[:, :2] + second[:, 2:])[None])
    sides = np.maximum(high - low, 0)
    return sides[..., 0] * sides[..., 1]


def iou(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    shared = intersections(first, second)
    return shared / np.maximum(areas(first)[:, None] + areas(second)[None] - shared, 1e-9)
