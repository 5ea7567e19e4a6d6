"""How likely each moment of a feed is to be a cut, the middle of a dissolve, or part of a wipe."""

from collections.abc import Iterator

import numpy as np

from .fitted import Network
from .frames import CHROMA_VALUES, LUMA_CELLS, LUMA_VALUES

KINDS = ("none", "cut", "dissolve", "wipe")
RATE = 25  # Every feed is judged at this many steps a second.
LAGS = (1, 3, 7, 15, 25)
CONTEXT = np.array([-16, -10, -6, -3, -2, -1, 0, 1, 2, 3, 6, 10, 16])
REACH = int(CONTEXT[-1]) + LAGS[-1] // 2 + 1
BLOCK = 1000


def on_steps(times: np.ndarray) -> np.ndarray:
    """The index of the frame on show at each step."""
    steps = times[0] + np.arange(int((times[-1] - times[0]) * RATE + 0.5) + 1) / RATE
    return np.searchsorted(times, steps + 0.2 / RATE) - 1


def likelihoods(frames: np.ndarray, shown: np.ndarray, network: Network) -> np.ndarray:
    """The probability of each of KINDS at each step. A cut lies between its step and the one before."""
    return np.concatenate([network.probabilities(block) for block in transition_features(frames, shown)])


def transition_features(frames: np.ndarray, shown: np.ndarray) -> Iterator[np.ndarray]:
    """A row for each step, in blocks."""
    # Mirrored, the ends of a feed look like the middle of a shot.
    padded = np.pad(shown, REACH, mode="reflect")
    change = np.maximum.reduceat(
        frames["change"][: shown[-1] + 1, 0], np.append(0, np.minimum(shown[:-1] + 1, shown[-1]))
    )
    change[0] = change[min(1, len(change) - 1)]
    change = np.pad(change.astype(np.float32), REACH, mode="reflect")
    for first in range(0, len(shown), BLOCK):
        block = slice(first, first + BLOCK + 2 * REACH)
        rows = frames[padded[block]]
        levels, distances = _levels(rows, change[block]), _distances(rows["mosaic"].astype(np.float32))
        steps = np.arange(REACH, len(rows) - REACH)[:, None]
        near = levels[steps + CONTEXT]
        near[..., 3:] -= near[..., 3:].mean(axis=1, keepdims=True)  # Only their rise and fall matters.
        yield np.hstack([near.reshape(len(steps), -1), distances[steps + CONTEXT[::2]].reshape(len(steps), -1)])


def palettes(mosaics: np.ndarray) -> np.ndarray:
    """Quantiles of Y, then as many of Cb and Cr together. Like a histogram, they hardly change with motion."""
    luma, blue, red = (np.sort(plane, axis=1) for plane in np.split(mosaics, [LUMA_VALUES, -CHROMA_VALUES], axis=1))
    return np.hstack([luma[:, 2::4], blue[:, ::2], red[:, ::2]]).astype(np.float32)


def _levels(rows: np.ndarray, change: np.ndarray) -> np.ndarray:
    """Two shots mixed have less contrast and detail than either."""
    mosaic = rows["mosaic"].astype(np.int16)
    step = np.abs(mosaic - np.roll(mosaic, 1, axis=0)).mean(axis=1)
    levels = [
        change,
        step,
        _unexplained(mosaic[:, :LUMA_VALUES]),
        rows["contrast"],
        rows["sharpness"],
        mosaic[:, :LUMA_VALUES].mean(axis=1),
    ]
    return np.log(np.column_stack(levels).astype(np.float32) + 1)


def _unexplained(luma: np.ndarray) -> np.ndarray:
    """The change from each picture to the next that no pan, tilt or zoom accounts for."""
    pictures = luma.reshape(-1, *LUMA_CELLS[::-1]).astype(np.float32)
    before = np.roll(pictures, 1, axis=0)
    down, across = np.gradient(pictures + before, axis=(1, 2))
    y, x = (np.linspace(-1, 1, count, dtype=np.float32) * count for count in LUMA_CELLS[::-1])
    left = (pictures - before).reshape(luma.shape)
    for slope in (across, down, across * x + down * y[:, None]):  # Nearly orthogonal, so they can be fitted in turn.
        slope = slope.reshape(luma.shape)
        left -= slope * (np.einsum("ij,ij->i", slope, left) / (np.einsum("ij,ij->i", slope, slope) + 1))[:, None]
    return _rms(left)


def _distances(mosaic: np.ndarray) -> np.ndarray:
    """How unlike the pictures either side of each step are, and how far the one between is from a mix of the two."""
    luma, chroma = mosaic[:, :LUMA_VALUES], mosaic[:, LUMA_VALUES:]
    tones, colours = np.split(palettes(mosaic), 2, axis=1)
    pattern = luma - luma.mean(axis=1, keepdims=True)
    pattern *= 20 / np.sqrt(np.einsum("ij,ij->i", pattern, pattern) / LUMA_VALUES + 4)[:, None]
    series = np.zeros((5 * len(LAGS) - 1, len(mosaic)), np.float32)
    lines = iter(series)
    for lag in LAGS:
        middle = slice((lag + 1) // 2, len(mosaic) - lag // 2)
        for values in (pattern, chroma, tones, colours):
            next(lines)[middle] = _rms(values[lag:] - values[:-lag])
        if lag > 1:
            share = np.float32((lag + 1) // 2 / lag)
            next(lines)[middle] = _rms(share * mosaic[lag:] + (1 - share) * mosaic[:-lag] - mosaic[middle])
    return np.log(series.T + 0.7)


def _rms(values: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", values, values) / values.shape[1])
