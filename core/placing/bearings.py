"""How a camera is tilted and turned, and its lens, before knowing where it stands.

People's heights give the ground's plane and scale. Straight lines give the lens, and run along or across the pitch.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..boxes import feet
from ..pitch.camera import CameraModel
from ..pitch.markings import PERSON_HEIGHT
from ..pitch.solving import cost, refine
from .strokes import at_most

# A bearing is a vector: tilt down, roll, pan, log focal length in diagonals, bend and log height.
TILT, ROLL, PAN, FOCAL, BEND, HEIGHT = range(6)
LENSES = [(focal, 1.0) for focal in (0.32, 0.5, 0.8, 1.3, 2.2)] + [(0.34, -0.1), (0.45, 0.2), (0.6, -0.2), (0.8, 0.2)]
SPREADS = np.array([10, 0.06, 10, 0.12, 0.25, 10])
BOX_SPREAD = 0.09
MOST_PEOPLE, MOST_STROKES, POINTS_A_STROKE = 60, 36, 5
PEOPLE_COUNTED, ODD_PERSON, ODD_STROKE = 30, 2.5, 4.0
ALL_COUNT = 1e3  # A tolerance: the misses are capped already.
KEPT, KEPT_MARGIN = 6, 80.0


@dataclass(frozen=True)
class Bearings:
    size: tuple[int, int]
    people: np.ndarray  # Boxes.
    strokes: np.ndarray  # Strokes x points x 2.
    weights: np.ndarray  # Of the strokes.
    usual: np.ndarray  # The lens that this attempt keeps near.
    looseness: float = 1.0
    free = np.arange(6)

    def misses(self, bearing: np.ndarray) -> np.ndarray:
        camera = camera_of(bearing, self.size)
        soles = feet(self.people)
        expected = soles[:, 1] - camera.to_image(camera.to_ground(soles), PERSON_HEIGHT)[:, 1]
        rows = np.zeros((len(soles), POINTS_A_STROKE))
        rows[:, 0] = np.log(self.people[:, 3] / np.fmax(expected, 0.5)) / BOX_SPREAD
        rows = _capped(rows, ODD_PERSON) * np.sqrt(min(PEOPLE_COUNTED / len(rows), 1))
        return np.vstack([rows, self.swerves(camera, np.zeros(1))[0]]) if len(self.strokes) else rows

    def swerves(self, camera: CameraModel, pans: np.ndarray) -> np.ndarray:
        """For each further pan, how far each stroke's points are from a line along or across the pitch."""
        nudged = self.strokes + np.array([(0, 0), (1, 0), (0, 1)])[:, None, None]
        x, y, z = camera.rays(nudged.reshape(-1, 2)).T.reshape(3, 3, 1, 1, -1, POINTS_A_STROKE)
        ways = (pans + np.array([[0], [np.pi / 2]]))[..., None, None]
        # Every point of such a line lies at one angle around the pitch's axis.
        around, right, below = np.arctan2(x * np.cos(ways) - y * np.sin(ways), -z)
        pixels = (around - around.mean(axis=-1, keepdims=True)) / (np.hypot(right - around, below - around) + 1e-9)
        lengths = np.linalg.norm(self.strokes[:, -1] - self.strokes[:, 0], axis=1, keepdims=True)
        one, other = np.where(np.isfinite(pixels), pixels, 100) / (0.5 + 0.003 * lengths)
        least = np.where(((one**2).sum(axis=-1) < (other**2).sum(axis=-1))[..., None], one, other)
        return _capped(least / self.looseness, ODD_STROKE) * np.sqrt(self.weights[:, None])

    def slopes(self, bearing: np.ndarray) -> np.ndarray:
        here = self.misses(bearing)
        return np.stack([self.misses(bearing + step) - here for step in np.eye(6) * 1e-6], axis=2) * 1e6

    def oddness(self, bearing: np.ndarray) -> np.ndarray:
        oddness = (bearing - self.usual) / SPREADS
        oddness[BEND] += max(bearing[BEND] - 1, 0) / 0.03
        return oddness


def _capped(rows: np.ndarray, most: float) -> np.ndarray:
    """Arcs, benches and false boxes are many, and however far out they are they must not pull."""
    return rows / np.sqrt(1 + (rows**2).sum(axis=-1, keepdims=True) / most**2)


def camera_of(bearing: np.ndarray, size: tuple[int, int]) -> CameraModel:
    """Above the centre spot."""
    turns = np.array([(0, 0, bearing[ROLL]), (np.pi / 2 + bearing[TILT], 0, 0), (0, 0, -bearing[PAN])])
    roll, tilt, pan = (cv2.Rodrigues(turn)[0] for turn in turns)
    focal, height = np.exp(bearing[[FOCAL, HEIGHT]])
    lens = (focal * np.hypot(*size) * np.eye(2), np.array(size) / 2, float(bearing[BEND]))
    return CameraModel(size, np.array([0, 0, height]), roll @ tilt @ pan, *lens)


def find_bearings(people: np.ndarray, samples: np.ndarray, size: tuple[int, int]) -> list[CameraModel]:
    """The likeliest few, best first. Their pan is right up to quarter turns."""
    people = at_most(people, MOST_PEOPLE)
    (strokes, weights), found = _longest_strokes(samples), []
    for focal, bend in LENSES:
        problem = Bearings(size, people, strokes, weights, np.array([0, 0, 0, np.log(focal), bend, 0]))
        loose = replace(problem, looseness=3)
        for start in _panned(loose, _levelled(problem)):
            bearing = refine(problem, refine(loose, start, ALL_COUNT, steps=4), ALL_COUNT, steps=6)
            found.append((cost(problem, bearing, ALL_COUNT), bearing))
    found.sort(key=lambda each: each[0])
    kept: list[np.ndarray] = []
    for value, bearing in found:
        if value < found[0][0] + KEPT_MARGIN and not any(_alike(bearing, other) for other in kept):
            kept.append(bearing)
    return [camera_of(bearing, size) for bearing in kept[:KEPT]]


def _longest_strokes(samples: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A few points of each, and how much it counts."""
    lengths = np.bincount(samples["stroke"], samples["weight"])
    longest = np.argsort(-lengths)[:MOST_STROKES]
    strokes = [samples["pixel"][samples["stroke"] == stroke] for stroke in longest]
    spaced = [each[np.linspace(0, len(each) - 1, POINTS_A_STROKE).round().astype(int)] for each in strokes]
    return np.array(spaced), np.minimum(lengths[longest] / 12, 4)


def _levelled(problem: Bearings) -> np.ndarray:
    """The tilt at which people come out most nearly of one height."""
    camera, soles = camera_of(problem.usual, problem.size), feet(problem.people)
    tilts = np.radians(np.arange(-10, 70, 0.5))
    up = np.array([np.zeros_like(tilts), -np.sin(tilts), np.cos(tilts)])
    ends = (soles, soles - problem.people[:, 2:] * (0, 1))
    low, high = (np.tan(np.arcsin(np.nan_to_num(camera.rays(end)) @ -up)) for end in ends)
    heights = np.log(PERSON_HEIGHT / np.clip(1 - high / np.maximum(low, 1e-6), 1e-3, 1))
    misfits = np.where(low > 0, np.minimum(np.abs(heights - np.median(heights, axis=0)), 0.3), 0.3)
    best, start = misfits.sum(axis=0).argmin(), problem.usual.copy()
    start[[TILT, HEIGHT]] = tilts[best], np.median(heights[:, best])
    return refine(replace(problem, strokes=problem.strokes[:0]), start, ALL_COUNT, steps=2)


def _panned(problem: Bearings, bearing: np.ndarray) -> list[np.ndarray]:
    pans = np.radians(np.arange(0, 90, 1.5))
    costs = (problem.swerves(camera_of(bearing, problem.size), pans) ** 2).sum(axis=(1, 2))
    dips = np.flatnonzero((costs <= np.roll(costs, 1)) & (costs <= np.roll(costs, -1)))
    return [bearing + np.eye(6)[PAN] * pans[dip] for dip in dips[np.argsort(costs[dips])[:2]]]


def _alike(one: np.ndarray, other: np.ndarray) -> bool:
    apart = one - other
    apart[PAN] = (apart[PAN] + np.pi / 4) % (np.pi / 2) - np.pi / 4
    return bool((np.abs(apart) < (0.02, 0.02, 0.04, 0.08, 0.3, 0.15)).all())
