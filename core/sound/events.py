"""Crowd events, from how likely each second is to hold cheering."""

import numpy as np

EVENT = np.dtype([("start", "f8"), ("end", "f8"), ("score", "f4")])
# Seconds of full-throated cheering at which the score reaches 0.63. A goal's roar outlasts a near miss's.
LONG_ROAR = 8.0


def runs(flags: np.ndarray) -> np.ndarray:
    """The first index and the end of each run of true values."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def event_spans(cheering: np.ndarray, window: int, pause: int) -> list[tuple[int, int]]:
    """Stretches that hold `window` cheering seconds in a row, joined to cheering at most `pause` seconds away."""
    found = runs(cheering)
    joined = np.split(found, np.flatnonzero(found[1:, 0] - found[:-1, 1] > pause) + 1)
    return [(group[0, 0], group[-1, 1]) for group in joined if np.any(np.diff(group) >= window)]


def scored_events(spans: list[tuple[int, int]], seconds: np.ndarray, chance: np.ndarray) -> np.ndarray:
    """Longer, louder and surer cheering scores higher."""
    weight, times = chance * seconds["level"], seconds["time"]
    rows = [(times[first], times[end - 1] + 1, -np.expm1(-weight[first:end].sum() / LONG_ROAR)) for first, end in spans]
    return np.array(rows, EVENT)
