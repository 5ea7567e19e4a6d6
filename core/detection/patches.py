"""Small regions around what has changed, laid out on one sheet so that the network runs once."""

import math

import numpy as np

from ..media.picture import Picture
from .heatmap import SIDE_MULTIPLE
from .heights import Heights
from .regions import Region, levels_for

MARGIN = 12  # Pixels around a change, as the network sees them.
STRIDE = 8
SHEET_WIDTH = 384  # Or a multiple, to hold the widest patch.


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
        wanted = 2.0 ** levels_for(np.fmax([np.minimum(far, near), np.fmax(far, near)], 1))
        finest, coarsest = np.minimum(np.maximum(wanted, finest), coarsest)
    scales = np.unique(shrinks)
    rows, columns = np.nonzero((finest[:, None] <= scales) & (scales <= coarsest[:, None]))
    return _around(areas[rows], scales[columns, None])


def _around(areas: np.ndarray, shrinks: np.ndarray) -> list[Region]:
    low = np.maximum(areas[:, :2] - MARGIN * shrinks, 0) // 2 * 2
    sizes = np.ceil(((areas[:, 2:] - low) / shrinks + MARGIN) / STRIDE) * STRIDE * shrinks
    rectangles = np.hstack([low, sizes]).astype(int).tolist()
    return [Region(*each, shrink) for each, shrink in zip(rectangles, shrinks[:, 0].tolist(), strict=True)]


class Sheet:
    """Shelves of patches, tallest first."""

    def __init__(self, patches: list[Region]) -> None:
        self.patches = sorted(patches, key=lambda patch: -patch.height / patch.shrink)
        sizes = [(round(patch.width / patch.shrink), round(patch.height / patch.shrink)) for patch in self.patches]
        self.width = math.ceil(max(sizes)[0] / SHEET_WIDTH) * SHEET_WIDTH
        self.places: list[tuple[int, int, int, int]] = []
        shelves: list[list[int]] = []  # The top of each, and how far it is filled.
        bottom = 0
        for width, height in sizes:
            if (shelf := next((each for each in shelves if each[1] + width <= self.width), None)) is None:
                shelves.append(shelf := [bottom, 0])
                bottom += height
            self.places.append((shelf[1], shelf[0], width, height))
            shelf[1] += width
        self.height = math.ceil(bottom / SIDE_MULTIPLE) * SIDE_MULTIPLE

    def pixels(self, picture: Picture) -> np.ndarray:
        return picture.collage(self.patches, self.places, (self.width, self.height))
