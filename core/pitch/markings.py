"""The pitch in metres: its lines, and how far a point lies outside them."""

import numpy as np

from ..match.spec import Pitch

PERSON_HEIGHT = 1.8
# People are tracked this far outside the lines.
RUN_OFF = 3.0
CIRCLE_RADIUS = 9.15
PENALTY_AREA = (16.5, 20.16)
GOAL_AREA = (5.5, 9.16)
PENALTY_SPOT = 11.0
ARC_REACH = np.arccos((PENALTY_AREA[0] - PENALTY_SPOT) / CIRCLE_RADIUS)  # Radians to either side.
GOAL_HALF_WIDTH = 3.66


def half_size(pitch: Pitch) -> np.ndarray:
    return np.array([pitch.length, pitch.width]) / 2


def distance_outside(pitch: Pitch, points: np.ndarray) -> np.ndarray:
    """Metres beyond the nearest boundary line; negative on the pitch."""
    x, y = half_size(pitch)
    return np.maximum(np.abs(points[..., 0]) - x, np.abs(points[..., 1]) - y)


def corners(pitch: Pitch) -> np.ndarray:
    return half_size(pitch) * [(-1, -1), (1, -1), (1, 1), (-1, 1)]


def landmarks(pitch: Pitch) -> np.ndarray:
    """The spots and crossings of lines that can be clicked."""
    x, y = half_size(pitch)
    boxes = [(x - step, width) for depth, width in (PENALTY_AREA, GOAL_AREA) for step in (0, depth)]
    quarter = np.array([(0, 0), (0, y), (0, CIRCLE_RADIUS), (CIRCLE_RADIUS, 0), (x, y), (x - PENALTY_SPOT, 0), *boxes])
    return np.unique(np.concatenate([quarter * signs for signs in np.sign(corners(pitch))]) + 0.0, axis=0)


def markings(pitch: Pitch) -> list[np.ndarray]:
    """Every painted line as a row of points, close enough together to follow a lens's bend."""
    x, y = half_size(pitch)
    end = [
        *(_path([(-x, -w), (d - x, -w), (d - x, w), (-x, w)]) for d, w in (PENALTY_AREA, GOAL_AREA) if w < y),
        _arc(PENALTY_SPOT - x, CIRCLE_RADIUS, ARC_REACH),
        _arc(PENALTY_SPOT - x, 0.1),
    ]
    middle = [_path([(0, -y), (0, y)]), _arc(0, CIRCLE_RADIUS), _arc(0, 0.1)]
    return [_path(corners(pitch)[[0, 1, 2, 3, 0]].tolist()), *middle, *end, *(-line for line in end)]


def _path(turns: list[tuple[float, float]]) -> np.ndarray:
    return np.concatenate([np.linspace(turns[i], turns[i + 1], 80) for i in range(len(turns) - 1)])


def _arc(x: float, radius: float, reach: float = np.pi) -> np.ndarray:
    angles = np.linspace(-reach, reach, 80)
    return np.column_stack([x + radius * np.cos(angles), radius * np.sin(angles)])
