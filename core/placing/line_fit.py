"""Fitting a camera, and the pitch's size, so that the lines fall on the strokes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..pitch.camera import CameraModel
from ..pitch.family import ORIGIN, RELIEF, Family
from ..pitch.fitting import Correspondences
from ..pitch.solving import refine
from .guesses import from_above
from .paint import STRETCH, nearest_paint
from .strokes import at_most, normals

HALF = slice(RELIEF.stop, RELIEF.stop + 2)  # A line fit is a camera's fit, then half the length and half the width.
FREE_SIZE, FIXED_SIZE = np.full(2, 3.0), np.full(2, 1e-3)
# How far a stroke may be from its line once all is fitted: in diagonals of the picture, and in metres.
PIXEL_ERROR, PAINT_ERROR = 0.0002, 0.04
LEAST_PIXEL_ERROR = 0.4
# Neighbours on a stroke err together, so a sample counts for this share of a measurement.
SAY = 0.25
SPARSE_SAMPLES = 260
TOLERANCE, REACH = 2.0, 5.0  # In errors: where a sample's say is halved, and beyond which it has none.


@dataclass(frozen=True)
class Evidence:
    family: Family
    samples: np.ndarray
    half: np.ndarray  # The size that is expected,
    size_spread: np.ndarray  # and how firmly.
    clicks: Correspondences | None = None

    def sparse(self) -> "Evidence":
        """Enough of it for a rough fit."""
        return replace(self, samples=at_most(self.samples, SPARSE_SAMPLES))


@dataclass(frozen=True)
class Pairing:
    """Samples, each paired with a point on a line. Only a miss across the line counts."""

    evidence: Evidence
    rows: np.ndarray
    marks: np.ndarray
    ground: np.ndarray
    half: np.ndarray  # The size for which `ground` holds.
    across: np.ndarray  # Turns a miss in pixels into errors.

    @property
    def free(self) -> np.ndarray:
        return np.r_[self.evidence.family.free, HALF]

    def errors(self, fit: np.ndarray) -> np.ndarray:
        offsets = self.evidence.family.camera(fit).to_image(self._ground(fit)) - self.samples["pixel"]
        return np.nan_to_num(np.einsum("nj,nj->n", offsets, self.across), nan=100)

    def misses(self, fit: np.ndarray) -> np.ndarray:
        misses, clicks = self.errors(fit) * self._says, self.evidence.clicks
        return (np.append(misses, clicks.misses(fit)) if clicks else misses)[:, None]

    def slopes(self, fit: np.ndarray) -> np.ndarray:
        slopes = self.evidence.family.slopes(fit, self._ground(fit))
        slopes = np.einsum("nj,njp->np", self.across * self._says[:, None], slopes)
        # Moving a line is moving the camera the other way.
        slopes = np.hstack([slopes, -slopes[:, ORIGIN][:, :2] * self._stretch])
        if clicks := self.evidence.clicks:
            slopes = np.vstack([slopes, np.pad(np.concatenate(clicks.slopes(fit)), ((0, 0), (0, 2)))])
        return slopes[:, None]

    def oddness(self, fit: np.ndarray) -> np.ndarray:
        evidence = self.evidence
        return np.append(evidence.family.oddness(fit), (fit[HALF] - evidence.half) / evidence.size_spread)

    def only(self, chosen: np.ndarray) -> "Pairing":
        return replace(self, **{name: getattr(self, name)[chosen] for name in ("rows", "marks", "ground", "across")})

    @cached_property
    def samples(self) -> np.ndarray:
        return self.evidence.samples[self.rows]

    @cached_property
    def _says(self) -> np.ndarray:
        return np.sqrt(SAY * self.samples["weight"])

    @cached_property
    def _stretch(self) -> np.ndarray:
        return STRETCH[self.marks] * np.sign(self.ground)

    def _ground(self, fit: np.ndarray) -> np.ndarray:
        return self.ground + self._stretch * (fit[HALF] - self.half)


def pair(
    evidence: Evidence, fit: np.ndarray, looseness: float, seen: tuple[np.ndarray, np.ndarray] | None = None
) -> Pairing:
    """Allow `looseness` times the final errors. `seen` overrides where the fit puts the samples on the ground."""
    camera = evidence.family.camera(fit)
    ground, along = seen or from_above(camera, evidence.samples)
    nearest = nearest_paint(ground, along, fit[HALF], 0.45 if looseness > 3 else 0.3)
    pixels_a_metre = _pixels_a_metre(camera, nearest.ground, nearest.along)
    errors = looseness * np.hypot(pixel_error(camera), PAINT_ERROR * pixels_a_metre)
    rows = np.flatnonzero(nearest.distances * pixels_a_metre < REACH * errors)
    across = normals(evidence.samples[rows]) / errors[rows, None]
    return Pairing(evidence, rows, nearest.marks[rows], nearest.ground[rows], fit[HALF], across)


def tighten(evidence: Evidence, fit: np.ndarray, loosenesses: Sequence[float]) -> np.ndarray:
    """Pair and fit in turn, allowing less each time."""
    for looseness in loosenesses:
        fit = step(pair(evidence, fit, looseness), fit, looseness)
    return fit


def step(pairing: Pairing, fit: np.ndarray, looseness: float, steps: int = 2) -> np.ndarray:
    # Loose pairs choose which samples count. They must not also hand the fit over to the priors.
    firmness = np.sqrt(looseness)
    return refine(replace(pairing, across=pairing.across * firmness), fit, TOLERANCE * np.sqrt(SAY) * firmness, steps)


def pixel_error(camera: CameraModel) -> float:
    return max(PIXEL_ERROR * float(np.hypot(*camera.size)), LEAST_PIXEL_ERROR)


def _pixels_a_metre(camera: CameraModel, ground: np.ndarray, along: np.ndarray) -> np.ndarray:
    """Across each line."""
    steps = np.vstack([ground, ground + along / 100, ground + along[:, ::-1] * (-0.01, 0.01)])
    here, ahead, beside = np.split(camera.to_image(steps) * 100, 3)
    ahead, beside = ahead - here, beside - here
    area = np.abs(ahead[:, 0] * beside[:, 1] - ahead[:, 1] * beside[:, 0])
    return area / np.maximum(np.linalg.norm(ahead, axis=1), 1e-9)
