"""A live programme's pictures and sound, as the same records that a file's chunks give."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from queue import Full, Queue
from threading import Thread

import numpy as np
from av.video import VideoFrame

from ..broadcast.chunks import PICTURES, SOUND, Models
from ..replay.fitted import load_model as load_replay_model
from ..replay.frames import measure
from ..replay.thumbnails import prepare_decoder, thumbnails_of
from .arrivals import TICK, Arrival, Coding
from .decoding import Decoder
from .feed import Feed
from .hearing import Ear

FRAMES_A_BATCH = 25
# Pictures that have waited this many seconds are given up, as far as the next key frame.
HOPELESS = 3.0


class Programme:
    """Works in threads of its own. Records gather in `found`, each after its kind."""

    def __init__(self, feed: Feed, models: Models, after: dict[str, float]) -> None:
        """`after` is the time of the last record of each kind that is already stored."""
        self._feed, self._looks, self._after = feed, load_replay_model(models.replay).looks, after[PICTURES]
        self._ear = Ear(models, after[SOUND])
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
                coding, decoder = arrival.coding, Decoder(arrival.coding)
                prepare_decoder(decoder.context)
            last = last if arrival.usable else max(last, arrival.time)
            late = self._feed.now - arrival.time - self._feed.lateness > HOPELESS
            skipping = (late and arrival.usable) or (skipping and not arrival.packet.is_keyframe)
            for frame in [] if skipping else decoder.decode(arrival.packet):
                if (time := float((frame.pts or 0) * TICK)) > last + 1e-3:
                    yield (last := time), frame
