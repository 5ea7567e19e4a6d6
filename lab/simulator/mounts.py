"""Cameras wherever a club might put one, on grounds in any state: the cases that placing a camera must meet."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import av
import cv2
import numpy as np

from ...core.match.spec import Pitch
from ...core.media.picture import Picture
from ...core.pitch.camera import CameraModel
from ...core.pitch.markings import half_size
from ...core.pitch.relief import HILL_GRID, HILLS_Y
from .filming import KITS, film
from .play import Play
from .rig import SimulatedCamera, framing
from .stadium import Weathering

WIDEST_VIEW = 150.0  # Degrees across the picture.
SIZES = ((105, 68), (105, 68), (100, 64), (96, 60), (110, 72), (102, 68), (91, 55), (92, 66), (112, 64))
# The stretch of the pitch in view, in halves of its length.
VIEWS = {"whole": (-1, 1), "half": (-1, 0.12), "end third": (-1, -0.28), "middle third": (-0.38, 0.38)}


@dataclass(frozen=True)
class Mount:
    camera: SimulatedCamera
    pitch: Pitch
    view: str

    def moments(self, seed: int, count: int = 11, apart: float = 7.0) -> Iterator[tuple[float, Picture]]:
        """Frames as a decoder would give them, without the cost of encoding."""
        camera = replace(self.camera, fps=1 / apart)
        for time, pixels in film(Play(self.pitch, seed), camera, count * apart, KITS, 0.0):
            yield time, picture_of(pixels)


def picture_of(pixels: np.ndarray) -> Picture:
    frame = av.VideoFrame.from_ndarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2YUV_I420).astype(np.uint8), format="yuv420p")
    frame.colorspace = 5
    return Picture(frame, (pixels.shape[1], pixels.shape[0]))


def knocked(pixels: np.ndarray, camera: CameraModel, degrees: np.ndarray) -> tuple[np.ndarray, CameraModel]:
    """The picture once the camera has tilted, panned and rolled by so much, and that camera."""
    moved = replace(camera, rotation=cv2.Rodrigues(np.radians(degrees))[0] @ camera.rotation)
    coarse = np.array(camera.size) // 8
    grid = (np.indices(coarse).T + 0.5) * camera.size / coarse
    sources = camera.pixels(moved.rays(grid.reshape(-1, 2)) @ camera.rotation.T).reshape(grid.shape)
    flow = cv2.resize(np.nan_to_num(sources - grid).astype(np.float32), camera.size)
    return cv2.remap(pixels, flow, None, cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP), moved  # type: ignore[call-overload]


def random_mount(seed: int, size: tuple[int, int] = (1920, 1080)) -> Mount:
    """From 5 to 30 m up, by either touchline or a corner, through any lens from a pinhole to a fisheye."""
    random = np.random.default_rng(seed)
    length, width = SIZES[random.integers(len(SIZES))]
    pitch, view = Pitch(length=length, width=width), list(VIEWS)[seed % len(VIEWS)]
    while (model := _aimed(pitch, VIEWS[view], size, random)) is None:
        pass
    crown = random.uniform(0, 0.08) * np.cos(HILLS_Y * np.pi / 68)
    model = replace(model, relief=crown + random.normal(0, 0.02, HILL_GRID))
    wear, shadow, floodlit, small_pitches = random.random(4) < (0.5, 0.4, 0.25, 0.2)
    weathering = Weathering(0.3 * float(wear), 0.55 * float(shadow), bool(floodlit), bool(small_pitches))
    camera = SimulatedCamera(f"mount{seed}", model.turned() if random.random() < 0.5 else model, weathering=weathering)
    return Mount(camera, pitch, view)


def _aimed(
    pitch: Pitch, stretch: tuple[float, float], size: tuple[int, int], random: np.random.Generator
) -> CameraModel | None:
    half, end, height = half_size(pitch), random.choice([-1, 1]), random.uniform(5, 30)
    shown = np.array([(end * x, y) for x in np.linspace(*stretch, 9) for y in (-1, 0, 1)]) * (half + 1)
    back = random.uniform(4, 12) + height * random.uniform(0.3, 1.2)
    x = random.uniform(-10, 10) + shown[:, 0].mean() * random.random()
    if stretch[0] == -1 and random.random() < 0.3:
        x, back = -end * (half[0] + 0.7 * back), 0.7 * back
    model = framing(shown, np.array([x, -half[1] - back, height]), size, random.choice([1, 0.7, 0.4, 0, -0.5]))
    sides = model.rays(np.array([(0, size[1] / 2), (size[0] / 2, size[1] / 2)]))
    if not 2 * np.degrees(np.arccos(sides[0] @ sides[1])) <= (120 if model.bend == 1 else WIDEST_VIEW):
        return None
    askew = cv2.Rodrigues(np.radians(random.normal(0, (1.5, 1, 1.5))))[0]
    return replace(model, rotation=askew @ model.rotation, centre=model.centre + random.normal(0, 0.005 * size[0], 2))
