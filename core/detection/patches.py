"""Small regions around what has changed, laid out on one sheet so that the network runs once."""

import math

import numpy as np

from ..media.picture import Picture
from .backends import NARROWEST_SHEET, SHEET_STEP
from .heights import Heights
from .regions import Region

# In pixels as the network sees them: the margin around a change, and the least side of a patch. With less around
# it, a ball in flight scores too low to be followed.
MARGIN, SMALLEST = 16, 64
STRIDE = 8
SHRINKS = np.array([0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12, 16])
# The tallest that each shrink suits, for the farthest who could be in a patch. Enlarged, tall people split in two.
SUITS_UP_TO = SHRINKS * np.where(SHRINKS < 1, 48, 56)
TALLEST_NEAR = 68  # As the network sees the nearest.
LONGEST_GROUP = 6  # In heights of a person.
BALL_OR_LIMB = 0.7  # In heights of a person: an area that is lower holds nobody whole.


def patches_for(areas: np.ndarray, regions: list[Region], heights: Heights) -> list[Region]:
    """Each area at the scales of whoever could be in it."""
    corners = np.array([region.corners for region in regions])
    shrinks = np.array([region.shrink for region in regions])
    meets: np.ndarray = np.all((areas[:, None, :2] < corners[:, 2:]) & (areas[:, None, 2:] > corners[:, :2]), axis=2)
    areas, meets = areas[meets.any(axis=1)], meets[meets.any(axis=1)]
    finest, coarsest = np.where(meets, shrinks, np.inf).min(axis=1), np.where(meets, shrinks, 0).max(axis=1)
    finest, coarsest = _suited(areas, heights, finest, coarsest)
    scales = finest[:, None] * 2 ** np.arange(8)
    rows, columns = np.nonzero((scales < 2 * coarsest[:, None]) | (scales == finest[:, None]))
    return _around(areas[rows], scales[rows, columns, None])


def _suited(areas: np.ndarray, heights: Heights, finest: np.ndarray, coarsest: np.ndarray) -> tuple[np.ndarray, ...]:
    """The shrink for the farthest person, whose head is at an area's top, and the least for the nearest."""
    middles, (widths, talls) = (areas[:, 0] + areas[:, 2]) / 2, (areas[:, 2:] - areas[:, :2]).T
    far = np.fmax(heights.by_head(np.column_stack([middles, areas[:, 1]])), 1)
    near = np.fmax(heights.by_feet(np.column_stack([middles, areas[:, 3]])), 1)
    # Small people are told apart better enlarged, which a long strip of crowd or advertising is not worth.
    least = np.where(widths < LONGEST_GROUP * near, np.maximum(finest / 2, SHRINKS[0]), finest)
    fitting = SHRINKS[np.searchsorted(SUITS_UP_TO[:-1], np.minimum(far, near))]
    # A high ball is nearer than the ground behind it.
    tallest = np.maximum(far, near) * np.where(talls < BALL_OR_LIMB * near, 2, 1)
    return np.clip(fitting, least, coarsest), np.minimum(tallest / TALLEST_NEAR, coarsest)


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
        self.height = math.ceil(bottom / SHEET_STEP) * SHEET_STEP

    def pixels(self, picture: Picture) -> np.ndarray:
        return picture.collage(self.patches, self.places, (self.width, self.height))
