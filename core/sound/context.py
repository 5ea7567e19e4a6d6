"""Each second beside its neighbours and its ground's usual sound, which takes the gain out."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .labels import OTHER, by_crowd
from .texture import CROWD, LEVELS, TRAITS, WHOLE

LOOK_AHEAD = 8
MEMORY = 120
ROWS_A_PASS = 600
# The chance that the crowd stays as it is for another second, and how many seconds on each side that is followed.
STAYING, REACH = 0.9, 4


def in_context(levels: np.ndarray, traits: np.ndarray) -> np.ndarray:
    """The network's input for each of a recording's audible seconds."""
    # The crowd is heard best where little stands above it, in the commentator's pauses.
    clear = np.exp(-np.clip(levels[:, [WHOLE]] - levels[:, [CROWD]], 0, 30) / 3)
    nearby = [_mean(traits, -3, -1), _mean(traits, 1, 3), _mean(traits, -MEMORY, LOOK_AHEAD)]
    nearby.append(_weighted_mean(traits, clear, -5, 5))
    changes = np.hstack([*_band_changes(levels, clear), *_loudness_changes(levels[:, [CROWD, WHOLE]])])
    known = np.log1p(np.minimum(np.arange(len(levels)), MEMORY))
    return np.column_stack([traits, *nearby, np.arcsinh(changes / 4), known]).astype(np.float32)


def input_size(more_traits: int) -> int:
    return in_context(np.zeros((1, LEVELS)), np.zeros((1, TRAITS + more_traits))).shape[1]


def steadied(chances: np.ndarray) -> np.ndarray:
    """A crowd changes slowly, so neighbours help to name it: forward-backward over a few seconds. Speech is left be."""
    crowd = np.column_stack([by_crowd(chances), chances[:, OTHER]]) + 1e-9
    evidence = belief = crowd + 0.01
    for offsets in (range(-REACH, 0), range(REACH, 0, -1)):
        message = np.ones_like(crowd)
        for offset in offsets:
            neighbour = np.roll(np.pad(evidence, ((0, REACH), (0, 0)), constant_values=1), -offset, axis=0)
            message = message * neighbour[: len(crowd)]
            message /= message.sum(axis=1, keepdims=True)
            message = STAYING * message + (1 - STAYING) / 3 * (1 - message)
        belief = belief * message
    return chances * (belief / belief.sum(axis=1, keepdims=True) / crowd).repeat([2, 2, 2, 1], axis=1)


def rise(levels: np.ndarray) -> np.ndarray:
    """Decibels by which the crowd is louder than usual."""
    crowd = levels[:, [CROWD]]
    return (crowd - _quantile(crowd, MEMORY, LOOK_AHEAD, 0.3))[:, 0]


def _band_changes(levels: np.ndarray, clear: np.ndarray) -> list[np.ndarray]:
    """A small away end adds little loudness, but shows in some bands."""
    return [
        levels - _quantile(levels, MEMORY, LOOK_AHEAD, 0.3),
        _mean(levels, -2, 2) - _quantile(levels, MEMORY, LOOK_AHEAD, 0.1),
        _mean(levels, -1, 2) - _mean(levels, -8, -3),
        _weighted_mean(levels, clear, -2, 2) - _weighted_mean(levels, clear, -MEMORY, LOOK_AHEAD),
    ]


def _loudness_changes(loudness: np.ndarray) -> list[np.ndarray]:
    windows = ((10, 0, 0.1), (30, 0, 0.2), (MEMORY, LOOK_AHEAD, 0.6), (MEMORY, LOOK_AHEAD, 0.95))
    references = [_quantile(loudness, *window) for window in windows]
    references += [_shifted(loudness, by) for by in (-8, -5, -3, -2, -1, 1, 2, 3, 5, LOOK_AHEAD)]
    return [loudness - each for each in references]


def _shifted(rows: np.ndarray, by: int) -> np.ndarray:
    return rows[np.clip(np.arange(len(rows)) + by, 0, len(rows) - 1)]


def _mean(rows: np.ndarray, first: int, last: int) -> np.ndarray:
    sums = np.vstack([np.zeros(rows.shape[1]), rows.cumsum(axis=0, dtype=float)])
    low, high = (np.clip(np.arange(len(rows)) + by, 0, len(rows) - 1) for by in (first, last))
    return ((sums[high + 1] - sums[low]) / (high + 1 - low)[:, None]).astype(np.float32)


def _weighted_mean(rows: np.ndarray, weights: np.ndarray, first: int, last: int) -> np.ndarray:
    return _mean(rows * weights, first, last) / _mean(weights, first, last)


def _quantile(rows: np.ndarray, back: int, ahead: int, share: float) -> np.ndarray:
    """Of each column over a moving window, which is shorter at the recording's ends."""
    padded = np.pad(rows, ((back, ahead), (0, 0)), constant_values=np.inf)
    windows = sliding_window_view(padded, back + ahead + 1, axis=0)
    found = []
    for at in range(0, len(rows), ROWS_A_PASS):
        ordered = np.sort(windows[at : at + ROWS_A_PASS])
        ranks = share * (np.isfinite(ordered).sum(axis=2, keepdims=True) - 1)
        found.append(np.take_along_axis(ordered, ranks.round().astype(int), axis=2)[..., 0])
    return np.vstack(found)
