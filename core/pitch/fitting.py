"""Fitting a camera to pairs of pixels and pitch points."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from .camera import CameraModel
from .family import FLARE, HEIGHT, ORIGIN, ROTATION, Family, new_fit
from .solving import cost, refine

CLICK_ERROR = 0.0004  # In diagonals of the picture.
PAINT_ERROR = 0.1  # Metres by which a mark is not where the Laws put it.
FOCAL_GUESSES, PANORAMA_FOCAL_GUESSES = (0.25, 0.4, 0.6, 1.0, 2.0, 4.0), (0.15, 0.25, 0.35, 0.5)
UNSEEN = 1e3


@dataclass(frozen=True)
class Correspondences:
    pixels: np.ndarray
    ground: np.ndarray
    family: Family
    trust: np.ndarray  # For each point, the 2 x 2 matrix that turns a miss in pixels into standard deviations.

    @classmethod
    def clicked(cls, table: np.ndarray, family: Family) -> "Correspondences":
        trust = np.tile(np.eye(2) / (1.5 * CLICK_ERROR * family.diagonal), (len(table), 1, 1))
        return cls(table[:, :2], table[:, 2:], family, trust)

    def only(self, chosen: np.ndarray) -> "Correspondences":
        return Correspondences(self.pixels[chosen], self.ground[chosen], self.family, self.trust[chosen])

    def on_real_ground(self, camera: CameraModel) -> "Correspondences":
        """Allow for slopes and for misplaced paint, which near the camera is many pixels."""
        here = camera.to_image(self.ground)
        steps = np.stack([camera.to_image(self.ground + step) - here for step in np.eye(2) * PAINT_ERROR], axis=2)
        steps = np.nan_to_num(steps)
        doubt = (CLICK_ERROR * self.family.diagonal) ** 2 * np.eye(2) + steps @ steps.transpose(0, 2, 1)
        return replace(self, family=replace(self.family, uneven=True), trust=np.linalg.inv(np.linalg.cholesky(doubt)))

    @property
    def free(self) -> np.ndarray:
        return self.family.free

    def misses(self, fit: np.ndarray) -> np.ndarray:
        offsets = np.einsum("nij,nj->ni", self.trust, self.family.camera(fit).to_image(self.ground) - self.pixels)
        return np.where(np.isfinite(offsets), offsets, UNSEEN)

    def slopes(self, fit: np.ndarray) -> np.ndarray:
        return self.trust @ self.family.slopes(fit, self.ground)

    def oddness(self, fit: np.ndarray) -> np.ndarray:
        return self.family.oddness(fit)


def fit_camera(points: Correspondences) -> np.ndarray | None:
    """The best fit above the ground, from several guesses at the lens, little moved by wrong points."""
    focals = PANORAMA_FOCAL_GUESSES if points.family.panoramic else FOCAL_GUESSES
    guesses = [_first_guess(points, focal, bend) for focal in focals for bend in (1.0, 0.0)]
    ranked = sorted((guess for guess in guesses if guess is not None), key=lambda fit: cost(points, fit, 10))
    fits = [refine(points, refine(points, guess, tolerance=12)) for guess in ranked[:4]]
    return min((fit for fit in fits if fit[HEIGHT] > 0), key=lambda fit: cost(points, fit), default=None)


def _first_guess(points: Correspondences, focal: float, bend: float) -> np.ndarray | None:
    """The pose that a homography gives once a guessed lens is undone."""
    fit = new_fit(focal, bend)
    fit[FLARE] = bend
    rays = points.family.camera(fit).rays(points.pixels)
    ahead = rays[:, 2] > 0.1
    if ahead.sum() < 4:
        return None
    ground = points.ground[ahead]
    homography, _ = cv2.findHomography(
        ground, rays[ahead, :2] / rays[ahead, 2:], cv2.RANSAC, 0.02 / focal, maxIters=300
    )
    if homography is None:
        return None
    middle = np.append(np.median(ground, axis=0), 1)
    homography *= np.sign(homography[2] @ middle)
    left, scales, right = np.linalg.svd(homography[:, :2], full_matrices=False)
    axes = left @ right
    rotation = np.column_stack([axes, np.cross(axes[:, 0], axes[:, 1])])
    fit[ROTATION] = cv2.Rodrigues(rotation)[0].ravel()
    fit[ORIGIN] = middle * (1, 1, 0) - rotation.T @ homography @ middle / scales.mean()
    return fit if np.isfinite(fit).all() else None
