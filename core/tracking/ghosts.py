"""Telling people from what only looked like them."""

import numpy as np

from ..match.spec import Pitch
from ..pitch.markings import corners
from .fragments import Fragment

FEWEST_SIGHTINGS = 3
SHORTEST_LIFE = 1.0
LOWEST_MEAN_SCORE = 0.47
CLEAR_SECONDS = 0.13  # Seconds, times the score above the lowest.
# In a person's own heights: nobody on their feet drifts more slowly than this a second, or stays within this for good.
SLOWEST_DRIFT, SMALLEST_TRAVEL = 0.012, 0.25
STILL_AFTER = 4.0
FLAG_RADIUS = 1.5


def is_noise(fragment: Fragment, pitch: Pitch) -> bool:
    """A flicker, someone beyond the run-off, or a thing that never moves."""
    if fragment.count < FEWEST_SIGHTINGS or fragment.outside > 0.6 * fragment.count:
        return True
    if fragment.travel >= SMALLEST_TRAVEL:
        return False
    life = fragment.end - fragment.start
    at_flag = np.linalg.norm(corners(pitch) - fragment.place, axis=1).min() < FLAG_RADIUS
    return bool(at_flag or (life > STILL_AFTER and fragment.travel < SLOWEST_DRIFT * life))


def is_convincing(fragments: list[Fragment], run_length: float) -> bool:
    """Whether fragments that were linked as one person add up to one."""
    life = sum(fragment.end - fragment.start for fragment in fragments)
    score = sum(fragment.score_sum for fragment in fragments) / sum(fragment.count for fragment in fragments)
    # A moving camera shows people for a moment only, so there a clear sight makes up for a short one.
    needed = SHORTEST_LIFE if fragments[0].placed else CLEAR_SECONDS / max(score - LOWEST_MEAN_SCORE, 1e-3)
    return life >= min(needed, run_length / 2) and score >= LOWEST_MEAN_SCORE
