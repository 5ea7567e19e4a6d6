"""The driver's side of the live cameras: keeping each one's actor going, and its account."""

import math
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import astuple, replace
from typing import Any

import numpy as np
import ray

from ...actors.live import Counters, LiveCameraActor
from ...core.live.observer import Report
from ...core.live.recordings import CAMERAS
from ...core.live.sources import LiveCamera
from ...core.match.spec import LONGEST_MATCH
from ...core.media.recording import SEAM
from ..crew import first_line, is_loss
from ..nodes import detection_for
from ..record import placement
from ..seating import seat_cameras
from ..warnings import about_registration
from .state import State, log

# Two, so that an actor never waits for the driver.
CALLS_IN_FLIGHT = 2
RATE_SECONDS = 5.0
RETRY = 5.0
OPEN_END = float(LONGEST_MATCH)
CLOSING_SECONDS = 30.0


class Watch:
    """One camera. Its index stays its own, even once it has been removed."""

    def __init__(self, state: State, index: int, name: str, counters: Counters) -> None:
        self._state, self.index, self.name, self.counters = state, index, name, counters
        self.camera: LiveCamera | None = None  # None while it is removed.
        self.watermark, self.patience, self.lateness, self.dropped = -math.inf, 0.0, 0.0, 0
        self._recent: deque[np.ndarray] = deque()
        self._problem: str | None = None
        self._lag = 0.0

    @property
    def facts(self) -> dict[str, Any]:
        return self._state.record["cameras"][self.name]

    def is_up(self, now: float) -> bool:
        return self.camera is not None and now - self.watermark <= self.patience

    def take(self, report: Report, now: float) -> None:
        self.watermark, self.patience, self.lateness = report.watermark, report.patience, report.lateness
        self.dropped += report.dropped
        self.facts.update(report.facts)
        if report.size and self.camera:
            self._place(report)
        for text in report.warnings:
            self._state.journal.warn(f"camera {self.name}: {text}")
        if report.problem and report.problem != self._problem:
            self._problem = report.problem
            log.warning("camera %s: %s; trying again", self.name, report.problem)
        if len(report.frames):
            self._count(report, now)

    def note_silence(self, now: float) -> None:
        """At once, so that overlays hide while the camera is out."""
        gaps, silent_since = self.facts["gaps"], self.counters.time
        if self.camera and now - silent_since > self.patience + SEAM and not (gaps and gaps[-1]["end"] == OPEN_END):
            gaps.append({"start": round(silent_since, 3), "end": OPEN_END})

    def close_gap(self, end: float) -> None:
        gaps = self.facts["gaps"]
        if gaps and gaps[-1]["end"] == OPEN_END:
            gaps.pop()
        if end - self.counters.time > SEAM and self.facts["start"] is not None:
            self._state.journal.note_gap(self.name, self.counters.time, end)

    def health(self, now: float) -> dict[str, float]:
        while self._recent and self._recent[0]["time"][-1] < now - self._lag - RATE_SECONDS:
            self._recent.popleft()
        return {
            "up": float(self.is_up(now)),
            "frame_rate": sum(map(len, self._recent)) / RATE_SECONDS,
            "detect_rate": sum(int(frames["searched"].sum()) for frames in self._recent) / RATE_SECONDS,
            "lag": round(self._lag if self.is_up(now) else now - self.counters.time, 3),
            "dropped": self.dropped,
        }

    def _place(self, report: Report) -> None:
        assert self.camera and report.size
        self.facts.update(placement(report.registration, report.size, self._state.match.pitch))
        points = report.registration.points if report.registration else self.camera.points
        self.camera = replace(self.camera, size=report.size, points=points)
        for text in about_registration(report.registration) if report.registration else ():
            self._state.journal.warn(f"camera {self.name}: {text}")

    def _count(self, report: Report, now: float) -> None:
        times = report.frames["time"].tolist()
        if not report.problem and (self._problem or self.facts["start"] is None):
            self._problem = None
            log.info("camera %s: receiving from %.1f s", self.name, times[0])
        for time in times:
            self.close_gap(time)
            self.facts["start"] = round(time, 3) if self.facts["start"] is None else self.facts["start"]
            self.counters = replace(self.counters, time=time)
        tracklet = int(report.sightings["tracklet"].max(initial=self.counters.tracklet))
        self.counters, self._lag = Counters(int(report.frames["frame"][-1]), times[-1], tracklet), now - times[-1]
        self._recent.append(report.frames)


class Rig:
    def __init__(self, state: State, counters: list[list[Any]], on_report: Callable[[int, Report], None]) -> None:
        self._state, self._on_report, self._detection = state, on_report, detection_for(state.plan.settings)
        self.watches = [
            Watch(state, index, camera.name, Counters(*counters[index]) if index < len(counters) else Counters())
            for index, camera in enumerate(state.match.cameras)
        ]
        assert state.plan.live
        self.known = {camera.name: camera for camera in state.plan.live.cameras}  # As each was last.
        self._usher = ThreadPoolExecutor(1)
        self._seating: dict[Watch, Future[None]] = {}
        self._retries: dict[Watch, float] = {}
        self._closed = False

    @property
    def counters(self) -> list[Any]:
        return [astuple(watch.counters) for watch in self.watches]

    def named(self, name: str) -> Watch | None:
        return next((watch for watch in self.watches if watch.name.casefold() == name.casefold()), None)

    def connect(self, watch: Watch, camera: LiveCamera) -> None:
        watch.camera = replace(
            camera, size=camera.size or (watch.facts["start"] and tuple(watch.facts["size"])) or None
        )
        watch.facts.pop("removed", None)
        watch.facts["end"] = None
        self._retries[watch] = -math.inf

    def disconnect(self, watch: Watch) -> Any:
        """Gives the call that ends once its recording is safe."""
        self.known |= {watch.name: watch.camera} if watch.camera else {}
        state, watch.camera = self._state, None
        watch.close_gap(watch.counters.time)
        state.calls.forget(watch.index)
        self._retries.pop(watch, None)
        return state.crew[watch.index].end.remote() if watch.index in state.crew else None

    def remove(self, watch: Watch) -> None:
        def dismiss(_: object) -> None:
            self._state.crew.dismiss([watch.index])

        if (ended := self.disconnect(watch)) is not None:
            self._state.calls.add(watch.index, ended, dismiss, dismiss)
        watch.facts.update(removed=True, end=round(watch.counters.time, 3))

    def keep_going(self, now: float) -> None:
        state = self._state
        for watch in [watch for watch, due in self._retries.items() if due <= now]:
            if watch.index not in state.calls and watch not in self._seating:
                del self._retries[watch]
                self._seating[watch] = self._usher.submit(
                    seat_cameras, state.crew, LiveCameraActor, {watch.index: True}, state.plan.settings, self._check
                )
        for watch in [watch for watch, seated in self._seating.items() if seated.done()]:
            if error := self._seating.pop(watch).exception():
                self._restart(watch, error)
            elif watch.camera and watch not in self._retries:  # Else it has been removed meanwhile, with its actor.
                self._begin(watch, watch.camera)
            else:
                state.crew.dismiss([watch.index])
        for watch in self.watches:
            watch.note_silence(now)

    def close(self, end: float) -> None:
        self._closed, ending = True, []
        self._usher.shutdown(cancel_futures=True)
        for watch in self.watches:
            if watch.camera:
                ending.append(self.disconnect(watch))
                if end - watch.counters.time > watch.patience + SEAM:
                    watch.close_gap(end)
        with suppress(ValueError):
            ray.wait(ending := list(filter(None, ending)), num_returns=len(ending), timeout=CLOSING_SECONDS)
        self._state.crew.dismiss([watch.index for watch in self.watches])

    def set_offset(self, watch: Watch, seconds: float) -> None:
        watch.facts["offset"] = round(seconds, 3)
        if watch.index in self._state.calls:
            self._state.crew[watch.index].set_offset.remote(seconds)

    def _check(self) -> None:
        if self._closed:
            raise InterruptedError

    def _begin(self, watch: Watch, camera: LiveCamera) -> None:
        state = self._state
        spec = state.feed_spec(camera.address, watch.facts["offset"], f"{CAMERAS}/{watch.name}")
        begun = state.crew[watch.index].begin.remote(
            watch.index, camera, spec, state.match.pitch, self._detection, watch.counters
        )
        state.calls.add(watch.index, begun, watch.facts.update, lambda error: self._restart(watch, error))
        for _ in range(CALLS_IN_FLIGHT):
            self._ask(watch)

    def _ask(self, watch: Watch) -> None:
        def take(report: Report) -> None:
            self._ask(watch)
            watch.take(report, self._state.now)
            self._on_report(watch.index, report)

        answer = self._state.crew[watch.index].report.remote()
        self._state.calls.add(watch.index, answer, take, lambda error: self._restart(watch, error))

    def _restart(self, watch: Watch, error: BaseException) -> None:
        state = self._state
        state.crew.dismiss([watch.index])
        state.journal.count("recoveries")
        if not is_loss(error):
            state.journal.warn(f"camera {watch.name}: {first_line(error)}")
        if watch.camera:
            self._retries[watch] = state.now + RETRY * (not is_loss(error))
