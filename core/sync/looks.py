"""A look at the people in a few parts of one file, on the file's own clock."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import cached_property
from itertools import islice

import numpy as np
from av.video import VideoFrame

from ..boxes import PERSON
from ..detection.supplied import SuppliedBoxes, SuppliedObserver
from ..media.files import VideoFile, open_video
from ..media.key_frames import decoded_alone, key_packets
from ..media.packets import timed_packets
from ..media.picture import Picture
from ..media.reader import decode_from, use_every_core
from ..observations import OBSERVATION, window_of
from ..records import records
from ..tracking.matching import START_SCORE

RATE = 5  # Searches a second in an excerpt. Twice as many find a lag no better.
# Seconds. Key frames further apart are too few for a short stretch, which is then decoded.
SPARSE_KEY_FRAMES, SHORT_STRETCH = 3.0, 45.0
WORTH_SEEKING = 15.0


class BoxLook:
    """At a file of detections, where looking costs next to nothing."""

    is_cheap = True
    still_interval = 0.0

    def __init__(self, source: SuppliedBoxes) -> None:
        self._source = source
        self.duration = source.frame_count / source.fps

    def excerpt(self, start: float, end: float) -> np.ndarray:
        """`OBSERVATION` records of people, `RATE` times a second."""
        return self.stills(start, end, 1 / RATE)

    def stills(self, start: float, end: float, spacing: float) -> np.ndarray:
        """As `excerpt`, at whichever moments are cheapest, about `spacing` seconds apart."""
        start, end = max(start, 0), min(end, self.duration)
        windows = range(window_of(start), window_of(end) + 1)
        rows = _joined(_people(self._observer.observe(window).observations) for window in windows)
        return thinned(rows[(rows["time"] >= start) & (rows["time"] < end)], spacing)

    def rest(self) -> None:
        """Let go of what only a further look would need."""
        self.__dict__.pop("_observer", None)

    @cached_property
    def _observer(self) -> SuppliedObserver:
        return SuppliedObserver(self._source)


class VideoLook:
    """As `BoxLook`, at a video. No frame is searched twice, and an excerpt that grows is decoded once."""

    is_cheap = False

    def __init__(self, file: VideoFile, detect: Callable[[Picture], np.ndarray]) -> None:
        self._file, self._detect = file, detect
        self.duration = file.duration
        self._found: dict[float, np.ndarray] = {}
        self._decoded: list[list[float]] = []  # Stretches, of which `_frames` continues the last.
        self._frames: Iterator[tuple[float, VideoFrame]] | None = None

    def excerpt(self, start: float, end: float) -> np.ndarray:
        start, end = max(start, 0), min(end, self.duration)
        if not any(first <= start and end <= last for first, last in self._decoded):
            self._decode(start, end)
        return thinned(_joined(self._found[time] for time in sorted(self._found) if start <= time < end), 1 / RATE)

    def stills(self, start: float, end: float, spacing: float) -> np.ndarray:
        start, end = max(start, 0), min(end, self.duration)
        if end - start < SHORT_STRETCH and spacing < SPARSE_KEY_FRAMES < self.still_interval:
            return thinned(self.excerpt(start, end), spacing)
        if spacing < WORTH_SEEKING:
            return _joined(self._key_frames(start, end, spacing))
        firsts = np.arange(start, end, spacing).tolist()
        return _joined(rows for first in firsts for rows in islice(self._key_frames(first, end, spacing), 1))

    def rest(self) -> None:
        self._frames = None

    @cached_property
    def still_interval(self) -> float:
        """Seconds between key frames."""
        container, stream = open_video(self._file.path)
        with container:
            packets = islice(timed_packets(container, stream, self._file), round(20 / self._file.interval))
            keys = [packet.is_keyframe for _, packet in packets]
        return len(keys) * self._file.interval / max(sum(keys), 1)

    def _decode(self, start: float, end: float) -> None:
        if not (self._frames and self._decoded[-1][0] <= start <= self._decoded[-1][1] + self.still_interval):
            self._frames = decode_from(self._file, start, use_every_core, RATE)
            self._decoded.append([start, start])
        for time, frame in self._frames:
            self._search(time, frame)
            if time >= end:
                break
        self._decoded[-1][1] = end

    def _key_frames(self, start: float, end: float, spacing: float) -> Iterator[np.ndarray]:
        tick = -math.inf
        with closing(key_packets(self._file, start, end)) as packets:
            for time, packet in packets:
                if time // spacing > tick:
                    tick = time // spacing
                    for frame in [] if round(time, 3) in self._found else decoded_alone(packet):
                        self._search(time, frame)
                    yield self._found.get(round(time, 3), _joined([]))

    def _search(self, time: float, frame: VideoFrame) -> None:
        if (time := round(time, 3)) not in self._found:
            found = self._detect(Picture(frame, self._file.size, self._file.quarter_turns))
            self._found[time] = _people(records(OBSERVATION, found, time=time))


Look = BoxLook | VideoLook


def thinned(rows: np.ndarray, spacing: float) -> np.ndarray:
    """Only the first frame in each `spacing` seconds."""
    times = np.unique(rows["time"])
    _, firsts = np.unique((times + min(0.2 * spacing, 0.02)) // spacing, return_index=True)
    return rows[np.isin(rows["time"], times[firsts])]


def _people(rows: np.ndarray) -> np.ndarray:
    return rows[(rows["kind"] == PERSON) & (rows["score"] >= START_SCORE)]


def _joined(parts: Iterable[np.ndarray]) -> np.ndarray:
    return np.concatenate([np.zeros(0, OBSERVATION), *parts], dtype=OBSERVATION)
