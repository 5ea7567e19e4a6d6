"""Statistics of each column over a window that moves along the rows, and is shorter at a recording's ends."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

ROWS_A_PASS = 600


def shifted(rows: np.ndarray, by: int) -> np.ndarray:
    return rows[np.clip(np.arange(len(rows)) + by, 0, len(rows) - 1)]


def mean(rows: np.ndarray, first: int, last: int) -> np.ndarray:
    sums = np.vstack([np.zeros(rows.shape[1]), rows.cumsum(axis=0, dtype=float)])
    low, high = (np.clip(np.arange(len(rows)) + by, 0, len(rows) - 1) for by in (first, last))
    return ((sums[high + 1] - sums[low]) / (high + 1 - low)[:, None]).astype(np.float32)


def weighted_mean(rows: np.ndarray, weights: np.ndarray, first: int, last: int) -> np.ndarray:
    return mean(rows * weights, first, last) / mean(weights, first, last)


def quantile(rows: np.ndarray, back: int, ahead: int, share: float) -> np.ndarray:
    padded = np.pad(rows, ((back, ahead), (0, 0)), constant_values=np.inf)
    windows = sliding_window_view(padded, back + ahead + 1, axis=0)
    found = []
    for at in range(0, len(rows), ROWS_A_PASS):
        ordered = np.sort(windows[at : at + ROWS_A_PASS])
        ranks = share * (np.isfinite(ordered).sum(axis=2, keepdims=True) - 1)
        found.append(np.take_along_axis(ordered, ranks.round().astype(int), axis=2)[..., 0])
    return np.vstack(found)
