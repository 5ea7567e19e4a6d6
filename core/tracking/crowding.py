"""Who hides whom, for many frames of one camera at once."""

import numpy as np

from ..boxes import areas, feet
from ..records import extremes, ranges
from .matching import START_SCORE

_FRAME_SPAN = 1e6  # Pixels. Frames are laid side by side, this far apart.


def overlaps(
    first: np.ndarray, first_frames: np.ndarray, second: np.ndarray, second_frames: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows of the boxes in `first` and `second` that meet in one frame, and the area that they share."""
    lefts, widest = _laid_out(second[:, 0], second_frames), second[:, 2].max(initial=0)
    order = np.argsort(lefts)
    low = np.searchsorted(lefts[order], _laid_out(first[:, 0] - widest, first_frames))
    high = np.searchsorted(lefts[order], _laid_out(first[:, 0] + first[:, 2], first_frames), side="right")
    ones, places = ranges(low, high)
    one, other = first.take(ones, axis=0).T, second.take(order[places], axis=0).T
    across, down = (
        np.minimum(one[n] + one[n + 2], other[n] + other[n + 2]) - np.maximum(one[n], other[n]) for n in (0, 1)
    )
    meet = (across > 0) & (down > 0)
    return ones[meet], order[places[meet]], (across * down)[meet]


def most_covered(boxes: np.ndarray, rows: np.ndarray, shared: np.ndarray) -> np.ndarray:
    """The largest share of each box that one of its `overlaps` covers."""
    return np.maximum(extremes(rows, shared, len(boxes))[1], 0) / areas(boxes)


def kit_trust(people: np.ndarray) -> np.ndarray:
    """Falls with the share of the trunk that someone nearer the camera covers."""
    boxes, frames = people["box"], people["frame"]
    trunks, depth = _part(boxes, 0.2, 0.4), feet(boxes)[:, 1]
    own, other, shared = overlaps(trunks, frames, boxes, frames)
    in_front = (depth[other] > depth[own] - 0.05 * boxes[own, 3]) & (people["score"][other] > 0.4) & (own != other)
    return np.clip(1 - 1.5 * most_covered(trunks, own, shared * in_front), 0.2, 1)


def legs_hidden(people: np.ndarray) -> np.ndarray:
    """Whether someone nearer the camera covers the place just below each box."""
    below, frames = _part(people["box"], 1, 0.3), people["frame"]
    own, other, shared = overlaps(below, frames, people["box"], frames)
    return most_covered(below, own, shared * (people["score"][other] >= START_SCORE)) > 0.5


def _part(boxes: np.ndarray, top: float, height: float) -> np.ndarray:
    """The middle half of each box's width, with this top and height in heights of the box."""
    return np.hstack([boxes[:, :2] + boxes[:, 2:] * (0.25, top), boxes[:, 2:] * (0.5, height)])


def _laid_out(x: np.ndarray, frames: np.ndarray) -> np.ndarray:
    return frames * _FRAME_SPAN + x.clip(-_FRAME_SPAN / 4, _FRAME_SPAN / 4)
