"""A physical camera: where it stands, where it looks, and how its lens bends rays."""

from dataclasses import dataclass, replace

import numpy as np

from .lens import Sweep, out_of_lens, through_lens
from .markings import PERSON_HEIGHT
from .relief import ground_heights

HALF_TURN = np.array([-1.0, -1.0, 1.0])


@dataclass(frozen=True)
class CameraModel:
    """Maps between the pitch and a picture. Points that have no counterpart come out as NaN.

    Heights count from the ground beneath the point.
    """

    size: tuple[int, int]
    origin: np.ndarray  # Where the rays start.
    rotation: np.ndarray  # From pitch axes to the camera's right, down and forward.
    focal: np.ndarray  # 2 x 2, in pixels.
    centre: np.ndarray
    bend: float  # See `lens.spread`.
    sweep: Sweep | None = None  # For a stitched panorama.
    relief: np.ndarray | None = None
    located: bool = True  # Few points, or a long lens, map the ground well and yet leave the origin vague.

    @property
    def position(self) -> np.ndarray | None:
        """The camera's centre in metres, if it is known."""
        return self.origin if self.located else None

    def to_image(self, ground: np.ndarray, height: float | np.ndarray = 0.0) -> np.ndarray:
        points = np.empty((len(ground), 3))
        points[:, :2] = ground
        points[:, 2] = height if self.relief is None else height + ground_heights(self.relief, ground)
        return self.pixels((points - self.origin) @ self.rotation.T)

    def pixels(self, rays: np.ndarray) -> np.ndarray:
        """Where rays in the camera's own axes land."""
        if self.sweep:
            return self.sweep.stitch(self.sweep.flatten(rays, self.bend) @ self.focal.T + self.centre, self.size[0])
        return through_lens(rays, self.bend) @ self.focal.T + self.centre

    def rays(self, pixels: np.ndarray) -> np.ndarray:
        """Unit directions in pitch axes."""
        ideal = self.sweep.unstitch(pixels, self.size[0]) if self.sweep else pixels
        flat = (ideal - self.centre) @ np.linalg.inv(self.focal).T
        return (self.sweep.rays if self.sweep else out_of_lens)(flat, self.bend) @ self.rotation

    def to_ground(self, pixels: np.ndarray, height: float = 0.0) -> np.ndarray:
        rays = self.rays(pixels)
        run = rays[:, :2] / np.where(rays[:, 2:] < -1e-6, -rays[:, 2:], np.nan)
        level = ground = self.origin[:2] + run * (self.origin[2] - height)
        if self.relief is not None:
            for _ in range(4):
                ground = level - run * ground_heights(self.relief, ground)[:, None]
        return ground

    def turned(self) -> "CameraModel":
        """The camera that sees the same picture from the other touchline."""
        relief = None if self.relief is None else self.relief[::-1, ::-1]
        return replace(self, origin=self.origin * HALF_TURN, rotation=self.rotation * HALF_TURN, relief=relief)

    def metres_per_pixel(self, pixels: np.ndarray) -> np.ndarray:
        """The 2 x 2 derivative of `to_ground` at each pixel."""
        here = self.to_ground(pixels)
        return np.stack([(self.to_ground(pixels + step) - here) * 10 for step in np.eye(2) / 10], axis=2)

    def person_heights(self, ground: np.ndarray) -> np.ndarray:
        """The height in pixels of the box around someone who stands at each point."""
        places = (ground + np.array([(0, 0), (0, 0), (0.01, 0), (0, 0.01)])[:, None]).reshape(-1, 2)
        pixels = self.to_image(places, np.repeat([0, PERSON_HEIGHT, 0, 0], len(ground))).reshape(4, -1, 2)
        upright, *steps = np.linalg.norm(pixels[1:] - pixels[0], axis=2)
        # Seen from above a person is still as large as their stride, and few points fix the vertical poorly.
        lying = 100 * PERSON_HEIGHT * np.hypot(*steps)
        return np.clip(upright, 0.3 * lying, 1.2 * lying)

    def shows(self, pixels: np.ndarray) -> np.ndarray:
        return np.all((pixels >= 0) & (pixels < self.size), axis=1)
