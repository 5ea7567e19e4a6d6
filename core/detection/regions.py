"""Where in a picture to look, and at what scale, so that the network sees people of about one height."""

from typing import NamedTuple

import numpy as np

from .heatmap import SIDE_MULTIPLE

# Heights in pixels after rescaling: what a plan aims under, and what the network still finds well.
TALLEST_PLANNED = 60
SMALLEST_UNENLARGED = 18
USABLE_HEIGHTS = (13, 84)
# Left, top, right and bottom of the room that a person needs, in heights from the feet.
ROOM = np.array([-0.6, -1.35, 0.6, 0.3])
SPLIT_SAVING = 0.15
SMALLEST_SPLIT_AREA = 60_000


class Region(NamedTuple):
    """A rectangle of the picture, and the factor by which it shrinks before the network sees it."""

    left: int
    top: int
    width: int
    height: int
    shrink: float

    @property
    def corners(self) -> np.ndarray:
        return np.array([self.left, self.top, self.left + self.width, self.top + self.height])

    @property
    def cost(self) -> float:
        return self.width * self.height / self.shrink**2


def plan_regions(feet: np.ndarray, heights: np.ndarray, size: tuple[int, int]) -> list[Region]:
    """Cover every place where someone may stand, given their height in pixels at each."""
    levels = np.maximum(np.ceil(np.log2(heights / TALLEST_PLANNED)), 0) - (heights < SMALLEST_UNENLARGED)
    rooms = _rooms(feet, heights, size, ROOM)
    return [region for level in np.unique(levels) for region in _cover(rooms[levels == level], 2.0**level)]


def pyramid(size: tuple[int, int]) -> list[Region]:
    """The whole picture at every scale, for a camera about which nothing is known."""
    whole = np.array([[0, 0, *size]])
    shrinks = [0.5] * (size[1] < 500) + [2.0**level for level in range(6) if size[1] / 2**level >= 200 or not level]
    return [_bounding(whole, shrink) for shrink in shrinks]


def share_covered(regions: list[Region], feet: np.ndarray, heights: np.ndarray, size: tuple[int, int]) -> float:
    """The share of these people whom the regions show whole and at a usable scale."""
    bodies = _rooms(feet, heights, size, np.array([-0.3, -1.1, 0.3, 0.05]))
    covered = np.zeros(len(feet), bool)
    for region in regions:
        inside = (bodies[:, :2] >= region.corners[:2]) & (bodies[:, 2:] <= region.corners[2:])
        scaled = heights / region.shrink
        covered |= (
            inside.all(axis=1) & (scaled <= USABLE_HEIGHTS[1]) & (scaled >= np.minimum(USABLE_HEIGHTS[0], heights))
        )
    return float(covered.mean())


def _rooms(feet: np.ndarray, heights: np.ndarray, size: tuple[int, int], room: np.ndarray) -> np.ndarray:
    return np.clip(np.tile(feet, 2) + heights[:, None] * room, 0, size * 2)


def _cover(rooms: np.ndarray, shrink: float) -> list[Region]:
    """One region, or several side by side where a slanting band makes that cheaper."""
    whole = _bounding(rooms, shrink)
    if whole.cost < SMALLEST_SPLIT_AREA:
        return [whole]
    ordered = rooms[np.argsort(rooms[:, 0] + rooms[:, 2])]
    cuts = np.unique(np.linspace(0, len(rooms), 24, dtype=int).clip(1, len(rooms) - 1))
    before, after = _spans(ordered)[cuts - 1], _spans(ordered[::-1])[::-1][cuts]
    costs = [sum(_bounding(span[None], shrink).cost for span in pair) for pair in zip(before, after, strict=True)]
    if min(costs) > (1 - SPLIT_SAVING) * whole.cost:
        return [whole]
    cut = cuts[np.argmin(costs)]
    return _cover(ordered[:cut], shrink) + _cover(ordered[cut:], shrink)


def _spans(rooms: np.ndarray) -> np.ndarray:
    """The corners around the first room, the first two, and so on."""
    return np.hstack([np.minimum.accumulate(rooms[:, :2]), np.maximum.accumulate(rooms[:, 2:])])


def _bounding(rooms: np.ndarray, shrink: float) -> Region:
    # Even corners keep 4:2:0 colour in step with brightness.
    left, top = rooms[:, :2].min(axis=0) // 2 * 2
    step = SIDE_MULTIPLE * shrink
    width, height = np.maximum(np.ceil((rooms[:, 2:].max(axis=0) - (left, top)) / step), 1) * step
    return Region(int(left), int(top), int(width), int(height), float(shrink))
