"""Putting one connection's timestamps on the match clock."""

import math
from collections import deque

# Seconds. A step in the timestamps beyond what arrival explains is a new clock at the sender.
LARGEST_STEP = 1.0
# The clock jumps to mend a larger error, and otherwise runs at most this share fast or slow.
JUMP, SLEW = 0.25, 0.02
# The sender's own time is believed if it puts a frame at most this far after its arrival.
CLOCKS_DIFFER = 0.1


class FeedClock:
    """Timestamps give the spacing of frames, and the sender's time or the quickest recent arrival the anchor."""

    def __init__(self, memory: float, longest_delay: float) -> None:
        """A sender whose time is over `longest_delay` seconds behind arrival has not been set, and is ignored."""
        self._memory, self._longest_delay = memory, longest_delay
        self._quickest: deque[tuple[float, float]] = deque()  # Arrivals and their shifts, both rising.
        self._last = (math.nan, math.nan)
        self._sent_shift: float | None = None
        self.shift = math.nan  # Match time less timestamp.
        self.by_sender = False

    def time_of(self, stamp: float, arrival: float, sent: float | None = None) -> float:
        """`arrival` and `sent`, the time at which the sender says that it took the frame, are on the match clock."""
        step, waited = stamp - self._last[0], arrival - self._last[1]
        if not -LARGEST_STEP < step < waited + LARGEST_STEP:
            self._quickest.clear()
            self._sent_shift, self.shift = None, math.nan
        self._last = stamp, arrival
        self._sent_shift = self._sent_shift if sent is None else sent - stamp
        error = (target := self._target(stamp, arrival)) - self.shift
        self.shift = self.shift + max(min(error, SLEW * waited), -SLEW * waited) if abs(error) < JUMP else target
        return stamp + self.shift

    def steps_back_to(self, stamp: float) -> bool:
        return stamp - self._last[0] <= -LARGEST_STEP

    def settle(self) -> None:
        """Take the best anchor at once, as long as no frame has been used."""
        self.shift = math.nan

    def _target(self, stamp: float, arrival: float) -> float:
        quickest = self._quickest
        while quickest and quickest[-1][1] >= arrival - stamp:
            quickest.pop()
        quickest.append((arrival, arrival - stamp))
        while quickest[0][0] < arrival - self._memory:
            quickest.popleft()
        by_arrival, by_sender = quickest[0][1], self._sent_shift
        self.by_sender = by_sender is not None and -CLOCKS_DIFFER < by_arrival - by_sender < self._longest_delay
        return by_sender if self.by_sender and by_sender is not None else by_arrival
