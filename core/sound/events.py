"""Crowd events, from how likely each second is to hold cheering."""

import numpy as np

from ..records import runs
from ..store.tables import SCORED

# Seconds of full-throated cheering at which the score reaches 0.63. A goal's roar outlasts a near miss's.
LONG_ROAR = 8.0
# SURE is the lowest that keeps precision near 85% when each half of the training sources scores the other.
LIKELY, SURE = 0.5, 0.6
# Sound that is already up in a recording's first seconds shows no rise, which is the best sign of a cheer.
OPENING, SURE_AT_OPENING = 3, 0.9


def event_spans(chance: np.ndarray, window: int, pause: int) -> list[tuple[int, int]]:
    """Stretches of likely cheering, with pauses up to `pause` seconds, that hold `window` sure seconds in a row."""
    found = runs(chance > LIKELY)
    joined = np.split(found, np.flatnonzero(found[1:, 0] - found[:-1, 1] > pause) + 1)
    spans = [(int(group[0, 0]), int(group[-1, 1])) for group in joined if len(group)]
    return [(first, end) for first, end in spans if _longest_sure(chance, first, end) >= window]


def _longest_sure(chance: np.ndarray, first: int, end: int) -> int:
    sure = SURE_AT_OPENING if first < OPENING else SURE
    return int(np.diff(runs(chance[first:end] > sure)).max(initial=0))


def scored_events(spans: list[tuple[int, int]], seconds: np.ndarray, chance: np.ndarray) -> np.ndarray:
    """Longer, louder and surer cheering scores higher."""
    weight, times = chance * seconds["level"], seconds["time"]
    rows = [(times[first], times[end - 1] + 1, -np.expm1(-weight[first:end].sum() / LONG_ROAR)) for first, end in spans]
    return np.array(rows, SCORED)
