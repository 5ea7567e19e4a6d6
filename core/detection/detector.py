"""Our detector: the network run over each region, and the regions' answers joined."""

from collections.abc import Callable

import numpy as np

from ..boxes import BALL, DETECTION, PERSON, areas, intersections, iou
from ..media.picture import Picture
from .heatmap import decode
from .regions import USABLE_HEIGHTS, Region

BEST_HEIGHT = 44
SAME_PERSON_IOU = 0.5
EDGE_MARGIN = 0.15  # In heights of the box. A plan leaves twice this around everyone.


class Detector:
    def __init__(self, backend: Callable[[np.ndarray], np.ndarray], regions: list[Region]) -> None:
        self._backend, self._regions = backend, regions

    def __call__(self, picture: Picture) -> np.ndarray:
        """`DETECTION` records in the picture's own pixels."""
        answers = [self._look(picture, region) for region in self._regions]
        shrinks = np.repeat([region.shrink for region in self._regions], [len(each) for each in answers])
        return _without_repeats(np.concatenate([np.zeros(0, DETECTION), *answers]), shrinks)

    def _look(self, picture: Picture, region: Region) -> np.ndarray:
        found = decode(self._backend(picture.crop(*region)))
        scaled_heights = found["box"][:, 3].copy()
        found["box"] *= region.shrink
        found["box"][:, :2] += region.corners[:2]
        low, high = found["box"][:, :2], found["box"][:, :2] + found["box"][:, 2:]
        # Someone cut by an edge inside the picture is whole in another region.
        margin = EDGE_MARGIN * found["box"][:, 3:]
        cut = (low < region.corners[:2] + margin) & (region.corners[:2] > 0)
        cut |= (high > region.corners[2:] - margin) & (region.corners[2:] < picture.size)
        low, high = np.maximum(low, 0), np.minimum(high, picture.size)
        found["box"] = np.hstack([low, high - low])
        too_small = (found["kind"] == PERSON) & (scaled_heights < USABLE_HEIGHTS[0]) & (region.shrink > 1)
        return found[~cut.any(axis=1) & ~too_small & (found["box"][:, 2:] > 1).all(axis=1)]


def _without_repeats(found: np.ndarray, shrinks: np.ndarray) -> np.ndarray:
    """Keep each object's answer from the scale that suits it best."""
    boxes, is_ball = found["box"], found["kind"] == BALL
    misfit = np.abs(np.log2(boxes[:, 3] * np.where(is_ball, 5, 1) / shrinks / BEST_HEIGHT))
    merit = found["score"] - 0.25 * np.maximum(misfit - 0.4, 0)
    other_scale = shrinks[:, None] != shrinks
    repeats = iou(boxes, boxes) > np.where(is_ball, 0.1, SAME_PERSON_IOU)
    # A finer scale may take part of a large person for a small one.
    repeats |= other_scale & (intersections(boxes, boxes) > 0.8 * areas(boxes))
    repeats &= is_ball[:, None] == is_ball
    kept, dropped = [], np.zeros(len(found), bool)
    for index in np.argsort(-merit):
        if not dropped[index]:
            kept.append(index)
            dropped |= repeats[index]
    return found[kept]
