"""Fitting a camera to pairs of pixels and pitch points."""

from dataclasses import dataclass

import cv2
import numpy as np

from .camera import CameraModel

# A fit is a vector: rotation (3), position (3), log focal length, then the lens: bend, shift of the
# centre in diagonals (2), log aspect and skew. Soft priors hold the lens near an ordinary one, so that
# one model serves four points and forty.
USUAL_LENS = np.array([1.0, 0, 0, 0, 0])
LENS_SPREAD = np.array([0.7, 0.03, 0.03, 0.02, 0.01])
PINCUSHION_SPREAD = 0.03  # Of a bend above 1. Wide lenses bulge; hardly any pinches.
CLICK_ERROR = 0.0006  # In diagonals of the picture.
FOCAL_GUESSES = (0.25, 0.4, 0.6, 1.0, 2.0, 4.0)
UNSEEN = 1e3


@dataclass(frozen=True)
class Correspondences:
    pixels: np.ndarray
    ground: np.ndarray
    size: tuple[int, int]

    @property
    def diagonal(self) -> float:
        return float(np.hypot(*self.size))

    def only(self, chosen: np.ndarray) -> "Correspondences":
        return Correspondences(self.pixels[chosen], self.ground[chosen], self.size)

    def camera(self, fit: np.ndarray) -> CameraModel:
        focal = self.diagonal * np.exp(fit[6]) * np.array([[1, fit[11]], [0, np.exp(fit[10])]])
        centre = np.array(self.size) / 2 + fit[8:10] * self.diagonal
        return CameraModel(self.size, fit[3:6], cv2.Rodrigues(fit[:3])[0], focal, centre, float(fit[7]))

    def misses(self, fit: np.ndarray) -> np.ndarray:
        """How far each point lands from its click, in typical click errors."""
        offsets = (self.camera(fit).to_image(self.ground) - self.pixels) / (CLICK_ERROR * self.diagonal)
        return np.where(np.isfinite(offsets), offsets, UNSEEN)


def fit_camera(points: Correspondences) -> np.ndarray | None:
    """The best fit above the ground, from several guesses at the lens, little moved by wrong points."""
    guesses = [_first_guess(points, focal, bend) for focal in FOCAL_GUESSES for bend in (1.0, 0.0)]
    ranked = sorted((guess for guess in guesses if guess is not None), key=lambda fit: _cost(points, fit, 10))
    fits = [refine(points, refine(points, guess, tolerance=12)) for guess in ranked[:4]]
    return min((fit for fit in fits if fit[5] > 0), key=lambda fit: _cost(points, fit), default=None)


def refine(points: Correspondences, fit: np.ndarray, tolerance: float = 3.0, steps: int = 80) -> np.ndarray:
    """Levenberg-Marquardt with a Cauchy loss on each point, which halves a point's say at `tolerance`."""
    damping, cost = 1e-4, _cost(points, fit, tolerance)
    for _ in range(steps):
        errors = _errors(points, fit)
        slopes = np.stack([(_errors(points, fit + step) - errors).ravel() * 1e6 for step in np.eye(12) * 1e-6], axis=1)
        weighted = slopes.T * np.repeat(1 / (1 + (errors**2).sum(axis=1) / tolerance**2), 2)
        curvature, gradient = weighted @ slopes, weighted @ errors.ravel()
        while damping < 1e6:
            step = np.linalg.solve(curvature + damping * np.diag(curvature.diagonal() + 1e-9), -gradient)
            if abs(step[6]) < 1 and (new_cost := _cost(points, fit + step, tolerance)) < cost:
                break
            damping *= 10
        else:
            break
        fit, gain, cost, damping = fit + step, cost - new_cost, new_cost, damping / 10
        if gain < 1e-6 + 1e-4 * cost:
            break
    return fit


def _errors(points: Correspondences, fit: np.ndarray) -> np.ndarray:
    lens = np.column_stack([(fit[7:] - USUAL_LENS) / LENS_SPREAD, np.zeros(5)])
    lens[0, 1] = max(fit[7] - 1, 0) / PINCUSHION_SPREAD
    return np.vstack([points.misses(fit), lens])


def _cost(points: Correspondences, fit: np.ndarray, tolerance: float = 3.0) -> float:
    return tolerance**2 * np.log1p((_errors(points, fit) ** 2).sum(axis=1) / tolerance**2).sum()


def _first_guess(points: Correspondences, focal: float, bend: float) -> np.ndarray | None:
    """The pose that a homography gives once a guessed lens is undone."""
    fit = np.array([0, 0, 0, 0, 0, 0, np.log(focal), bend, 0, 0, 0, 0])
    rays = points.camera(fit).rays(points.pixels)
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
    fit[:3] = cv2.Rodrigues(rotation)[0].ravel()
    fit[3:6] = middle * (1, 1, 0) - rotation.T @ homography @ middle / scales.mean()
    return fit if np.isfinite(fit).all() else None
