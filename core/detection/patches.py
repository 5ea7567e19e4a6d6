"""Small regions around what has changed, laid out on one sheet so that the network runs once."""

import math

import numpy as np

from ..media.picture import Picture
from .heatmap import SIDE_MULTIPLE
from .heights import Heights
from .regions import Region, levels_for

# In pixels as the network sees them: the margin around a change, and the least side of a patch. With less around
# it, a ball in flight scores too low to be followed.
MARGIN, SMALLEST = 16, 64
STRIDE = 8
BALL_OR_LIMB = 0.7  # In heights of a person: an area that is lower holds nobody whole.
NARROWEST_SHEET, SHEET_STEP = 256, 64


def patches_for(areas: np.ndarray, regions: list[Region], heights: Heights | None) -> list[Region]:
    """Each area at the scales of whoever could be in it."""
    corners = np.array([region.corners for region in regions])
    shrinks = np.array([region.shrink for region in regions])
    meets = ((areas[:, None, :2] < corners[:, 2:]) & (areas[:, None, 2:] > corners[:, :2])).all(axis=2)
    finest, coarsest = np.where(meets, shrinks, np.inf).min(axis=1), np.where(meets, shrinks, 0).max(axis=1)
    if heights:
        middles = (areas[:, 0] + areas[:, 2]) / 2
        # Whoever is farthest has their head at its top, and whoever is nearest their feet at its bottom.
        far = heights.by_head(np.column_stack([middles, areas[:, 1]]))
        near = heights.by_feet(np.column_stack([middles, areas[:, 3]]))
        # A high ball is nearer than the ground behind it.
        nearer = np.where(areas[:, 3] - areas[:, 1] < BALL_OR_LIMB * near, 2, 1)
        wanted = 2.0 ** levels_for(np.fmax([np.minimum(far, near), np.fmax(far, near) * nearer], 1))
        finest, coarsest = np.minimum(np.maximum(wanted, finest), coarsest)
    scales = np.unique(shrinks)
    rows, columns = np.nonzero((finest[:, None] <= scales) & (scales <= coarsest[:, None]))
    return _around(areas[rows], scales[columns, None])


def _around(areas: np.ndarray, shrinks: np.ndarray) -> list[Region]:
    margins = np.maximum((SMALLEST - (areas[:, 2:] - areas[:, :2]).max(axis=1, keepdims=True) / shrinks) / 2, MARGIN)
    low = np.maximum(areas[:, :2] - margins * shrinks, 0) // 2 * 2
    sizes = np.ceil(((areas[:, 2:] - low) / shrinks + margins) / STRIDE) * STRIDE * shrinks
    rectangles = np.hstack([low, sizes]).astype(int).tolist()
    return [Region._make([*each, shrink]) for each, shrink in zip(rectangles, shrinks[:, 0].tolist(), strict=True)]


class Sheet:
    """Patches side by side, tallest first, each as high up as it fits."""

    def __init__(self, patches: list[Region]) -> None:
        self.patches = sorted(patches, key=lambda patch: -patch.height / patch.shrink)
        sizes = [(round(patch.width / patch.shrink), round(patch.height / patch.shrink)) for patch in self.patches]
        self.width = math.ceil(max(max(sizes)[0], NARROWEST_SHEET) / SHEET_STEP) * SHEET_STEP
        self.places: list[tuple[int, int, int, int]] = []
        free = [(0, 0, self.width, sum(height for _, height in sizes))]  # Top, left, width, height.
        for width, height in sizes:
            top, left, across, down = room = min(each for each in free if each[2] >= width and each[3] >= height)
            free.remove(room)
            free += [(top, left + width, across - width, height), (top + height, left, across, down - height)]
            self.places.append((left, top, width, height))
        bottom = max(top + height for _, top, _, height in self.places)
        self.height = math.ceil(bottom / SIDE_MULTIPLE) * SIDE_MULTIPLE

    def pixels(self, picture: Picture) -> np.ndarray:
        return picture.collage(self.patches, self.places, (self.width, self.height))
