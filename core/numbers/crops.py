"""Which people are worth reading in a frame, and the part of each that holds a number."""

import cv2
import numpy as np

from ..boxes import intersections
from ..media.picture import Picture

SIDE = 40  # Of a crop, as the finder sees it.
PATCH, DIGIT_HEIGHT = (24, 20), 13  # What the speller sees of it, and the height of a number in that.
BACK_SIDE, BACK_MIDDLE = 0.48, 0.33  # The crop's side, and its centre below the crown, in heights of the person.
LEAST_HEIGHT = 52  # Pixels. Digits are a seventh of it.
WIDEST = 0.85  # In heights. A wider box holds someone fallen, or cut off at the waist.
MOST_COVERED = 0.08


def backs(boxes: np.ndarray) -> np.ndarray:
    sides = BACK_SIDE * boxes[:, 3:]
    return np.hstack([boxes[:, :2] + boxes[:, 2:] * (0.5, BACK_MIDDLE) - sides / 2, sides, sides])


def readable(boxes: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """Indices of those who are large enough, inside the picture, and have nobody else in their crop."""
    large = np.flatnonzero((boxes[:, 3] >= LEAST_HEIGHT) & (boxes[:, 2] < WIDEST * boxes[:, 3]))
    squares = backs(boxes[large])
    covered = intersections(squares, boxes)
    covered[np.arange(len(large)), large] = 0
    inside = ((squares[:, :2] >= 0) & (squares[:, :2] + squares[:, 2:] <= size)).all(axis=1)
    return large[inside & (covered.sum(axis=1) <= MOST_COVERED * squares[:, 2] ** 2)]


def draw_lots(heights: np.ndarray, count: int, seed: int) -> np.ndarray:
    """Indices of up to `count` people. Larger ones come up more often, yet everyone gets a turn."""
    waits = np.random.default_rng(abs(seed)).exponential(size=len(heights)) / np.minimum(heights, 100) ** 2
    return np.argsort(waits)[:count]


def crop_backs(picture: Picture, boxes: np.ndarray) -> list[np.ndarray]:
    # Even numbers keep the half-size colour planes in line with the brightness.
    squares = (2 * np.round(backs(boxes) / 2)).astype(int).tolist()
    return [picture.crop(left, top, side, side, side / SIDE) for left, top, side, _ in squares]


def upright_patch(crop: np.ndarray, place: np.ndarray) -> np.ndarray:
    """The number at one size, upright and central. `place` holds the middles of its top and its bottom."""
    (top_x, top_y), (bottom_x, bottom_y) = place.tolist()
    sin, cos = (bottom_x - top_x) / DIGIT_HEIGHT, (bottom_y - top_y) / DIGIT_HEIGHT
    x, y = (PATCH[0] - 1) / 2, (PATCH[1] - 1 - DIGIT_HEIGHT) / 2
    warp = np.array([[cos, sin, top_x - cos * x - sin * y], [-sin, cos, top_y + sin * x - cos * y]])
    return cv2.warpAffine(
        crop, warp, PATCH, flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
