"""Telling people from what only looked like them."""

from typing import NamedTuple

import numpy as np

from ..match.spec import Pitch
from ..pitch.markings import half_size
from ..records import extremes, means, totals

FEWEST_SIGHTINGS = 3
LOWEST_MEAN_SCORE, MOSTLY_OUTSIDE = 0.47, 0.6
# Seconds of life, times the score above the lowest. A moving camera may show someone for a moment only.
EVIDENCE, UNPLACED_EVIDENCE = 0.3, 0.13
# In a person's own heights: nobody on their feet drifts more slowly than this a second, or stays within this for good.
SLOWEST_DRIFT, SMALLEST_TRAVEL = 0.012, 0.25
STILL_AFTER = 4.0
FLAG_RADIUS, FLAG_TRAVEL = 1.5, 1.0  # Its box jumps between the pole and the cloth.


class Verdicts(NamedTuple):
    noise: np.ndarray  # A flicker, someone beyond the run-off, or a thing that never moves.
    conviction: np.ndarray  # From 1 up, there is enough to call it a person.


def judge(fragments: np.ndarray, samples: np.ndarray, owners: np.ndarray, pitch: Pitch) -> Verdicts:
    """For each owner, which `owners` names for each fragment."""
    owner, counts = owners[samples["fragment"]], samples["count"]
    score, outside, place = (means(owner, samples[name], counts) for name in ("score", "outside", "position"))
    age = extremes(owners, fragments["end"])[1] - extremes(owners, fragments["start"])[0]
    travel = _travel(samples, owner)
    still = never_moves(place, travel, age, pitch)
    noise = (totals(owner, counts) < FEWEST_SIGHTINGS) | (outside > MOSTLY_OUTSIDE) | still
    needed = np.where(np.isnan(place[:, 0]), UNPLACED_EVIDENCE, EVIDENCE) / np.maximum(score - LOWEST_MEAN_SCORE, 1e-3)
    half_the_run = max((fragments["end"].max() - fragments["start"].min()) / 2, 1e-3)
    life = totals(owners, fragments["end"] - fragments["start"] + 0.1) - 0.1
    return Verdicts(noise, life / np.minimum(needed, half_the_run) * np.where(score < LOWEST_MEAN_SCORE, 0, 1))


def never_moves(places: np.ndarray, travel: np.ndarray, age: np.ndarray, pitch: Pitch) -> np.ndarray:
    """Whether each is a corner flag, or a thing that stays where it is. `travel` is in its own heights."""
    at_flag = np.hypot(*(np.abs(places) - half_size(pitch)).T) < FLAG_RADIUS
    still = (age > STILL_AFTER) & (travel < np.minimum(SLOWEST_DRIFT * age, SMALLEST_TRAVEL))
    return still | (at_flag & (travel < FLAG_TRAVEL))


def _travel(samples: np.ndarray, owner: np.ndarray) -> np.ndarray:
    """How far each owner strays in any camera, in its own heights."""
    views, view = np.unique(owner << 16 | samples["camera"], return_inverse=True)
    weights = samples["seconds"] ** 2
    offsets = samples["centre"] - means(view, samples["centre"], weights)[view]
    # From the mean distance, so that jitter and a passer-by's box count for little. A straight walk gives its length.
    strayed = 4 * means(view, np.linalg.norm(offsets, axis=1) / samples["height"], weights)
    return extremes(views >> 16, strayed)[1]
