"""A live programme's pictures and sound, as the same records that a file's chunks give."""

import math
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from queue import Full, Queue
from threading import Thread
from typing import Any

import av
import numpy as np
from av.video import VideoFrame

from ..broadcast.chunks import PICTURES, SOUND, Models
from ..replay.fitted import load_model as load_replay_model
from ..replay.frames import measure
from ..replay.thumbnails import prepare_decoder, thumbnails_of
from ..sound.blocks import ENOUGH, LOUDEST, MARGIN, RATE, Block
from ..sound.index import block_records
from ..sound.packets import JITTER
from ..sound.storage import load_model as load_sound_model
from .feed import TICK, Arrival, Coding, Feed

FRAMES_A_BATCH = 25
# Pictures that have waited this many seconds are given up, as far as the next key frame.
HOPELESS = 3.0


class Programme:
    """Works in threads of its own. Records gather in `found`, each after its kind."""

    def __init__(self, feed: Feed, models: Models, after: dict[str, float]) -> None:
        """`after` is the time of the last record of each kind that is already stored."""
        self._feed, self._looks, self._after = feed, load_replay_model(models.replay).looks, after[PICTURES]
        self._ear = _Ear(models, after[SOUND])
        self._pictures: Queue[Arrival] = Queue(2000)
        self.found: deque[tuple[str, np.ndarray]] = deque()
        self._threads = [Thread(target=work, daemon=True) for work in (self._listen, self._watch)]
        for thread in self._threads:
            thread.start()

    @property
    def is_working(self) -> bool:
        return all(thread.is_alive() for thread in self._threads)

    def _listen(self) -> None:
        while True:
            if (arrival := self._feed.take(60)) is None:
                continue
            if arrival.coding.kind == "video":
                with suppress(Full):
                    self._pictures.put_nowait(arrival)
            elif arrival.usable:
                self.found.extend((SOUND, rows) for rows in self._ear.hear(arrival))

    def _watch(self) -> None:
        for rows in measure(thumbnails_of(self._frames()), self._looks, FRAMES_A_BATCH):
            self.found.append((PICTURES, rows))

    def _frames(self) -> Iterator[tuple[float, VideoFrame]]:
        coding: Coding | None = None
        skipping, last = False, self._after
        for arrival in iter(self._pictures.get, None):
            if arrival.coding is not coding:
                coding, decoder = arrival.coding, arrival.coding.decoder()
                prepare_decoder(decoder)
            last = last if arrival.usable else max(last, arrival.time)
            late = self._feed.now - arrival.time - self._feed.lateness > HOPELESS
            skipping = (late and arrival.usable) or (skipping and not arrival.packet.is_keyframe)
            for frame in [] if skipping else _decoded(decoder, arrival):
                if (time := float((frame.pts or 0) * TICK)) > last + 1e-3:
                    yield (last := time), frame


class _Ear:
    """Lays decoded sound out on the match clock, and describes each second once its margin has come."""

    def __init__(self, models: Models, after: float) -> None:
        self._method = load_sound_model(models.sound)
        self._second = math.floor(after) + 1 if after >= 0 else None  # The next to describe.
        self._samples = np.full(0, np.nan, np.float32)  # From its margin on. NaN is missing.
        self._coding: Coding | None = None
        self._format: Any = None

    def hear(self, arrival: Arrival) -> Iterator[np.ndarray]:
        if arrival.coding is not self._coding:
            self._coding, self._decoder = arrival.coding, arrival.coding.decoder()
        if self._second is None:
            self._second = max(math.ceil(arrival.time), 0)
        sound = np.concatenate([np.zeros(0, np.float32), *map(self._resampled, _decoded(self._decoder, arrival))])
        while arrival.time >= self._second + 1 + MARGIN:
            yield self._described(self._second)
            self._second, self._samples = self._second + 1, self._samples[RATE:]
        at = round((arrival.time - self._second + MARGIN) * RATE)
        at = len(self._samples) if abs(at - len(self._samples)) < JITTER * RATE else at
        if at >= 0:
            self._samples = np.concatenate([_padded(self._samples, at), sound])

    def _resampled(self, frame: av.AudioFrame) -> np.ndarray:
        if (found := (frame.format.name, frame.layout.name, frame.sample_rate)) != self._format:
            self._format, self._resampler = found, av.AudioResampler("flt", "mono", RATE)
        frame.pts = None
        with suppress(av.FFmpegError, ValueError):
            return np.concatenate([each.to_ndarray()[0] for each in self._resampler.resample(frame)])
        return np.zeros(0, np.float32)

    def _described(self, second: int) -> np.ndarray:
        samples = _padded(self._samples, (1 + 2 * MARGIN) * RATE)
        missing = np.isfinite(samples[MARGIN * RATE : -MARGIN * RATE]).mean(keepdims=True) < ENOUGH
        block = Block(second, np.nan_to_num(samples).clip(-LOUDEST, LOUDEST), missing, np.zeros(1, bool))
        return block_records(block, self._method.hear(block.samples), self._method.heard)


def _padded(samples: np.ndarray, length: int) -> np.ndarray:
    return np.pad(samples[:length], (0, max(length - len(samples), 0)), constant_values=np.nan)


def _decoded(decoder: Any, arrival: Arrival) -> list[Any]:
    try:
        return decoder.decode(arrival.packet)
    except av.FFmpegError:
        return []
