"""The painted lines as geometry: which is nearest to a point, on a pitch of any size."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ..pitch.markings import ARC_REACH, CIRCLE_RADIUS, GOAL_AREA, PENALTY_AREA, PENALTY_SPOT


class Mark(IntEnum):
    """The lines of one quarter of the pitch; the other quarters mirror it."""

    HALFWAY, GOAL_LINE, BOX_FRONT, SMALL_FRONT, TOUCHLINE, BOX_SIDE, SMALL_SIDE, CIRCLE, ARC = range(9)


# How each mark moves as half the length and half the width grow.
STRETCH = np.array([(0, 0), (1, 0), (1, 0), (1, 0), (0, 1), (0, 0), (0, 0), (0, 0), (1, 0)], float)


class Nearest(NamedTuple):
    marks: np.ndarray
    ground: np.ndarray
    along: np.ndarray
    distances: np.ndarray  # Infinite where no line runs that way.


def straight_marks(half: np.ndarray) -> np.ndarray:
    """The two ends of each, in the order of `Mark`."""
    x, y = half
    areas = (PENALTY_AREA, GOAL_AREA)
    across = [((0, 0), (0, y)), ((x, 0), (x, y)), *(((x - depth, 0), (x - depth, side)) for depth, side in areas)]
    return np.array([*across, ((0, y), (x, y)), *(((x - depth, side), (x, side)) for depth, side in areas)])


def nearest_paint(ground: np.ndarray, along: np.ndarray, half: np.ndarray, most_turn: float) -> Nearest:
    """Among the lines that run within `most_turn` radians of each point's own unit direction."""
    signs = np.where(ground < 0, -1, 1)
    folded, ends = np.abs(ground), straight_marks(half)
    places, ways = np.empty((2, len(ground), len(Mark), 2))
    places[:, : Mark.CIRCLE] = np.minimum(np.maximum(folded[:, None], ends[:, 0]), ends[:, 1])
    ways[:, : Mark.TOUCHLINE], ways[:, Mark.TOUCHLINE : Mark.CIRCLE] = (0, 1), (1, 0)
    for mark, x, least in ((Mark.CIRCLE, 0, 0), (Mark.ARC, half[0] - PENALTY_SPOT, np.pi - ARC_REACH)):
        angles = np.maximum(np.arctan2(folded[:, 1], folded[:, 0] - x), least)
        outwards = np.column_stack([np.cos(angles), np.sin(angles)])
        places[:, mark], ways[:, mark] = (x, 0) + CIRCLE_RADIUS * outwards, outwards[:, ::-1] * (-1, 1)
    aligned = np.abs(np.einsum("nmj,nj->nm", ways, along * signs)) > np.cos(most_turn)
    offsets = places - folded[:, None]
    distances = np.where(aligned, np.hypot(offsets[..., 0], offsets[..., 1]), np.inf)
    chosen = np.arange(len(ground)), distances.argmin(axis=1)
    return Nearest(chosen[1], places[chosen] * signs, ways[chosen] * signs, distances[chosen])


def paint_points(half: np.ndarray, step: float) -> tuple[np.ndarray, np.ndarray]:
    """Points about `step` metres apart along every line, and the `Mark` of each."""

    def shares(length: float) -> np.ndarray:
        count = max(round(length / step), 1)
        return (np.arange(count)[:, None] + 0.5) / count

    lines = [start + shares((end - start).sum()) * (end - start) for start, end in straight_marks(half)]
    for x, first, reach in ((0, 0, np.pi / 2), (half[0] - PENALTY_SPOT, np.pi - ARC_REACH, ARC_REACH)):
        angles = first + reach * shares(reach * CIRCLE_RADIUS)
        lines.append((x, 0) + CIRCLE_RADIUS * np.hstack([np.cos(angles), np.sin(angles)]))
    quarter, marks = np.concatenate(lines), np.repeat(list(Mark), [len(line) for line in lines])
    points = np.concatenate([quarter * signs for signs in ((1, 1), (1, -1), (-1, 1), (-1, -1))])
    once = (marks != Mark.HALFWAY) | (np.arange(4) < 2)[:, None]
    return points[once.ravel()], np.tile(marks, 4)[once.ravel()]
