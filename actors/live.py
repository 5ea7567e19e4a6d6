"""The actors of a live match. The driver holds all that must outlast one, so a lost actor loses nothing."""

import pickle
from dataclasses import dataclass

import cv2
import numpy as np
import ray

from ..core.boxes import PERSON
from ..core.errors import InputError
from ..core.live.feed import Feed, FeedSpec
from ..core.live.observer import LiveObserver, Look, Report
from ..core.live.sources import LiveCamera
from ..core.match.spec import Match, Pitch
from ..core.match.timeline import Span
from ..core.media.picture import Picture
from ..core.pitch.registration import Registration, register
from ..core.placing.confirming import confirmed
from ..core.placing.movements import Movements
from ..core.s3 import patient
from ..core.setup import regions_for
from ..core.store.work import Work
from ..core.teams.model import TeamModel
from ..core.tracking.fusion import Fused, Fuser
from ..core.tracking.view import View
from .camera import Detection
from .finishing import Finished, finish_tracks


@dataclass(frozen=True)
class Counters:
    """Where a camera's last actor left off."""

    frame: int = -1
    time: float = 0.0
    tracklet: int = 0


@ray.remote
class LiveCameraActor:
    def begin(
        self, index: int, camera: LiveCamera, spec: FeedSpec, pitch: Pitch, detection: Detection, after: Counters
    ) -> dict[str, object]:
        cv2.setNumThreads(1)
        self._index, self._camera, self._pitch, self._detection, self._after = index, camera, pitch, detection, after
        self._feed = Feed(spec)
        self._movements: Movements | None = None
        self._observer = LiveObserver(self._feed, detection.rate, (after.frame, after.time), camera.size, self._prepare)
        return detection.placement(filming=True)

    def report(self) -> Report:
        report = self._observer.report()
        report.warnings += self._movements.notes if self._movements else []
        return report

    def set_offset(self, seconds: float) -> None:
        self._feed.offset = seconds

    def end(self) -> None:
        self._feed.close()

    def _prepare(self, picture: Picture, report: Report) -> Look:
        report.size, report.registration = picture.size, self._registered(picture, report)
        model, detection = report.registration.camera if report.registration else None, self._detection
        regions = regions_for(report.registration, self._pitch, picture.size)
        detect = detection.detector(report.registration, regions, self._pitch)
        movements = self._movements = Movements(picture.size)
        describe, view = detection.describer(), View(self._index, model, self._pitch, has_pictures=True)
        detect(picture)  # The first search is slow.

        def look(picture: Picture, number: int, at: float) -> tuple[np.ndarray, np.ndarray]:
            observations = describe(picture, detect(picture, at), number, at)
            sightings = view.sightings(observations)
            movements.add(observations)
            sightings["tracklet"][sightings["tracklet"] > 0] += self._after.tracklet
            return observations, sightings

        return look

    def _registered(self, picture: Picture, report: Report) -> Registration | None:
        if self._camera.points is None:
            report.warnings.append("gave no metres, since a live camera needs 'points' that place it on the pitch")
            return None
        try:
            clicked = register(self._camera.points, picture.size)
        except InputError as error:
            report.warnings.append(f"gave no metres, since its points cannot be used: {error}")
            return None
        return confirmed(clicked, [(0, picture)], self._pitch)


@ray.remote
class LiveFusionActor:
    def begin(self, match: Match, start: float, ids_taken: int, state: bytes | None) -> None:
        """An earlier run of the same match has given out the ids up to `ids_taken`."""
        self._fuser: Fuser = pickle.loads(state) if state else Fuser(match, start)
        self._taken = ids_taken

    def fuse(
        self, sightings: np.ndarray, end: float, teams: TeamModel | None, with_state: bool
    ) -> tuple[Fused, bytes | None]:
        kept, aliases, online = self._fuser.fuse(sightings.copy(), end, teams)
        kept["track"][(kept["track"] > 0) & (kept["kind"] == PERSON)] += self._taken
        online["id"][online["id"] > 0] += self._taken
        fused = Fused(kept, [(alias + self._taken, track + self._taken) for alias, track in aliases], online)
        return fused, pickle.dumps(self._fuser) if with_state else None

    @patient
    def finish(self, match: Match, work: Work, span: Span, windows: range, teams: TeamModel | None) -> Finished:
        return finish_tracks(match, work, span, windows, teams, on_air=True)
