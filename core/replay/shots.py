"""From a feed's boundaries to its shots, each with a class."""

from itertools import pairwise

import numpy as np

from ..store.tables import SHOT_ROW
from .looks import CLASSES

LONGEST_STING = 2.5  # Seconds that a full-screen graphic can last and still be a transition.


def cut_into_shots(frames: np.ndarray, stretches: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Shots that tile each stretch of boundaries, and the kind of boundary that opens each. A wipe is a graphic."""
    times, odds = frames["time"][frames["sampled"]], frames["classes"][frames["sampled"]].astype(np.float32)
    pieces: list[tuple[float, float, str, str]] = []
    for boundaries in stretches:
        for (wipe_start, start, kind), (end, _, _) in pairwise(boundaries.tolist()):
            _add(pieces, wipe_start, start, "graphic", kind)
            _add(pieces, start, end, _class_between(start, end, times, odds), kind)
    shots = np.array([(start, end, name, False, False, 0) for start, end, name, _ in pieces], SHOT_ROW)
    return shots, np.array([kind for *_, kind in pieces])


def _add(pieces: list[tuple[float, float, str, str]], start: float, end: float, shot_class: str, opening: str) -> None:
    """An animation has cuts of its own, so graphics that follow each other are one."""
    if end <= start:
        return
    if pieces and pieces[-1][1:3] == (start, "graphic") and shot_class == "graphic":
        start, _, _, earlier = pieces.pop()
        opening = opening if opening == "logo" else earlier
    pieces.append((start, end, shot_class, opening))


def _class_between(start: float, end: float, times: np.ndarray, odds: np.ndarray) -> str:
    first, last = np.searchsorted(times, [start, end])
    if first == last:  # Too short to hold a sample.
        first, last = max(first - 1, 0), last + 1
    return CLASSES[odds[first:last].mean(axis=0).argmax()]
