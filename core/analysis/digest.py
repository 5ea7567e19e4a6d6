"""What statistics and events need of the tracks, taken a few minutes at a time."""

import math
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ..match.spec import Match
from ..store.marks import MARK, between, marks_of
from ..store.pieces import PIECE, pieces_of, times_of
from .contacts import contacts_of
from .directions import lean_of
from .shapes import shapes_of
from .strides import LEAD_IN, strides_of

READ_AT_ONCE, THREADS = 5 * PIECE, 2
Tracks = Callable[[float, float], pa.Table]  # The rows from one time up to another.


@dataclass(frozen=True)
class Digest:
    strides: np.ndarray
    shapes: np.ndarray
    contacts: np.ndarray
    lean: np.ndarray

    @staticmethod
    def of(marks: np.ndarray, ticks: range, match: Match) -> "Digest":
        """Of these ticks. The marks begin at their `lead_in`."""
        own = between(marks, ticks.start, ticks.stop)
        strides = strides_of(marks, match.rate, ticks.start)
        return Digest(strides, shapes_of(own, match.pitch, match.rate), contacts_of(own), lean_of(own))

    @staticmethod
    def joined(digests: Iterable["Digest"], match: Match) -> "Digest":
        parts = [Digest.of(np.zeros(0, MARK), range(0), match), *digests]
        strides, shapes, contacts = (
            np.concatenate([getattr(each, name) for each in parts]) for name in ("strides", "shapes", "contacts")
        )
        return Digest(strides, shapes, contacts, np.sum([each.lean for each in parts], axis=0))

    @property
    def nbytes(self) -> int:
        return self.strides.nbytes + self.shapes.nbytes + self.contacts.nbytes + self.lean.nbytes


def lead_in(ticks: range, rate: float) -> range:
    return range(ticks.start - math.ceil(LEAD_IN * rate), ticks.start)


def read_digest(tracks: Tracks, ticks: range, match: Match) -> Digest:
    def digest(piece: range) -> Digest:
        with_lead_in = range(lead_in(piece, match.rate).start, piece.stop)
        return Digest.of(marks_of(tracks(*times_of(with_lead_in, match.rate))), piece, match)

    with ThreadPoolExecutor(THREADS) as pool:
        return Digest.joined(pool.map(digest, pieces_of(ticks, match.rate, READ_AT_ONCE)), match)
