"""One camera's candidates for the ball: where each would lie on the pitch, and for how long it has not moved."""

import numpy as np

from ..boxes import centres, feet
from ..match.spec import Pitch
from ..pitch.camera import CameraModel
from ..pitch.markings import PERSON_HEIGHT, distance_outside
from ..records import groups, joined, records
from ..tracking.crowding import most_covered, overlaps

RADIUS = 0.11
SPOT = np.dtype([("id", "i4"), ("centre", "c16"), ("born", "f8"), ("seen", "f8"), ("hits", "i4")], align=True)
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
        balls = balls.compress(distance_outside(self._pitch, balls["position"]) < FURTHEST_OUTSIDE)
        boxes = balls["box"]
        steadied, reaches = (centres(boxes) - balls["sway"]) @ np.array([1, 1j]), SPOT_REACH * boxes[:, 3]
        for _, rows in groups(balls["frame"]):
            spots = self._rest(steadied[rows], reaches[rows], balls["time"][rows[0]])
            balls["tracklet"][rows], balls["rested"][rows] = spots["id"], spots["seen"] - spots["born"]
        balls["lift"] = _lifts(balls, people)
        rows, _, shared = overlaps(boxes, balls["frame"], people["box"], people["frame"])
        balls["score"] *= 1 - (1 - ON_A_PERSON) * most_covered(boxes, rows, shared)
        return balls.compress(balls["rested"] < FURNITURE_AFTER)

    def _rest(self, pixels: np.ndarray, reaches: np.ndarray, time: float) -> np.ndarray:
        """The spot of each candidate in one frame. Pixels are complex numbers."""
        spots = self._spots
        spots = spots.compress(time - spots["seen"] < np.minimum(MEMORY_A_HIT * spots["hits"], LONGEST_MEMORY))
        fresh = records(SPOT, id=self._last_id + 1 + np.arange(len(pixels)), centre=pixels, born=time)
        spots = self._spots = joined([spots, fresh], SPOT)
        self._last_id = (self._last_id + len(pixels)) % 2**30
        # The oldest spot within reach, which at worst is the candidate's own.
        rows = (np.abs(pixels[:, None] - spots["centre"]) < reaches[:, None]).argmax(axis=1)
        own = spots.take(rows)
        own["hits"] += 1
        own["seen"] = time
        own["centre"] += (pixels - own["centre"]) / own["hits"]
        spots.put(rows, own)
        return own


def _lifts(balls: np.ndarray, people: np.ndarray) -> np.ndarray:
    """How high each ball would be if the person who seems nearest were touching it; 0 if nobody could be."""
    standing, heights, pixels = feet(people["box"]), people["box"][:, 3:], centres(balls["box"])
    within_reach = np.hstack(
        [standing - heights * (ARM_REACH, JUMP_REACH), heights * (2 * ARM_REACH, JUMP_REACH + 0.2)]
    )
    points = np.hstack([pixels, np.full_like(pixels, 0.01)])
    ball, person, _ = overlaps(points, balls["frame"], within_reach, people["frame"])
    aside, above = ((standing[person] - pixels[ball]) / heights[person]).T
    order = np.lexsort((np.abs(aside), ball))
    nearest = order[np.unique(ball[order], return_index=True)[1]]
    return np.bincount(ball[nearest], np.maximum(above[nearest], 0) * PERSON_HEIGHT, len(balls))
