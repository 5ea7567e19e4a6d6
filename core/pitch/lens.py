"""How rays become points of a picture: through one lens, or swept into a stitched panorama.

Rays are in the camera's axes (right, down, forward). Flat points are in focal lengths from the centre.
"""

from dataclasses import dataclass

import numpy as np

SEAM_KNOTS = 8


def spread(angles: np.ndarray, bend: float) -> np.ndarray:
    """A ray at angle t from the axis lands tan(bend * t) / bend focal lengths from the centre.

    So `bend` is 1 for a pinhole, 0.5 for a stereographic lens and 0 for an equidistant fisheye; below 0 the
    tangent becomes a sine, which gives the equisolid lens at -0.5.
    """
    bend = bend if abs(bend) > 1e-6 else 1e-6
    turned = bend * angles
    return np.where(np.abs(turned) < 1.55, (np.tan if bend > 0 else np.sin)(turned) / bend, np.nan)


def gather(distances: np.ndarray, bend: float) -> np.ndarray:
    """The inverse of `spread`."""
    bend = bend if abs(bend) > 1e-6 else 1e-6
    with np.errstate(invalid="ignore"):
        return (np.arctan if bend > 0 else np.arcsin)(bend * distances) / bend


def through_lens(rays: np.ndarray, bend: float) -> np.ndarray:
    sideways = np.maximum(np.hypot(rays[:, 0], rays[:, 1]), 1e-12)
    return rays[:, :2] * (spread(np.arctan2(sideways, rays[:, 2]), bend) / sideways)[:, None]


def out_of_lens(flat: np.ndarray, bend: float) -> np.ndarray:
    radius = np.maximum(np.hypot(flat[:, 0], flat[:, 1]), 1e-12)
    angle = gather(radius, bend)
    return np.column_stack([flat * (np.sin(angle) / radius)[:, None], np.cos(angle)])


@dataclass(frozen=True)
class Sweep:
    """A panorama: bearing runs across the picture by the camera's `bend`, and elevation down it by `rise`.

    With bend, rise and flare it is equirectangular at (0, 0, 0), cylindrical at (0, 1, 0), Pannini's at
    (0.5, 1, 0.5) and a pinhole's at (1, 1, 1).
    """

    rise: float
    flare: float  # How much taller things grow towards the sides.
    seams: np.ndarray  # Pixels by which the stitching has moved the picture, at knots across its width.

    def flatten(self, rays: np.ndarray, bend: float) -> np.ndarray:
        bearing = np.arctan2(rays[:, 0], rays[:, 2])
        elevation = np.arctan2(rays[:, 1], np.hypot(rays[:, 0], rays[:, 2]))
        return np.column_stack([spread(bearing, bend), spread(elevation, self.rise) / self._squeeze(bearing)])

    def rays(self, flat: np.ndarray, bend: float) -> np.ndarray:
        bearing = gather(flat[:, 0], bend)
        elevation = gather(flat[:, 1] * self._squeeze(bearing), self.rise)
        level = np.cos(elevation)
        return np.column_stack([np.sin(bearing) * level, np.sin(elevation), np.cos(bearing) * level])

    def stitch(self, pixels: np.ndarray, width: int) -> np.ndarray:
        return pixels + self._moves(pixels, width)

    def unstitch(self, pixels: np.ndarray, width: int) -> np.ndarray:
        ideal = pixels
        for _ in range(4):
            ideal = pixels - self._moves(ideal, width)
        return ideal

    def _moves(self, pixels: np.ndarray, width: int) -> np.ndarray:
        return np.exp(-0.5 * (pixels[:, :1] * (SEAM_KNOTS - 1) / width - np.arange(SEAM_KNOTS)) ** 2) @ self.seams

    def _squeeze(self, bearing: np.ndarray) -> np.ndarray:
        squeeze = 1 - self.flare * (1 - np.cos(bearing))
        return np.where(squeeze > 0.01, squeeze, np.nan)
