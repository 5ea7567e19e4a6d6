"""One live camera: from packets to reports of what it sees."""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from av.video import VideoFrame

from ..media.picture import Picture
from ..media.recording import same_shape
from ..observations import FRAME, OBSERVATION
from ..pitch.registration import Registration
from ..tracking.sightings import SIGHTING
from .feed import Feed
from .watching import Watcher

LONGEST_SILENCE = 0.15  # Seconds between reports.
# Seconds for which fusion waits on a silent camera, and the most that a busy one adds to that.
SLACK, LONGEST_LAG = 0.35, 1.5
Size = tuple[int, int]
# From a picture, its frame's number and its time, to observations and sightings.
Look = Callable[[Picture, int, float], tuple[np.ndarray, np.ndarray]]


@dataclass
class Report:
    watermark: float = -math.inf  # Every sighting before this match time has been sent.
    patience: float = 0.0  # A watermark that is older than this means that the camera has gone silent.
    lateness: float = 0.0  # How long after their time its sightings have lately been ready.
    frames: np.ndarray = field(default_factory=lambda: np.zeros(0, FRAME))
    observations: np.ndarray = field(default_factory=lambda: np.zeros(0, OBSERVATION))
    sightings: np.ndarray = field(default_factory=lambda: np.zeros(0, SIGHTING))
    dropped: int = 0
    problem: str | None = None
    size: Size | None = None  # With the registration, once the first picture has come.
    registration: Registration | None = None
    facts: dict[str, Any] = field(default_factory=dict)  # For `run.json`.
    warnings: list[str] = field(default_factory=list)


class LiveObserver:
    def __init__(
        self,
        feed: Feed,
        rate: float | None,
        after: tuple[int, float],
        size: Size | None,
        prepare: Callable[[Picture, Report], Look],
    ) -> None:
        """`after` is the number and time of the last frame before this one took over.

        `prepare` is called with the first picture. All are scaled to `size`, or to the first one's.
        """
        self._feed, self._watcher, self._prepare = feed, Watcher(feed, rate, after[1]), prepare
        self._number, self._size = after[0], size
        self._sent_size: Size | None = None
        self._look: Look | None = None
        self._lags: deque[float] = deque([0.0], maxlen=20)  # Of the latest searches, as each ended.

    def report(self) -> Report:
        """Work until a frame has been searched, or a moment has passed."""
        report, frames, deadline = Report(), [], time.monotonic() + LONGEST_SILENCE
        dropped, searched = self._watcher.dropped, False
        while not searched and (left := deadline - time.monotonic()) > 0 and (arrival := self._feed.take(left)):
            for at, frame in self._watcher.frames(arrival):
                self._number += 1
                was_searched = frame is not None and self._search(frame, at, report)
                frames.append((self._number, at, was_searched))
                searched |= was_searched
        report.frames, report.dropped = np.array(frames, FRAME), self._watcher.dropped - dropped
        report.watermark, report.problem = max(self._watcher.last, self._watcher.due), self._feed.problem
        report.lateness = self._feed.lateness + max(max(self._lags), 0)
        report.patience = report.lateness + SLACK
        report.facts |= {"clock": "sender" if self._feed.by_sender else "arrival"} if frames else {}
        if self._feed.recorder and self._feed.recorder.problem:
            report.warnings.append(f"part of its feed was not recorded: {self._feed.recorder.problem}")
        return report

    def _search(self, frame: VideoFrame, at: float, report: Report) -> bool:
        picture = Picture(frame, self._size_for(frame, report))
        if self._look is None:
            self._look = self._prepare(picture, report)
            return False  # By now it is old.
        observations, sightings = self._look(picture, self._number, at)
        report.observations = np.concatenate([report.observations, observations], dtype=OBSERVATION)
        report.sightings = np.concatenate([report.sightings, sightings], dtype=SIGHTING)
        self._lags.append(min(self._feed.now - at - self._feed.lateness, LONGEST_LAG))
        return True

    def _size_for(self, frame: VideoFrame, report: Report) -> Size:
        sent = round(frame.width * self._watcher.aspect), frame.height
        size = self._size = self._size or sent
        if sent != self._sent_size and not same_shape(sent, size):
            report.warnings.append(
                f"it sends {sent[0]} x {sent[1]}, another shape than {size[0]} x {size[1]}; "
                "its positions are wrong if it now shows another part of the pitch"
            )
        self._sent_size = sent
        return size
