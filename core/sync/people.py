"""Boxes as people on the pitch, and the paths that they take in a few seconds."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from ..boxes import centres
from ..match.spec import Pitch
from ..pitch.camera import CameraModel
from ..pitch.markings import distance_outside
from ..records import extended, records
from ..tracking.placement import place
from ..tracking.sightings import SIGHTING

STEP = extended(SIGHTING, ("velocity", "f4", 2))
SMOOTHING = 0.3  # Seconds.
NEIGHBOURS = 6
# In heights of a box: how far it may move in a second, and how far it jitters.
FASTEST, JITTER = 4.0, 0.15
# Keeps each frame's points to themselves in a search for the nearest.
FRAME_APART = 1e5


def on_pitch(observations: np.ndarray, camera: CameraModel, pitch: Pitch) -> np.ndarray:
    """Sightings of those who are wholly in the picture, since a box that is cut moves with the cut."""
    low, high = observations["box"][:, :2], observations["box"][:, :2] + observations["box"][:, 2:]
    whole = (low[:, 0] > 1) & (high < np.array(camera.size) - 2).all(axis=1)
    sightings = place(records(SIGHTING, observations[whole]), camera, pitch, check_heights=False)
    return sightings[distance_outside(pitch, sightings["position"]) < 2]


def follow(sightings: np.ndarray) -> np.ndarray:
    """`STEP` records, with smooth positions, of those who can be followed through several frames."""
    times, frames = np.unique(sightings["time"], return_inverse=True)
    if len(times) < NEIGHBOURS:
        return np.zeros(0, STEP)
    interval = float(np.median(np.diff(times)))
    steps = records(STEP, sightings, tracklet=_tracklets(sightings["box"], frames, interval))
    return _smoothed(steps[np.lexsort((steps["time"], steps["tracklet"]))], max(SMOOTHING, interval))


def nearest_in_frame(
    points: np.ndarray, frames: np.ndarray, others: np.ndarray, their_frames: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Distances to, and rows of, the `count` nearest others in each point's frame. Infinite where there are none."""
    tree = KDTree(np.column_stack([others, their_frames * FRAME_APART]))
    return tree.query(np.column_stack([points, frames * FRAME_APART]), range(1, count + 1), 0, 2, FRAME_APART / 2)


def _tracklets(boxes: np.ndarray, frames: np.ndarray, interval: float) -> np.ndarray:
    """Boxes of one frame and the next are joined where neither has a rival. One frame may be missed."""
    places, starts, ends = centres(boxes), [], []
    has_next, has_last = np.zeros((2, len(boxes)), bool)
    for step in (1, 2):
        first, second = np.flatnonzero(~has_next), np.flatnonzero(~has_last)
        distances, nearest = nearest_in_frame(places[first], frames[first] + step, places[second], frames[second], 2)
        reach = boxes[first, 3] * (JITTER + FASTEST * interval * step)
        clear = (distances[:, 0] < reach) & (distances[:, 1] > 1.5 * distances[:, 0])
        first, second = first[clear], second[nearest[clear, 0]]
        alone = np.bincount(second, minlength=len(boxes))[second] == 1
        has_next[first[alone]] = has_last[second[alone]] = True
        starts.append(first[alone])
        ends.append(second[alone])
    joins = np.concatenate(starts), np.concatenate(ends)
    return connected_components(coo_array((np.ones(len(joins[0])), joins), (len(boxes),) * 2), directed=False)[1]


def _smoothed(steps: np.ndarray, width: float) -> np.ndarray:
    """A straight line through each step's neighbours gives its place and velocity."""
    around = np.arange(len(steps))[:, None] + np.arange(-NEIGHBOURS, NEIGHBOURS + 1)
    rows = around.clip(0, len(steps) - 1)
    lags = steps["time"][rows] - steps["time"][:, None]
    weights = np.exp(-0.5 * (lags / width) ** 2) * (rows == around)
    weights *= steps["tracklet"][rows] == steps["tracklet"][:, None]
    weights /= weights.sum(axis=1, keepdims=True)
    middle = (weights * lags).sum(axis=1, keepdims=True)
    variance = (weights * (lags - middle) ** 2).sum(axis=1, keepdims=True)
    positions = steps["position"][rows]
    steps["velocity"] = np.einsum("nk,nkd->nd", weights * (lags - middle), positions) / np.maximum(variance, 1e-6)
    steps["position"] = np.einsum("nk,nkd->nd", weights, positions) - middle * steps["velocity"]
    return steps[variance[:, 0] > 0.35 * width**2]
