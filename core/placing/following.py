"""Following a camera that is knocked or shaken, by points on the lines that it was fitted to."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..boxes import DETECTION, feet
from ..detection.choice import Detect
from ..detection.regions import Region
from ..match.spec import Pitch
from ..media.picture import Picture
from ..pitch.camera import CameraModel
from ..pitch.registration import Registration
from ..records import extended, records
from ..setup import regions_for
from .anchors import Anchors
from .scenery import Scenery

Load = Callable[[list[Region], CameraModel | None], Detect]
Recall = Callable[[], Picture | None]  # The picture that the camera was calibrated on.
SWAYED = extended(DETECTION, ("sway", "f4", 2))
FEWEST_ANCHORS = 30
# In diagonals of the picture: what passes for no movement of the lines, and of the scenery, and
# what the searched regions leave room for.
STILL, UNMOVED, ROOM = 0.0004, 0.002, 0.005
LOOKS_BETWEEN_HUNTS = 10


def following(
    load: Load,
    registration: Registration | None,
    regions: list[Region],
    pitch: Pitch,
    calibrated: Recall = lambda: None,
) -> Detect:
    """The camera's detector, which also tells each box's `sway` where the camera can be followed."""
    detect = load(regions, registration.camera if registration else None)
    if not registration or len(registration.anchors) < FEWEST_ANCHORS:
        return detect
    return FollowingDetector(detect, load, registration, pitch, calibrated)


class Follower:
    def __init__(self, anchors: Anchors, calibrated: Recall = lambda: None) -> None:
        self._anchors, self._calibrated, self._turn = anchors, calibrated, np.eye(3)
        self._locked: Picture | None = None  # The last in which the lines were found.
        self._failures, self._has_held = 0, False
        self._is_same: Callable[[Picture], bool] | None = None

    def __call__(self, picture: Picture) -> np.ndarray | None:
        """The rotation from the calibrated camera's axes to those in this picture; None if that is lost."""
        if self._is_same and self._is_same(picture):
            return self._turn
        turn, self._is_same = self._anchors.locked(picture, self._turn), None
        if turn is None and self._failures % LOOKS_BETWEEN_HUNTS == 0:
            turn = self._anchors.hunted(picture)
            self._has_held = turn is None and self._is_unmoved(picture)
        if turn is None:
            self._failures += 1
            return self._turn if self._has_held else None
        self._turn = np.eye(3) if self._anchors.apart(turn, np.eye(3)) < STILL else turn
        self._locked, self._failures, self._is_same = picture, 0, self._anchors.watch(picture, turn)
        return self._turn

    def _is_unmoved(self, picture: Picture) -> bool:
        """Then only fog, snow or glare has hidden the lines."""
        self._locked = self._locked or self._calibrated()
        return self._locked is not None and Scenery(self._locked).shift(picture, UNMOVED) is not None


class FollowingDetector:
    def __init__(
        self, detect: Detect, load: Load, registration: Registration, pitch: Pitch, calibrated: Recall
    ) -> None:
        self._detect, self._load, self._registration, self._pitch = detect, load, registration, pitch
        self._anchors = Anchors(registration.camera, registration.anchors)
        self._follow = Follower(self._anchors, calibrated)
        self._planned_for, self._before = np.eye(3), np.eye(3)

    def __call__(self, picture: Picture, time: float | None = None) -> np.ndarray:
        camera, turn = self._registration.camera, self._follow(picture)
        if turn is None:
            return records(SWAYED, self._detect(picture, time), sway=np.nan)
        aimed = replace(camera, rotation=turn @ camera.rotation)
        # Once it has come to rest, since planning takes longer than a frame.
        if self._anchors.apart(turn, self._planned_for) > ROOM > 4 * self._anchors.apart(turn, self._before):
            self._plan(aimed, turn)
        found, self._before = records(SWAYED, self._detect(picture, time)), turn
        if not np.array_equal(turn, np.eye(3)):
            standing = feet(found["box"]).astype(float)
            found["sway"] = standing - camera.pixels(aimed.rays(standing) @ camera.rotation.T)
        return found

    def _plan(self, aimed: CameraModel, turn: np.ndarray) -> None:
        regions = regions_for(replace(self._registration, camera=aimed), self._pitch, aimed.size)
        self._detect, self._planned_for = self._load(regions, aimed), turn
