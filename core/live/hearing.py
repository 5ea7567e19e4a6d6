"""A live programme's sound, as the same records that a file's chunks give."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import av
import numpy as np

from ..broadcast.chunks import Models
from ..sound.blocks import ENOUGH, LOUDEST, MARGIN, RATE, Block
from ..sound.index import block_records
from ..sound.packets import JITTER
from ..sound.storage import load_model as load_sound_model
from .arrivals import Arrival, Coding
from .decoding import Decoder


class Ear:
    """Lays decoded sound out on the match clock, and describes each second once its margin has come."""

    def __init__(self, models: Models, after: float) -> None:
        self._method = load_sound_model(models.sound)
        self._second = math.floor(after) + 1 if after >= 0 else None  # The next to describe.
        self._samples = np.full(0, np.nan, np.float32)  # From its margin on. NaN is missing.
        self._coding: Coding | None = None
        self._format: Any = None

    def hear(self, arrival: Arrival) -> Iterator[np.ndarray]:
        if arrival.coding is not self._coding:
            self._coding, self._decoder = arrival.coding, Decoder(arrival.coding)
        if self._second is None:
            self._second = max(math.ceil(arrival.time), 0)
        sound = np.concatenate([np.zeros(0, np.float32), *map(self._resampled, self._decoder.decode(arrival.packet))])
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
