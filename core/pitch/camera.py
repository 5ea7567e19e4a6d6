"""A physical camera: where it stands, where it looks, and how its lens bends rays."""

from dataclasses import dataclass

import numpy as np

from .markings import PERSON_HEIGHT


@dataclass(frozen=True)
class CameraModel:
    """Maps between the pitch and a picture. Points that have no counterpart come out as NaN.

    A ray at angle t from the axis lands tan(bend * t) / bend focal lengths from the centre. So `bend` is
    1 for a pinhole, 0.5 for a stereographic lens and 0 for an equidistant fisheye; below 0 the tangent
    becomes a sine, which gives the equisolid lens at -0.5.
    """

    size: tuple[int, int]
    position: np.ndarray
    rotation: np.ndarray  # From pitch axes to the camera's right, down and forward.
    focal: np.ndarray  # 2 x 2, in pixels.
    centre: np.ndarray
    bend: float

    def to_image(self, ground: np.ndarray, height: float | np.ndarray = 0.0) -> np.ndarray:
        points = np.column_stack([ground, np.broadcast_to(height, len(ground))])
        rays = (points - self.position) @ self.rotation.T
        sideways = np.maximum(np.hypot(rays[:, 0], rays[:, 1]), 1e-12)
        bend = self._safe_bend
        turned = bend * np.arctan2(sideways, rays[:, 2])
        radius = np.where(np.abs(turned) < 1.55, (np.tan if bend > 0 else np.sin)(turned) / bend, np.nan)
        return (rays[:, :2] * (radius / sideways)[:, None]) @ self.focal.T + self.centre

    def rays(self, pixels: np.ndarray) -> np.ndarray:
        """Unit directions in pitch axes."""
        flat = (pixels - self.centre) @ np.linalg.inv(self.focal).T
        radius = np.maximum(np.hypot(flat[:, 0], flat[:, 1]), 1e-12)
        bend = self._safe_bend
        with np.errstate(invalid="ignore"):
            angle = (np.arctan if bend > 0 else np.arcsin)(bend * radius) / bend
        return np.column_stack([flat * (np.sin(angle) / radius)[:, None], np.cos(angle)]) @ self.rotation

    def to_ground(self, pixels: np.ndarray, height: float = 0.0) -> np.ndarray:
        rays = self.rays(pixels)
        reach = (height - self.position[2]) / np.where(rays[:, 2] < -1e-6, rays[:, 2], np.nan)
        return self.position[:2] + rays[:, :2] * reach[:, None]

    def metres_per_pixel(self, pixels: np.ndarray) -> np.ndarray:
        """The 2 x 2 derivative of `to_ground` at each pixel."""
        here = self.to_ground(pixels)
        return np.stack([(self.to_ground(pixels + step) - here) * 10 for step in np.eye(2) / 10], axis=2)

    def person_heights(self, ground: np.ndarray) -> np.ndarray:
        """The height in pixels of the box around someone who stands at each point."""
        feet = self.to_image(ground)
        upright = np.linalg.norm(self.to_image(ground, PERSON_HEIGHT) - feet, axis=1)
        # Seen from above a person is still as large as their stride, and few points fix the vertical poorly.
        steps = [np.linalg.norm(self.to_image(ground + step) - feet, axis=1) for step in np.eye(2) / 100]
        lying = 100 * PERSON_HEIGHT * np.hypot(*steps)
        return np.clip(upright, 0.3 * lying, 1.2 * lying)

    def shows(self, pixels: np.ndarray) -> np.ndarray:
        return np.all((pixels >= 0) & (pixels < self.size), axis=1)

    @property
    def _safe_bend(self) -> float:
        return self.bend if abs(self.bend) > 1e-6 else 1e-6
