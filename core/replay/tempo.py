"""How quickly motion changes, which is what gives away a high-speed camera.

Speed across the picture depends on the lens. Acceleration relative to speed does not: limbs swing and
operators correct their aim at about the same rate in any live shot, and more slowly in slow motion.
"""

from typing import NamedTuple

import cv2
import numpy as np

from .looks import NEIGHBOURS
from .motion import CENTRES, lengths
from .thumbnails import HEIGHT, VECTOR_GRID, WIDTH

SPAN = 0.12  # Seconds between the three pictures compared.
TEMPO_FEATURES = 18
BUSIEST_CELLS = 12
CELL = WIDTH // VECTOR_GRID[0]
PIXELS = np.dstack(np.meshgrid(np.arange(WIDTH), np.arange(HEIGHT))).astype(np.float32)
AFFINE = np.column_stack([np.ones(len(CENTRES)), CENTRES])


class Tempo(NamedTuple):
    features: np.ndarray
    vectors: np.ndarray  # As a `Thumbnail`'s, but estimated from the pictures.
    texture: np.ndarray  # Of each vector's cell.


class _Step(NamedTuple):
    """From the middle picture to another, for each cell."""

    shifts: np.ndarray
    camera: np.ndarray
    followed: np.ndarray  # The other picture with all motion undone.
    steadied: np.ndarray  # With only the camera's undone.


class TempoMeter:
    def __init__(self) -> None:
        self._flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
        self._flow.setFinestScale(0)
        self._flow.setPatchStride(CELL)
        self._flow.setGradientDescentIterations(6)

    def __call__(self, before: np.ndarray, middle: np.ndarray, after: np.ndarray) -> Tempo:
        texture = _cell_means(cv2.morphologyEx(middle, cv2.MORPH_GRADIENT, NEIGHBOURS)) + 1
        trust = np.minimum(texture, 20) / 20
        back, on = (self._step(middle, other, trust) for other in (before, after))
        weights = trust**2 / (trust @ trust)
        pairs, agreement = _motion_pairs(back, on, weights)
        for earlier, later in ((back.followed, on.followed), (back.steadied, on.steadied)):
            pairs += _picture_pairs(earlier, middle, later, texture, weights)
        first, second = np.log(np.array(pairs) + 0.02).T
        features = np.array([*first, *(second - first), agreement, np.log(texture.mean())], np.float32)
        return Tempo(features, (on.shifts - back.shifts).reshape(*VECTOR_GRID[::-1], 2) / (2 * SPAN), texture)

    def _step(self, middle: np.ndarray, other: np.ndarray, trust: np.ndarray) -> _Step:
        flow = self._flow.calc(middle, other, None)  # type: ignore[call-overload]
        shifts = flow[CELL // 2 :: CELL, CELL // 2 :: CELL].reshape(-1, 2)
        camera = _camera_shifts(shifts, trust)
        steadying = cv2.resize(camera.reshape(*VECTOR_GRID[::-1], 2), (WIDTH, HEIGHT))
        return _Step(shifts, camera, _moved(other, flow), _moved(other, steadying))


def _camera_shifts(shifts: np.ndarray, trust: np.ndarray) -> np.ndarray:
    """The affine motion that most cells follow."""
    fitted = np.sort(shifts, axis=0)[len(shifts) // 2]
    for _ in range(2):
        weighted = AFFINE.T * (trust / (0.05 + lengths(shifts - fitted) ** 2))
        fitted = AFFINE @ cv2.solve(weighted @ AFFINE, weighted @ shifts)[1]
    return fitted.astype(np.float32)


def _motion_pairs(back: _Step, on: _Step, weights: np.ndarray) -> tuple[list[tuple[float, float]], float]:
    """Speed and acceleration of the players and of the camera, and how well players hold their direction."""
    # Dropped and repeated frames make the two steps unequal in time, which is no acceleration.
    ratio = (lengths(on.shifts) @ weights + 0.05) / (lengths(back.shifts) @ weights + 0.05)
    even = min(max(ratio, 0.6), 1.6) ** 0.5
    own_back, own_on = back.shifts - back.camera, on.shifts - on.camera
    speed, swerve = lengths(own_on - own_back), own_back * even + own_on / even
    acceleration, camera_swerve = lengths(swerve), back.camera * even + on.camera / even
    strongest = weights / weights.max()
    pairs = [
        (speed @ weights, acceleration @ weights),
        (_busiest(speed * strongest), _busiest(acceleration * strongest)),
        (lengths(on.camera - back.camera) @ weights, lengths(camera_swerve) @ weights),
        (np.abs(swerve[:, 1]) @ weights, abs(camera_swerve[:, 1].mean())),
    ]
    cosines = -(own_back * own_on).sum(axis=1) / (lengths(own_back) * lengths(own_on) + 0.01)
    moving = weights * np.minimum(speed, 2)
    return pairs, cosines @ moving / (moving.sum() + 1e-3)


def _picture_pairs(
    before: np.ndarray, middle: np.ndarray, after: np.ndarray, texture: np.ndarray, weights: np.ndarray
) -> list[tuple[float, float]]:
    """First and second differences of three aligned pictures, over all cells and over the busiest."""
    first = _cell_means(cv2.absdiff(before, after))
    second = 2 * _cell_means(cv2.absdiff(cv2.addWeighted(before, 0.5, after, 0.5, 0), middle))
    overall = weights / (texture @ weights)
    return [(first @ overall, second @ overall), (_busiest(first / (texture + 8)), _busiest(second / (texture + 8)))]


def _cell_means(pixels: np.ndarray) -> np.ndarray:
    return cv2.resize(pixels.astype(np.float32), VECTOR_GRID, interpolation=cv2.INTER_AREA).ravel()


def _busiest(values: np.ndarray) -> float:
    return np.sort(values)[-BUSIEST_CELLS:].sum() / BUSIEST_CELLS


def _moved(pixels: np.ndarray, flow: np.ndarray) -> np.ndarray:
    return cv2.remap(pixels, PIXELS + flow, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
