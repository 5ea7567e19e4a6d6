"""The cameras that a fit chooses among, each as a vector, and how usual each one is."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from .camera import CameraModel
from .lens import SEAM_KNOTS, Sweep
from .relief import HILL_GRID, hill_shares
from .solving import NUDGE

# The parts of a fit. Focal length and aspect are logarithms; focal length, shift and seams are in diagonals.
ROTATION, ORIGIN, FOCAL, BEND, SHIFT, ASPECT, SKEW = slice(0, 3), slice(3, 6), 6, 7, slice(8, 10), 10, 11
RISE, FLARE, SEAMS = 12, 13, slice(14, 14 + 2 * SEAM_KNOTS)
RELIEF = slice(SEAMS.stop, SEAMS.stop + HILL_GRID[0] * HILL_GRID[1])
HEIGHT, LENS = 5, slice(BEND, SEAMS.start)

# Soft priors hold the lens near an ordinary one, so that one model serves four points and forty.
USUAL_LENS = np.array([1.0, 0, 0, 0, 0, 1, 0.5])
LENS_SPREAD = np.array([0.7, 0.03, 0.03, 0.02, 0.01, 1, 1])
PANORAMA_SPREAD = np.array([1.0, 0.1, 0.1, 0.2, 0.02, 1, 1])
PINCUSHION_SPREAD = 0.03  # Of a bend above 1. Wide lenses bulge; hardly any pinches.
SEAM_SPREAD, HILL_SPREAD = 0.003, 0.1


def new_fit(focal: float, bend: float) -> np.ndarray:
    fit = np.zeros(RELIEF.stop)
    fit[LENS], fit[FOCAL], fit[BEND] = USUAL_LENS, np.log(focal), bend
    return fit


def fit_of(camera: CameraModel) -> np.ndarray:
    """The inverse of `Family.camera`."""
    diagonal, focal = np.hypot(*camera.size), camera.focal[0, 0]
    fit = new_fit(focal / diagonal, camera.bend)
    fit[ROTATION], fit[ORIGIN] = cv2.Rodrigues(camera.rotation)[0].ravel(), camera.origin
    fit[SHIFT] = (camera.centre - np.array(camera.size) / 2) / diagonal
    fit[ASPECT], fit[SKEW] = np.log(camera.focal[1, 1] / focal), camera.focal[0, 1] / focal
    if sweep := camera.sweep:
        fit[RISE], fit[FLARE], fit[SEAMS] = sweep.rise, sweep.flare, sweep.seams.ravel() / diagonal
    if camera.relief is not None:
        fit[RELIEF] = camera.relief.ravel()
    return fit


@dataclass(frozen=True)
class Family:
    size: tuple[int, int]
    panoramic: bool = False
    uneven: bool = False

    @property
    def diagonal(self) -> float:
        return float(np.hypot(*self.size))

    @property
    def free(self) -> np.ndarray:
        """The parts of a fit that may change."""
        return np.r_[0 : SEAMS.stop if self.panoramic else RISE, RELIEF if self.uneven else slice(0, 0)]

    def camera(self, fit: np.ndarray) -> CameraModel:
        diagonal = self.diagonal
        return CameraModel(
            self.size,
            fit[ORIGIN],
            cv2.Rodrigues(fit[ROTATION])[0],
            diagonal * np.exp(fit[FOCAL]) * np.array([[1, fit[SKEW]], [0, np.exp(fit[ASPECT])]]),
            np.array(self.size) / 2 + fit[SHIFT] * diagonal,
            float(fit[BEND]),
            Sweep(fit[RISE], fit[FLARE], fit[SEAMS].reshape(-1, 2) * diagonal) if self.panoramic else None,
            fit[RELIEF].reshape(HILL_GRID) if self.uneven else None,
        )

    def slopes(self, fit: np.ndarray, ground: np.ndarray) -> np.ndarray:
        """How the pixel of each point moves with each free part: points x 2 x parts."""
        level = replace(self, uneven=False)
        shares = hill_shares(ground) if self.uneven else np.zeros((len(ground), 0))
        heights = shares @ fit[RELIEF] if self.uneven else 0.0
        here = level.camera(fit).to_image(ground, heights)
        moved = [level.camera(fit + step).to_image(ground, heights) for step in np.eye(len(fit))[level.free] * NUDGE]
        slopes = np.nan_to_num(np.stack(moved, axis=2) - here[..., None]) / NUDGE
        # Raising the ground is lowering the camera.
        return np.concatenate([slopes, -slopes[..., HEIGHT, None] * shares[:, None]], axis=2)

    def oddness(self, fit: np.ndarray) -> np.ndarray:
        """How far each part is from the usual, in standard deviations. An odd lens may be very odd."""
        lens = (fit[LENS] - USUAL_LENS) / (PANORAMA_SPREAD if self.panoramic else LENS_SPREAD)
        lens[0] += max(fit[BEND] - 1, 0) / PINCUSHION_SPREAD
        lens = 3 * np.sign(lens) * np.sqrt(np.log1p(lens**2 / 9))
        return np.concatenate([np.zeros(BEND), lens, fit[SEAMS] / SEAM_SPREAD, fit[RELIEF] / HILL_SPREAD])[self.free]
