"""First guesses at where a camera stands: its strokes, seen from above, slid and scaled over the pitch's plan."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ..boxes import feet
from ..pitch.camera import CameraModel
from ..pitch.markings import CIRCLE_RADIUS, PENALTY_SPOT
from .paint import nearest_paint, straight_marks

SCALES = np.exp(np.arange(-9, 8) * 0.04)  # People are not all 1.8 m, and a lens a little wrong stretches one way.
MOST_STRETCH = 0.21
SHIFTS, SHIFTS_A_SCALE = np.arange(-140, 140, 0.5), 3
CELL, PLAN_REACH, WAYS = 0.5, np.array([75, 55]), 12
FARTHEST = 220.0
QUARTER_TURN = np.array([(0, -1, 0), (1, 0, 0), (0, 0, 1.0)])
KEPT = 3


@dataclass(frozen=True)
class Guess:
    score: float
    camera: CameraModel  # Above the centre spot.
    scales: np.ndarray
    shift: np.ndarray

    def on_pitch(self, ground: np.ndarray) -> np.ndarray:
        return ground * self.scales + self.shift


def from_above(camera: CameraModel, samples: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sample's place and unit direction on the ground."""
    ground, ahead = np.split(camera.to_ground(np.vstack([samples["pixel"], samples["pixel"] + samples["along"]])), 2)
    return ground, (ahead - ground) / np.maximum(np.linalg.norm(ahead - ground, axis=1, keepdims=True), 1e-9)


def guesses(bearing: CameraModel, samples: np.ndarray, people: np.ndarray, half: np.ndarray) -> list[Guess]:
    cameras = (bearing, replace(bearing, rotation=bearing.rotation @ QUARTER_TURN))
    return [guess for camera in cameras for guess in _slid(camera, samples, people, half)]


def _slid(camera: CameraModel, samples: np.ndarray, people: np.ndarray, half: np.ndarray) -> list[Guess]:
    ground, along = from_above(camera, samples)
    near = np.linalg.norm(ground, axis=1) + along[:, 0] < FARTHEST
    ground, along, weights = ground[near], along[near], samples["weight"][near]
    standing = camera.to_ground(feet(people))
    standing = standing[np.linalg.norm(standing, axis=1) < FARTHEST]
    if not (len(ground) and len(standing)):
        return []
    slack = 0.7 + 0.012 * np.linalg.norm(ground, axis=1)
    xs, ys = (
        _fits_on_axis(ground[:, axis], weights * (np.abs(along[:, axis]) < 0.2), standing[:, axis], half, axis)
        for axis in (0, 1)
    )
    pairs = np.nonzero(np.abs(np.log(xs[:, :1] / ys[:, 0])) < MOST_STRETCH)
    columns, rows = (
        ((fits[:, :1] * ground[:, axis] + fits[:, 1:] + PLAN_REACH[axis]).clip(0, 2 * PLAN_REACH[axis]) / CELL).round()
        for axis, fits in enumerate((xs, ys))
    )
    ways = np.round(np.arctan2(along[:, 1], along[:, 0]) * WAYS / np.pi).astype(int) % WAYS
    distances = _plan(*half)[ways, columns.astype(int)[pairs[0]], rows.astype(int)[pairs[1]]]
    scores = np.exp(-0.5 * (distances / slack.astype(np.float32)) ** 2) @ weights
    tried = np.stack([xs[pairs[0]], ys[pairs[1]]], axis=2)
    kept: list[Guess] = []
    landmarks = np.percentile(ground, (20, 80), axis=0)
    moved = tried[:, :1] * landmarks + tried[:, 1:]
    while len(kept) < KEPT and scores.max(initial=0) > 0:
        best = scores.argmax()
        kept.append(Guess(scores[best], camera, *tried[best]))
        scores[np.abs(moved - moved[best]).max(axis=(1, 2)) < 4] = 0
    return kept


def _fits_on_axis(
    places: np.ndarray, weights: np.ndarray, standing: np.ndarray, half: np.ndarray, axis: int
) -> np.ndarray:
    """Rows of scale and shift that put strokes on the lines that cross this axis, and people on the pitch."""
    ends = straight_marks(half)[:, :, axis]
    curves = [CIRCLE_RADIUS] + [half[0] - PENALTY_SPOT - CIRCLE_RADIUS] * (axis == 0)
    lines = np.unique(np.outer((-1, 1), [*ends[ends[:, 0] == ends[:, 1], 0], *curves]))
    profile = np.exp(-0.5 * (np.abs(SHIFTS[:, None] - lines).min(axis=1) / 1.2) ** 2)
    on_pitch = np.abs(SHIFTS) < half[axis] + 3
    fits = []
    for scale in SCALES:
        scores = _overlaps(profile, scale * places, weights) + 1
        scores *= _overlaps(on_pitch, scale * standing, np.full(len(standing), 1 / len(standing))) ** 2
        peaks = np.flatnonzero((scores >= np.roll(scores, 1)) & (scores > np.roll(scores, -1)))
        fits += [(scale, SHIFTS[peak]) for peak in peaks[np.argsort(-scores[peaks])[:SHIFTS_A_SCALE]]]
    return np.array(fits).reshape(-1, 2)


def _overlaps(profile: np.ndarray, places: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each of `SHIFTS`, the weighted sum of the profile at the shifted places."""
    bins = np.round((places - SHIFTS[0]) / CELL).astype(int).clip(0, len(SHIFTS) - 1)
    return np.correlate(profile, np.bincount(bins, weights, len(SHIFTS)), "same")


@lru_cache(maxsize=8)
def _plan(*half: float) -> np.ndarray:
    """For each direction and cell, the metres to the nearest line that runs that way."""
    cells = np.indices((PLAN_REACH / CELL + 1).astype(int)).transpose(1, 2, 0) * CELL
    quarter = np.empty((WAYS, *cells.shape[:2]), np.float32)
    for way, angle in enumerate(np.arange(WAYS) * np.pi / WAYS):
        along = np.array([np.cos(angle), np.sin(angle)])
        quarter[way].flat = nearest_paint(cells.reshape(-1, 2), along, np.array(half), 0.33).distances
    mirrored = quarter[-np.arange(WAYS)]
    left = np.concatenate([quarter[:, :0:-1, :0:-1], mirrored[:, :0:-1]], axis=2)
    return np.concatenate([left, np.concatenate([mirrored[:, :, :0:-1], quarter], axis=2)], axis=1)
