"""From a box in a picture to a place on the pitch, with how sure that place is."""

import numpy as np

from ..boxes import feet
from ..match.spec import Pitch
from ..pitch.camera import CameraModel
from ..pitch.markings import RUN_OFF, distance_outside
from ..pitch.stature import USUAL_MISFIT, statures
from .crowding import legs_hidden

# How far the foot of a box strays, across and down, in heights of the box.
FOOT_ERROR = np.array([0.06, 0.04])
# A calibration's own error: in diagonals of the picture, and in metres that no picture explains.
CALIBRATION_PIXELS, CALIBRATION_METRES = 0.0012, 0.3
# Against the height that the calibration expects: from a child or someone bent over, to a loose box.
HEIGHT_RATIOS = (0.5, 1.6)
# Single boxes get some room, since whole tracks are judged against the run-off later.
SLACK = 1.5


def place(sightings: np.ndarray, camera: CameraModel, pitch: Pitch, check_heights: bool) -> np.ndarray:
    """Fill in position, noise and bias, and keep only those who could be someone on or by the pitch."""
    boxes = sightings["box"].astype(float)
    standing = feet(boxes) - sightings["sway"]
    ground = camera.to_ground(standing)
    expected = camera.person_heights(ground)
    # Where the picture's lower edge cuts off the feet, the head still tells where they are.
    cut_below = feet(boxes)[:, 1] > camera.size[1] - 2
    standing[cut_below, 1] += np.maximum(expected - boxes[:, 3], 0)[cut_below]
    ground[cut_below] = camera.to_ground(standing[cut_below])
    # Judged before any legs are supposed, which would lift people off a bench and onto the pitch.
    outside = distance_outside(pitch, ground)
    cut_beside = (boxes[:, 0] < 1) | (boxes[:, 0] + boxes[:, 2] > camera.size[0] - 1)
    error = 0.5 + boxes[:, 3:] * FOOT_ERROR * (1 + np.column_stack([cut_beside, 3 * cut_below]))
    if check_heights:
        stature = np.where(cut_below, 1, statures(sightings, expected))
        # A box too short or too tall has missed the head or the feet. Behind someone else, it is the feet.
        error[:, 1] += np.maximum(np.abs(stature - 1) - USUAL_MISFIT, 0) * expected
        short = (stature < 1 - USUAL_MISFIT / 2) & legs_hidden(sightings)
        standing[short, 1] += (boxes[:, 3] * (1 / stature - 1))[short]
        ground[short] = camera.to_ground(standing[short])
    slopes = camera.metres_per_pixel(standing)
    across = slopes.transpose(0, 2, 1)
    sightings["position"] = ground
    sightings["noise"] = (slopes * error[:, None] ** 2) @ across
    pixel_error = CALIBRATION_PIXELS * np.hypot(*camera.size)
    sightings["bias"] = pixel_error**2 * slopes @ across + CALIBRATION_METRES**2 * np.eye(2)
    sightings["build"] = np.nan_to_num(np.log(boxes[:, 2:] / expected[:, None]))
    sightings["outside"] = outside > RUN_OFF
    plausible = outside < RUN_OFF + SLACK
    plausible &= np.isfinite(slopes).all(axis=(1, 2))
    if check_heights:
        ratios = boxes[:, 3] / expected
        plausible &= (ratios < HEIGHT_RATIOS[1]) & ((ratios > HEIGHT_RATIOS[0]) | cut_below | (boxes[:, 1] < 1))
    return sightings.compress(plausible)
