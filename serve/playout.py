"""What one `live` socket is sent next: a running match as it grows, or any match played in real time."""

import math
import time
from typing import NamedTuple

from ..core.match.timeline import Span
from ..core.observations import WINDOW
from .match import ServedMatch
from .tails import LiveMatch

LEAD = 1.0  # Seconds by which playback is sent ahead of its clock.
MARGIN = 0.75  # Seconds by which a recording's window may be late before a page runs dry.
LONGEST_BATCH = 2.0


class Step(NamedTuple):
    ticks: range
    clock: float  # The match time now.
    lag: float  # How far behind `clock` a client must stay never to run out of frames.
    behind: bool  # More is ready at once.


class Playout:
    def __init__(
        self, match: ServedMatch, start: float | None, follow: bool, history: float, since: float | None
    ) -> None:
        self._follows, self._history = follow and match.is_running, history
        # A match time, and when it was.
        self._anchor = (match.span.start if start is None else start), min(since or math.inf, time.time())
        self._generation, self._next = match.result.record["generation"], 0

    def step(self, match: ServedMatch) -> Step:
        now = time.time()
        lag = (match.lag if isinstance(match, LiveMatch) else WINDOW + MARGIN) * self._follows
        if self._follows and isinstance(match, LiveMatch):
            self._anchor = match.tail.now, min(match.tail.written, now)
        elif self._follows and match.written is not None:
            # A run that died still says "running". Its clock goes on, which is how pages see that it is stale.
            self._anchor = match.span.end, min(match.written, now)
        if self._generation != match.result.record["generation"]:
            self._generation, self._next = match.result.record["generation"], 0
        clock = self._anchor[0] + now - self._anchor[1]
        due = match.ticks_of(Span(clock - lag - self._history, clock + LEAD))
        # Tracks that come later than `lag` promised are still sent.
        oldest = due.start - round(LONGEST_BATCH * match.rate) * bool(self._next)
        first, end = max(self._next, oldest, match.ticks.start), min(due.stop, match.ticks.stop)
        ticks = range(first, max(first, min(end, first + round(LONGEST_BATCH * match.rate))))
        self._next = ticks.stop if ticks else self._next
        return Step(ticks, clock, lag, ticks.stop < end)
