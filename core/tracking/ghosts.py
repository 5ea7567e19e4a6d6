"""Telling people from what only looked like them."""

import numpy as np

from ..match.spec import Pitch
from ..pitch.markings import PERSON_HEIGHT, corners
from .fragments import Fragment

FEWEST_SIGHTINGS = 3
LOWEST_MEAN_SCORE = 0.47
# Seconds of life, times the score above the lowest. A moving camera may show someone for a moment only.
EVIDENCE, UNPLACED_EVIDENCE = 0.3, 0.13
# In a person's own heights: nobody on their feet drifts more slowly than this a second, or stays within this for good.
SLOWEST_DRIFT, SMALLEST_TRAVEL = 0.012, 0.25
STILL_AFTER = 4.0
FLAG_RADIUS = 1.5


def is_noise(fragment: Fragment, pitch: Pitch) -> bool:
    """A flicker, someone beyond the run-off, or a thing that never moves."""
    if fragment.count < FEWEST_SIGHTINGS or fragment.outside > 0.6 * fragment.count:
        return True
    at_flag = np.linalg.norm(corners(pitch) - fragment.place, axis=1).min() < FLAG_RADIUS
    return bool(at_flag and fragment.travel < SMALLEST_TRAVEL) or _never_moves([fragment])


def is_convincing(fragments: list[Fragment], run_length: float) -> bool:
    """Whether fragments that were linked as one person add up to one."""
    life = sum(fragment.end - fragment.start for fragment in fragments)
    score = sum(fragment.score_sum for fragment in fragments) / sum(fragment.count for fragment in fragments)
    if _never_moves(fragments):
        return False
    needed = (EVIDENCE if fragments[0].placed else UNPLACED_EVIDENCE) / max(score - LOWEST_MEAN_SCORE, 1e-3)
    return life >= min(needed, run_length / 2) and score >= LOWEST_MEAN_SCORE


def _never_moves(fragments: list[Fragment]) -> bool:
    """A false box that comes and goes gives several fragments, all in one spot."""
    life = fragments[-1].end - fragments[0].start
    apart = np.nan_to_num(np.ptp([fragment.place for fragment in fragments], axis=0)).max() / PERSON_HEIGHT
    travel = max(apart, *(fragment.travel for fragment in fragments))
    return bool(life > STILL_AFTER and travel < min(SLOWEST_DRIFT * life, SMALLEST_TRAVEL))
