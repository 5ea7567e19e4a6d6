"""One camera's candidates for the ball: where each would lie on the pitch, and for how long it has not moved."""

import numpy as np

from ..boxes import centres, feet, intersections
from ..match.spec import Pitch
from ..pitch.camera import CameraModel
from ..pitch.markings import PERSON_HEIGHT, distance_outside
from ..records import groups, records

RADIUS = 0.11
SPOT = np.dtype([("id", "i4"), ("centre", "f4", 2), ("born", "f8"), ("seen", "f8"), ("hits", "i4")], align=True)
SPOT_REACH = 0.45  # In sizes of the box.
MEMORY_A_HIT, LONGEST_MEMORY = 3.0, 60.0  # Seconds for which an empty spot is remembered.
# No stoppage leaves the ball in one place this long, and what it rules out need not be stored.
FURNITURE_AFTER = 150.0
FURTHEST_OUTSIDE = 60.0  # Metres. A high ball seems to lie far beyond the pitch.
# What is left of the score of a candidate on someone: boots, socks and heads pass for balls.
ON_A_PERSON = 0.75
ARM_REACH, JUMP_REACH = 0.4, 1.5  # In heights of a person.


class BallSpotter:
    def __init__(self, camera: CameraModel, pitch: Pitch) -> None:
        self._camera, self._pitch = camera, pitch
        self._spots = np.zeros(0, SPOT)
        self._last_id = 0

    def place(self, balls: np.ndarray, people: np.ndarray) -> np.ndarray:
        """Fill in these sightings, and keep those that could be the ball. Give them in time order, call after call."""
        pixels = centres(balls["box"]).astype(float) - balls["sway"]
        balls["position"] = self._camera.to_ground(pixels, RADIUS)
        balls["lean"] = balls["position"] - self._camera.to_ground(pixels, RADIUS + 1)
        balls = balls[distance_outside(self._pitch, balls["position"]) < FURTHEST_OUTSIDE]
        around = dict(groups(people["frame"]))
        for frame, rows in groups(balls["frame"]):
            boxes = balls["box"][rows]
            steadied = np.hstack([boxes[:, :2] - balls["sway"][rows], boxes[:, 2:]])
            balls["tracklet"][rows], balls["rested"][rows] = self._rest(steadied, balls["time"][rows[0]])
            bodies = people["box"][around.get(frame, [])]
            balls["lift"][rows] = _lifts(centres(boxes), bodies)
            covered = intersections(boxes, bodies).max(axis=1, initial=0)
            balls["score"][rows] *= 1 - (1 - ON_A_PERSON) * covered / (boxes[:, 2] * boxes[:, 3])
        return balls[balls["rested"] < FURNITURE_AFTER]

    def _rest(self, boxes: np.ndarray, time: float) -> tuple[np.ndarray, np.ndarray]:
        """The spot of each box, and that spot's age."""
        spots, pixels = self._spots, centres(boxes)
        spots = spots[time - spots["seen"] < np.minimum(MEMORY_A_HIT * spots["hits"], LONGEST_MEMORY)]
        fresh = records(SPOT, id=self._last_id + 1 + np.arange(len(boxes)), centre=pixels, born=time)
        spots = np.concatenate([spots, fresh], dtype=SPOT)
        self._last_id = (self._last_id + len(boxes)) % 2**30
        # The oldest spot within reach, which at worst is the box's own.
        rows = np.argmax(
            ((pixels[:, None] - spots["centre"]) ** 2).sum(axis=2) < (SPOT_REACH * boxes[:, 3:]) ** 2, axis=1
        )
        spots["hits"][rows] += 1
        spots["seen"][rows] = time
        spots["centre"][rows] += (pixels - spots["centre"][rows]) / spots["hits"][rows, None]
        self._spots = spots
        return spots["id"][rows], time - spots["born"][rows]


def _lifts(pixels: np.ndarray, bodies: np.ndarray) -> np.ndarray:
    """How high each ball would be if the person who seems nearest were touching it; 0 if nobody could be."""
    if not len(bodies):
        return np.zeros(len(pixels))
    aside, above = np.moveaxis((feet(bodies) - pixels[:, None]) / bodies[:, 3:], 2, 0)
    distances = np.where((above > -0.2) & (above < JUMP_REACH), np.abs(aside), np.inf)
    lifts = above[np.arange(len(pixels)), distances.argmin(axis=1)] * PERSON_HEIGHT
    return np.maximum(lifts, 0) * (distances.min(axis=1) < ARM_REACH)
