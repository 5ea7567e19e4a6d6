"""Decoding a live camera, and choosing the frames to search so that it never falls behind."""

import heapq
import math
from collections.abc import Iterator

from av.video import VideoFrame

from .arrivals import TICK, Arrival, Coding
from .decoding import Decoder
from .feed import Feed

# Seconds that a frame may wait here: before its search is skipped, and before decoding skips to a key frame.
STALE, HOPELESS = 0.12, 0.8
# However busy the machine, a frame that has been decoded is searched this often, or nobody could be followed.
LONGEST_UNSEARCHED = 0.3
# Some cameras send no key frames, and heal a damaged picture by themselves.
LONGEST_WAIT_FOR_KEY = 5.0
REORDERED = 4


class Watcher:
    def __init__(self, feed: Feed, rate: float | None, after: float) -> None:
        """Frames up to the match time `after` are passed over."""
        self._feed, self._rate = feed, rate
        self._coding: Coding | None = None
        self._decoder: Decoder
        self._undecoded: list[float] = []
        self._skipping_since: float | None = None
        self.last = self.due = after  # The latest frame's time, and the time before which none will be searched.
        self._searched = after
        self.dropped = 0  # Searches that were skipped.

    @property
    def aspect(self) -> float:
        return self._decoder.aspect if self._coding else 1.0

    @property
    def is_skipping(self) -> bool:
        return self._skipping_since is not None

    def frames(self, arrival: Arrival) -> Iterator[tuple[float, VideoFrame | None]]:
        """The frames that this packet completes, in order, with pictures for those to be searched."""
        if arrival.coding is not self._coding:
            self._coding, self._decoder, self._undecoded = arrival.coding, Decoder(arrival.coding), []
            self._has_shown, self._unusable_until = False, -math.inf
        if not arrival.usable:
            self._unusable_until = max(self._unusable_until, arrival.time + TICK)
        heapq.heappush(self._undecoded, arrival.time)
        for frame in self._decoded(arrival):
            time = float((frame.pts or 0) * TICK)
            while self._undecoded and self._undecoded[0] < time + TICK:
                if (earlier := heapq.heappop(self._undecoded)) < time - TICK and self._has_shown:
                    yield from self._given(earlier, None)
            self._has_shown = True
            yield from self._given(time, None if frame.is_corrupt else frame)
        while len(self._undecoded) > (REORDERED if self.is_skipping else 8 * REORDERED):
            time = heapq.heappop(self._undecoded)
            yield from self._given(time, None) if self.is_skipping else ()

    def _waited(self, time: float) -> float:
        reordering = self._decoder.context.has_b_frames * REORDERED / 2 * self._decoder.coding.interval
        return self._feed.now - time - self._feed.lateness - reordering

    def _decoded(self, arrival: Arrival) -> list[VideoFrame]:
        waited = self._waited(arrival.time)
        if arrival.usable and waited > HOPELESS:
            self._skipping_since = arrival.time
        elif arrival.packet.is_keyframe or arrival.time - (self._skipping_since or 0) > LONGEST_WAIT_FOR_KEY:
            self._skipping_since = None
        if self.is_skipping:
            return []
        self._decoder.context.skip_frame = "NONREF" if arrival.time < self.due or waited > STALE else "DEFAULT"
        return self._decoder.decode(arrival.packet)

    def _given(self, time: float, frame: VideoFrame | None) -> Iterator[tuple[float, VideoFrame | None]]:
        if time <= max(self.last, self._unusable_until) + 1e-3:
            return
        self.last = time
        if time >= self._next_search(self.due):
            self.dropped += time - self.due < HOPELESS  # A longer step is a gap in the feed.
            self.due = time
        is_worth_it = self._waited(time) < STALE or time - self._searched > LONGEST_UNSEARCHED
        if time >= self.due and frame is not None and is_worth_it:
            self.due, self._searched = self._next_search(time), time
            yield time, frame
        else:
            yield time, None

    def _next_search(self, time: float) -> float:
        """The first time that is nearer the grid's next tick."""
        half = self._coding.interval / 2 if self._coding else 0
        return (
            time + half
            if self._rate is None
            else (math.floor((time + half) * self._rate + 1e-6) + 1) / self._rate - half
        )
