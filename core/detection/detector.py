"""Our detector: the network run over each region, and the regions' answers joined."""

from collections.abc import Callable

import numpy as np

from ..boxes import DETECTION, PERSON
from ..media.picture import Picture
from ..pitch.camera import CameraModel
from .heatmap import decode
from .regions import USABLE_HEIGHTS, Region
from .repeats import without_repeats

EDGE_MARGIN = 0.15  # In heights of the box. A plan leaves twice this around everyone.


class Detector:
    def __init__(
        self, backend: Callable[[np.ndarray], np.ndarray], regions: list[Region], camera: CameraModel | None
    ) -> None:
        self._backend, self._regions, self._camera = backend, regions, camera

    def __call__(self, picture: Picture) -> np.ndarray:
        """`DETECTION` records in the picture's own pixels."""
        answers = [self._look(picture, region) for region in self._regions]
        shrinks = np.repeat([region.shrink for region in self._regions], [len(each) for each in answers])
        return without_repeats(np.concatenate([np.zeros(0, DETECTION), *answers]), shrinks, self._camera)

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
