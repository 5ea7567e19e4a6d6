"""The match clock: which period a time belongs to, and which part of the match a run covers."""

import math
from typing import NamedTuple

import numpy as np

from .spec import Match


class Span(NamedTuple):
    """From `start` up to, and not including, `end`."""

    start: float = 0.0
    end: float = math.inf

    def holds(self, times: np.ndarray) -> np.ndarray:
        return (times >= self.start - 1e-6) & (times < self.end - 1e-6)

    def cut_to(self, other: "Span") -> "Span":
        """Its end is not after its start if they do not overlap."""
        return Span(max(self.start, other.start), min(self.end, other.end))


def period_at(match: Match, times: np.ndarray) -> np.ndarray:
    """Periods count from 1, with 0 outside them. A match that lists none is one period."""
    periods = np.full(len(times), int(not match.periods), np.int8)
    for number, period in enumerate(match.periods, 1):
        periods[Span(period.start, period.end).holds(times)] = number
    return periods


def clock_text(seconds: float) -> str:
    """Minutes and seconds, as on a match clock."""
    return "{:02d}:{:02d}".format(*divmod(int(seconds + 1e-3), 60))
