"""One camera's part of tracking: observations in, sightings out."""

import numpy as np

from ..ball.spotting import BallSpotter
from ..boxes import BALL, PERSON
from ..match.spec import Pitch
from ..pitch.camera import CameraModel
from ..records import groups, joined, records
from ..teams.features import colour_features
from .crowding import kit_trust
from .placement import place
from .sightings import SIGHTING
from .view_tracker import ViewTracker


class View:
    def __init__(self, index: int, camera: CameraModel | None, pitch: Pitch, has_pictures: bool) -> None:
        self._index, self._camera, self._pitch, self._has_pictures = index, camera, pitch, has_pictures
        self._tracker = ViewTracker(fixed=camera is not None)
        self._spotter = camera and BallSpotter(camera, pitch)

    def sightings(self, observations: np.ndarray) -> np.ndarray:
        """Give observations in time order, call after call."""
        people = self._people(observations.compress(observations["kind"] == PERSON))
        balls = records(SIGHTING, observations.compress(observations["kind"] == BALL), camera=self._index)
        if not (self._spotter and len(balls)):
            return people
        sightings = joined([people, self._spotter.place(balls, people)], SIGHTING)
        return sightings.take(np.argsort(sightings["time"], kind="stable"))

    def _people(self, people: np.ndarray) -> np.ndarray:
        # Until the tracker fills it in, `tracklet` remembers each sighting's row in `people`.
        sightings = records(SIGHTING, people, camera=self._index, position=np.nan, tracklet=np.arange(len(people)))
        if self._camera:
            sightings = place(sightings, self._camera, self._pitch, check_heights=self._has_pictures)
        if self._has_pictures:
            colours = people["colours"][sightings["tracklet"]]
            sightings["shirt"], (sightings["kit"], sightings["look"]) = colours[:, 0], colour_features(colours)
            sightings["kit_trust"] = kit_trust(sightings)
            if not self._camera and len(colours):
                sightings["outside"] = ~_on_grass(colours[:, 3])
        for _, rows in groups(sightings["frame"]):
            sightings["tracklet"][rows] = self._tracker.step(sightings.take(rows))
        return sightings


def _on_grass(underfoot: np.ndarray) -> np.ndarray:
    """Green, or the colour that most people stand on: pitches can be parched, or under snow."""
    blue, green, red = np.log(underfoot + 20.0).T
    hues = np.column_stack([green - blue, green - red])
    is_green = (hues[:, 0] > 0.15) & (hues[:, 1] > 0.03)
    return is_green | (np.linalg.norm(hues - np.median(hues, axis=0), axis=1) < 0.15)
