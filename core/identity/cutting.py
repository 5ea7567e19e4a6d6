"""Cutting online tracks wherever they could have passed from one person to another."""

import numpy as np
from scipy.spatial import cKDTree

from ..records import records
from ..tracking import kalman
from .steps import ticks_of, tracks_of

# `first` and `stop` are rows of the steps.
FRAGMENT = np.dtype([("key", "i8"), ("first", "i8"), ("stop", "i8"), ("start", "f8"), ("end", "f8")], align=True)
BODY = 0.4  # Metres that a person takes up, as a standard deviation.
CONTACT = 9.0  # Squared standard deviations. Raising it mends more swaps and leaves more links to find.
FURTHEST_CONTACT = 6.0
CONTACT_STEPS = 7  # Two who stay together are cut apart no more often than this.
LONGEST_GAP = 0.5
FEWEST_STEPS = 3
CROWDING = 3.0  # How much less a box says while it shares its place with another.


def cut(steps: np.ndarray) -> np.ndarray:
    """`FRAGMENT` rows that cover the steps, which come in order of key. Crowded steps are made vaguer, in place."""
    tracks = tracks_of(steps["key"])
    pairs, distances = _contacts(steps, np.flatnonzero(tracks > 0))
    intervals = np.diff(steps["time"], prepend=-np.inf)
    begins = np.diff(tracks, prepend=0) != 0
    usual = np.percentile(intervals[~begins], 75) if (~begins).any() else 0
    begins |= (intervals > max(LONGEST_GAP, 2.5 * usual)) & (tracks > 0)
    firsts = _with_cuts(np.flatnonzero(begins), pairs[_closest(steps["key"][pairs], distances)].ravel() + 1, len(steps))
    nearest = np.full(len(steps), np.inf)
    np.minimum.at(nearest, pairs, distances[:, None])
    steps["noise"] *= 1 + CROWDING * np.exp(-nearest / 2)[:, None, None]
    stops = np.append(firsts, len(steps))[1:]
    times = steps["time"]
    return records(
        FRAGMENT, key=steps["key"][firsts], first=firsts, stop=stops, start=times[firsts], end=times[stops - 1]
    )


def _contacts(steps: np.ndarray, placed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of rows that are close at one time, and their squared distances."""
    points = np.column_stack([steps["position"][placed], ticks_of(steps["key"][placed]) * 2 * FURTHEST_CONTACT])
    pairs = placed[cKDTree(points, balanced_tree=False).query_pairs(FURTHEST_CONTACT, output_type="ndarray")]
    # A step that straddles two windows is there twice.
    pairs = pairs[steps["key"][pairs[:, 0]] != steps["key"][pairs[:, 1]]]
    first, second = pairs.T
    spreads = steps["noise"][first] + steps["noise"][second] + 2 * BODY**2 * np.eye(2, dtype=np.float32)
    distances = kalman.misfit(steps["position"][first] - steps["position"][second], spreads)[0]
    return pairs[distances < CONTACT], distances[distances < CONTACT]


def _closest(keys: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """The contacts at which two tracks are closer than just before and after."""
    order = np.lexsort((keys[:, 0], tracks_of(keys[:, 1])))
    keys, distances = keys[order], distances[order]
    closest = np.ones(len(order), bool)
    for shift in range(1, CONTACT_STEPS + 1):
        neighbours = (np.abs(keys[shift:] - keys[:-shift]) <= CONTACT_STEPS).all(axis=1)
        closing = distances[shift:] < distances[:-shift]
        closest[:-shift] &= ~(neighbours & closing)
        closest[shift:] &= ~(neighbours & ~closing)
    return order[closest]


def _with_cuts(firsts: np.ndarray, cuts: np.ndarray, length: int) -> np.ndarray:
    """Add those cuts that leave enough steps on both sides."""
    cuts, edges = np.unique(cuts), np.append(firsts, length)
    after = np.searchsorted(edges, cuts)
    cuts = cuts[np.minimum(edges[after] - cuts, cuts - edges[after - 1]) >= FEWEST_STEPS]
    return np.union1d(firsts, cuts[np.diff(cuts, prepend=-FEWEST_STEPS) >= FEWEST_STEPS])
