"""The ground on which two cameras can see the same people."""

from collections.abc import Sequence

import numpy as np
from scipy.ndimage import maximum_filter

from ..match.spec import Pitch
from ..pitch.camera import CameraModel
from ..pitch.markings import RUN_OFF, half_size

SMALLEST_SEEN = 9  # Pixels of height.
# Metres: between the points that are tried, and around the shared ones, since calibrations differ and people move.
STEP, MARGIN = 0.5, 5.0


def in_view(camera: CameraModel, ground: np.ndarray) -> np.ndarray:
    """Whether someone who stands at each point is whole in the picture, and large enough to find."""
    feet, heights = camera.to_image(ground), camera.person_heights(ground)
    margin = np.nan_to_num(heights)[:, None] * (0.3, 0.1)
    return camera.shows(feet - margin) & camera.shows(feet + margin) & (heights > SMALLEST_SEEN)


def ground_in_view(camera: CameraModel, pitch: Pitch) -> np.ndarray:
    """A flag for each point of a grid over the pitch. Read backwards, it is that of the camera half turned."""
    grid = np.stack(np.meshgrid(np.linspace(-1, 1, 106), np.linspace(-1, 1, 35)), axis=-1).reshape(-1, 2)
    return in_view(camera, grid * half_size(pitch))


def shared_ground(camera: CameraModel, others: Sequence[CameraModel], pitch: Pitch) -> np.ndarray:
    """Points in this camera's view that are in or near another's."""
    grid = np.stack(np.meshgrid(*(np.arange(-half, half, STEP) for half in half_size(pitch) + RUN_OFF)), axis=-1)
    ground = grid.reshape(-1, 2)
    theirs = np.any([in_view(other, ground) for other in others], axis=0).reshape(grid.shape[:2])
    near = ground[maximum_filter(theirs, round(2 * MARGIN / STEP) + 1).ravel()]
    return near[camera.shows(camera.to_image(near)) & (camera.person_heights(near) > 1)]
