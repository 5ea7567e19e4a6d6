"""The paper's motion measures of one picture: vector reliability, skipped blocks, pan, tilt and zoom."""

import cv2
import numpy as np

from .thumbnails import VECTOR_GRID, WIDTH

MOTION = ("skipped", "magnitude", "pan", "tilt", "zoom")
STILL = 0.3  # Thumbnail pixels a second.
FULL_TEXTURE = 12.0


def _cell_centres() -> np.ndarray:
    """In picture widths from the centre."""
    x, y = np.meshgrid(*(np.arange(count) - (count - 1) / 2 for count in VECTOR_GRID))
    return np.column_stack([x.ravel(), y.ravel()]) / VECTOR_GRID[0]


CENTRES = _cell_centres()


def motion_of(vectors: np.ndarray, texture: np.ndarray) -> list[float]:
    """The measures in MOTION, with speeds in picture widths a second, from a `Thumbnail`'s kind of vectors."""
    coded = ~np.isnan(vectors[..., 0]).ravel()
    vectors = np.where(np.isnan(vectors), np.float32(0), vectors)
    speeds = lengths(vectors)
    reliability = coded * _reliability(vectors, texture)
    reliable = reliability > min(max(1.2 * reliability.mean(), 0.3), 0.95)
    magnitude = speeds @ reliable / max(reliable.sum(), 1)
    camera = _pan_tilt_zoom(vectors.reshape(-1, 2), reliability**2 + 1e-9)
    # FFmpeg does not export the skipped flag, but an MPEG P-picture's skipped blocks have a zero vector.
    return [(coded & (speeds < STILL)).mean(), *np.array([magnitude, *camera]) / WIDTH]


def lengths(vectors: np.ndarray) -> np.ndarray:
    return np.hypot(vectors[..., 0], vectors[..., 1]).ravel()


def _reliability(vectors: np.ndarray, texture: np.ndarray) -> np.ndarray:
    """From 0 to 1: high where a block has texture to match, and its vector agrees with its neighbours'."""
    around = cv2.merge([cv2.medianBlur(axis, 3) for axis in cv2.split(vectors)])
    disagreement = lengths(vectors - around) / (1 + 0.25 * lengths(around))
    return np.minimum(texture / FULL_TEXTURE, 1) / (1 + disagreement**2)


def _pan_tilt_zoom(vectors: np.ndarray, weights: np.ndarray) -> tuple[float, float, float]:
    """Weighted least squares for vector = (pan, tilt) + zoom * position."""
    weights = weights / weights.sum()
    centre, shift = weights @ CENTRES, weights @ vectors
    offsets = CENTRES - centre
    zoom = weights @ (offsets * vectors).sum(axis=1) / (weights @ (offsets**2).sum(axis=1) + 1e-6)
    pan, tilt = shift - zoom * centre
    return pan, tilt, zoom
