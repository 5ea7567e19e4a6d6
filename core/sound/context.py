"""Each second beside its neighbours and its ground's usual sound, which takes the gain out."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .texture import CROWD, LEVELS, TRAITS, WHOLE

LOOK_AHEAD = 8
MEMORY = 120
ROWS_A_PASS = 600


def in_context(levels: np.ndarray, traits: np.ndarray) -> np.ndarray:
    """The network's input for each of a recording's audible seconds."""
    loudness = levels[:, [CROWD, WHOLE]]
    usual = _quantile(levels, MEMORY, LOOK_AHEAD, 0.3)
    references = [
        _quantile(loudness, back, ahead, share)
        for back, ahead, share in ((30, 0, 0.2), (MEMORY, LOOK_AHEAD, 0.6), (MEMORY, LOOK_AHEAD, 0.95), (10, 0, 0.1))
    ]
    neighbours = [_shifted(loudness, by) for by in (-8, -5, -3, -2, -1, 1, 2, 3, 5, LOOK_AHEAD)]
    differences = np.hstack([levels - usual, *(loudness - each for each in references + neighbours)])
    known = np.log1p(np.minimum(np.arange(len(levels)), MEMORY))
    nearby = [_mean(traits, -3, -1), _mean(traits, 1, 3), _mean(traits, -MEMORY, LOOK_AHEAD)]
    return np.column_stack([traits, *nearby, np.arcsinh(differences / 4), known]).astype(np.float32)


def input_size(more_traits: int) -> int:
    return in_context(np.zeros((1, LEVELS)), np.zeros((1, TRAITS + more_traits))).shape[1]


def rise(levels: np.ndarray) -> np.ndarray:
    """Decibels by which the crowd is louder than usual."""
    crowd = levels[:, [CROWD]]
    return (crowd - _quantile(crowd, MEMORY, LOOK_AHEAD, 0.3))[:, 0]


def _shifted(rows: np.ndarray, by: int) -> np.ndarray:
    return rows[np.clip(np.arange(len(rows)) + by, 0, len(rows) - 1)]


def _mean(rows: np.ndarray, first: int, last: int) -> np.ndarray:
    sums = np.vstack([np.zeros(rows.shape[1]), rows.cumsum(axis=0, dtype=float)])
    low, high = (np.clip(np.arange(len(rows)) + by, 0, len(rows) - 1) for by in (first, last))
    return ((sums[high + 1] - sums[low]) / (high + 1 - low)[:, None]).astype(np.float32)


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
