"""Turning a recording into windows of observations."""

from collections.abc import Callable, Iterator

import numpy as np

from ..media.picture import Picture
from ..media.reader import Frame, Gap, read
from ..media.recording import Recording
from ..observations import FRAME, OBSERVATION, WINDOW, Window, window_of
from .choice import Detect


class VideoObserver:
    """Windows in rising order share one pass over the files; any other order starts a new pass."""

    def __init__(
        self,
        recording: Recording,
        detect: Detect,
        describe: Callable[[Picture, np.ndarray, int, float], np.ndarray],
        rate: float | None,
        threads: int,
    ) -> None:
        self._recording, self._detect, self._rate, self._threads = recording, detect, rate, threads
        self._describe = describe
        self._items: Iterator[Frame | Gap] = iter(())
        self._upcoming: Frame | Gap | None = None
        self._next_window: int | None = None

    def observe(self, index: int) -> Window:
        if index != self._next_window:
            self._items = read(self._recording, index * WINDOW, self._rate, self._threads)
            self._upcoming = next(self._items, None)
        self._next_window = index + 1
        frames, observations, gaps = [], [], []
        while (item := self._upcoming) is not None:
            if window_of(item.start if isinstance(item, Gap) else item.time) > index:
                break
            if isinstance(item, Gap):
                gaps.append((item.start, item.end))
            else:
                frames.append((item.number, item.time, item.picture is not None))
                if item.picture is not None:
                    observations.append(self._search(item, item.picture))
            self._upcoming = next(self._items, None)
        rows = np.concatenate(observations or [np.zeros(0, OBSERVATION)])
        return Window(np.array(frames, FRAME), rows, gaps, last=item is None)

    def _search(self, frame: Frame, picture: Picture) -> np.ndarray:
        return self._describe(picture, self._detect(picture, frame.time), frame.number, frame.time)
