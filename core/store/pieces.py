"""Time as ticks, and in pieces that are small enough to read at once."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..match.timeline import Span

PIECE = 60.0  # Seconds, as in the row groups of a finished table.


def ticks_of(span: Span, rate: float) -> range:
    return range(*(math.ceil(edge * rate - 1e-6) for edge in span))


def pieces_of(ticks: range, rate: float, seconds: float = PIECE) -> Iterator[range]:
    size = round(seconds * rate)
    for edge in range(ticks.start - ticks.start % size, ticks.stop, size) if ticks else ():
        yield range(max(edge, ticks.start), min(edge + size, ticks.stop))


def spans_of(span: Span) -> list[Span]:
    """In pieces, so that a whole match needs no more memory than a minute. There is always one."""
    edges = [span.start, *np.arange((span.start // PIECE + 1) * PIECE, span.end, PIECE).tolist(), span.end]
    return [Span(start, end) for start, end in pairwise(edges)]


def times_of(ticks: range, rate: float) -> Span:
    """A span that holds just these ticks, however their times were rounded."""
    return Span((ticks.start - 0.25) / rate, (ticks.stop - 0.25) / rate)
