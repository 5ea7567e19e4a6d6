"""Following a camera that is knocked or shaken, by points on the lines that it was fitted to."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from ..boxes import DETECTION, feet
from ..detection.regions import Region
from ..match.spec import Pitch
from ..media.picture import Picture
from ..pitch.camera import CameraModel
from ..pitch.registration import Registration
from ..records import extended, records
from ..setup import regions_for
from .anchors import Anchors

Detect = Callable[[Picture], np.ndarray]
Load = Callable[[list[Region], CameraModel | None], Detect]
SWAYED = extended(DETECTION, ("sway", "f4", 2))
FEWEST_ANCHORS = 30
# In diagonals of the picture: what passes for no movement, and what the searched regions leave room for.
STILL, ROOM = 0.0004, 0.005
LOOKS_BETWEEN_HUNTS = 10
SAME_SCENE, THUMBNAIL_WIDTH = 0.9, 96


def following(load: Load, registration: Registration | None, regions: list[Region], pitch: Pitch) -> Detect:
    """The camera's detector, which also tells each box's `sway` where the camera can be followed."""
    detect = load(regions, registration.camera if registration else None)
    if not registration or len(registration.anchors) < FEWEST_ANCHORS:
        return detect
    return FollowingDetector(detect, load, registration, pitch)


class Follower:
    def __init__(self, anchors: Anchors) -> None:
        self._anchors, self._turn = anchors, np.eye(3)
        self._trusted: Picture | None = None  # The last in which the camera's aim was known.
        self._failures = 0

    def __call__(self, picture: Picture) -> np.ndarray | None:
        """The rotation from the calibrated camera's axes to those in this picture; None if that is lost."""
        turn = self._anchors.locked(picture, self._turn)
        if turn is None and self._failures % LOOKS_BETWEEN_HUNTS == 0:
            turn = self._anchors.hunted(picture)
        self._failures = self._failures + 1 if turn is None else 0
        if turn is not None:
            self._turn = np.eye(3) if self._anchors.apart(turn, np.eye(3)) < STILL else turn
        elif not (self._trusted and _same_scene(picture, self._trusted)):
            return None  # With the scene the same, only fog, snow or dusk has hidden the lines.
        self._trusted = picture
        return self._turn


class FollowingDetector:
    def __init__(self, detect: Detect, load: Load, registration: Registration, pitch: Pitch) -> None:
        self._detect, self._load, self._registration, self._pitch = detect, load, registration, pitch
        self._anchors = Anchors(registration.camera, registration.anchors)
        self._follow = Follower(self._anchors)
        self._planned_for, self._before = np.eye(3), np.eye(3)

    def __call__(self, picture: Picture) -> np.ndarray:
        camera, turn = self._registration.camera, self._follow(picture)
        if turn is None:
            return records(SWAYED, self._detect(picture), sway=np.nan)
        aimed = replace(camera, rotation=turn @ camera.rotation)
        # Once it has come to rest, since planning takes longer than a frame.
        if self._anchors.apart(turn, self._planned_for) > ROOM > 4 * self._anchors.apart(turn, self._before):
            self._plan(aimed, turn)
        found, self._before = records(SWAYED, self._detect(picture)), turn
        if not np.array_equal(turn, np.eye(3)):
            standing = feet(found["box"]).astype(float)
            found["sway"] = standing - camera.pixels(aimed.rays(standing) @ camera.rotation.T)
        return found

    def _plan(self, aimed: CameraModel, turn: np.ndarray) -> None:
        regions = regions_for(replace(self._registration, camera=aimed), self._pitch, aimed.size)
        self._detect, self._planned_for = self._load(regions, aimed), turn


def _same_scene(one: Picture, other: Picture) -> bool:
    shrink = one.size[0] / THUMBNAIL_WIDTH
    greys = (cv2.cvtColor(each.crop(0, 0, *each.size, shrink), cv2.COLOR_BGR2GRAY) for each in (one, other))
    first, second = (cv2.Laplacian(grey, cv2.CV_32F).ravel() for grey in greys)
    return bool(first @ second > SAME_SCENE * np.linalg.norm(first) * np.linalg.norm(second))
