"""Cameras around a simulated pitch."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ...core.match.spec import Pitch
from ...core.pitch.camera import CameraModel
from ...core.pitch.markings import RUN_OFF, half_size, landmarks
from .stadium import Weathering

OVERLAP = 8.0  # Metres that each camera sees of its neighbour's share.


@dataclass(frozen=True)
class SimulatedCamera:
    name: str
    model: CameraModel
    fps: float = 25.0
    offset: float = 0.0
    exposure: tuple[float, float, float] = (1.0, 1.0, 1.0)  # Gains for blue, green and red.
    weathering: Weathering | None = None

    def frame_times(self, seconds: float) -> np.ndarray:
        """On the match clock, up to the end of the match."""
        return self.offset + np.arange(math.ceil((seconds - self.offset) * self.fps - 1e-6)) / self.fps

    def clicked_points(self, pitch: Pitch, random: np.random.Generator, slip: float = 0.7) -> np.ndarray:
        """Rows of u, v, x, y for the landmarks in view, each clicked about `slip` pixels off."""
        ground = landmarks(pitch)
        pixels = self.model.to_image(ground) + random.normal(0, slip, ground.shape)
        return np.hstack([pixels, ground])[self.model.shows(pixels)]


def rig(
    count: int, pitch: Pitch | None = None, size: tuple[int, int] = (1920, 1080), bend: float = 0.3
) -> list[SimulatedCamera]:
    """Cameras that share the pitch's length between them: from the main stand, or beyond three from both."""
    half = half_size(pitch or Pitch()) + RUN_OFF
    sides = [-1] * count if count <= 3 else [-1, 1] * (count // 2) + [-1] * (count % 2)
    cameras = []
    for index, side in enumerate(sides):
        edges = np.linspace(-half[0], half[0], sides.count(side) + 1)[sides[:index].count(side) :][:2]
        left, right = np.clip(edges + (-OVERLAP, OVERLAP), -half[0], half[0])
        position = np.array([0.7 * edges.mean(), side * (half[1] + 22), 17.0])
        share = np.array([(x, y) for x in np.linspace(left, right, 9) for y in (-half[1], half[1])])
        cameras.append(SimulatedCamera(f"cam{index + 1}", framing(share, position, size, bend)))
    return cameras


def framing(ground: np.ndarray, position: np.ndarray, size: tuple[int, int], bend: float) -> CameraModel:
    """A level camera at `position` that just takes in these points."""
    rays = np.column_stack([ground, np.zeros(len(ground))]) - position
    forward = (rays / np.linalg.norm(rays, axis=1, keepdims=True)).mean(axis=0)
    model = CameraModel(size, position, np.eye(3), np.eye(2), np.zeros(2), bend)
    for _ in range(4):
        right = np.cross(forward, (0, 0, 1))
        axes = np.array([right, np.cross(forward, right), forward])
        model = replace(model, rotation=axes / np.linalg.norm(axes, axis=1, keepdims=True))
        flat = np.vstack([model.to_image(ground), model.to_image(ground, 2.0)])
        forward = model.rays((flat.min(axis=0) + flat.max(axis=0))[None] / 2)[0]
    focal = 0.98 * (np.array(size) / 2 / np.abs(flat).max(axis=0)).min()
    return replace(model, focal=focal * np.eye(2), centre=np.array(size) / 2)
