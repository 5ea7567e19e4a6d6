"""Crowd events, from how likely each second is to hold cheering."""

import numpy as np

EVENT = np.dtype([("start", "f8"), ("end", "f8"), ("score", "f4")])
# Seconds of full-throated cheering at which the score reaches 0.63. A goal's roar outlasts a near miss's.
LONG_ROAR = 8.0
# Raising SURE drops false events first, and then quiet away goals.
LIKELY, SURE = 0.5, 0.9


def runs(flags: np.ndarray) -> np.ndarray:
    """The first index and the end of each run of true values."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def event_spans(chance: np.ndarray, window: int, pause: int) -> list[tuple[int, int]]:
    """Stretches of likely cheering, with pauses up to `pause` seconds, that hold `window` sure seconds in a row."""
    found = runs(chance > LIKELY)
    joined = np.split(found, np.flatnonzero(found[1:, 0] - found[:-1, 1] > pause) + 1)
    spans = [(int(group[0, 0]), int(group[-1, 1])) for group in joined if len(group)]
    return [(first, end) for first, end in spans if np.any(np.diff(runs(chance[first:end] > SURE)) >= window)]


def scored_events(spans: list[tuple[int, int]], seconds: np.ndarray, chance: np.ndarray) -> np.ndarray:
    """Longer, louder and surer cheering scores higher."""
    weight, times = chance * seconds["level"], seconds["time"]
    rows = [(times[first], times[end - 1] + 1, -np.expm1(-weight[first:end].sum() / LONG_ROAR)) for first, end in spans]
    return np.array(rows, EVENT)
