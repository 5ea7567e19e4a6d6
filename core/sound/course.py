"""How the crowd's sound moves over several seconds: a song changes note and keeps a beat, and a cheer does neither."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft

from .texture import SLICES
from .windows import ROWS_A_PASS, mean, shifted, weighted_mean

RANGES = (0, 9, 20)  # Where the low, middle and high fine bands start.
LAGS = (2, 4, 8, 16)  # In slices.
BEAT_SECONDS, BEAT_LAGS = (3, 2), slice(5, 40)  # Seconds before and after; beats 0.2 to 1.6 s apart.


def tune(notes: np.ndarray, memory: int) -> np.ndarray:
    """How far the spectrum's peaks move, and how much of them stays, in the slices where a voice hides them least."""
    slices = notes.reshape(-1, notes.shape[2]).astype(np.float32)
    loudness = slices[:, 2:30].mean(axis=1, keepdims=True)
    quietest = np.min([shifted(loudness, by) for by in range(-SLICES, SLICES + 1)], axis=0)
    clear = np.exp(-np.minimum(loudness - quietest, 30) / 3)
    peaks = slices[:, 2:-2] - (slices[:, :-4] + slices[:, 4:]) / 2
    fresh = weighted_mean(peaks, clear, -1, 0) - weighted_mean(peaks, clear, -memory * SLICES, 0)
    columns = [_by_range(weighted_mean(fresh, clear, -8, 8) ** 2)]
    for lag in LAGS:
        before, after = shifted(fresh, -lag // 2), shifted(fresh, lag // 2)
        swing = np.abs(shifted(loudness, -lag // 2) - shifted(loudness, lag // 2))
        pairs = np.hstack([_by_range((before - after) ** 2), _by_range(before * after), swing])
        columns.append(weighted_mean(pairs, shifted(clear, -lag // 2) * shifted(clear, lag // 2), -6, 6))
    return np.arcsinh(np.hstack(columns)[SLICES // 2 :: SLICES])


def beat(pulse: np.ndarray) -> np.ndarray:
    """How regular and how strong each region's onsets are, and those of all together."""
    rate, (before, after) = pulse.shape[1], BEAT_SECONDS
    levels = pulse.reshape(-1, pulse.shape[2]).astype(np.float32)
    onsets = np.tanh((mean(levels, 0, 1) - mean(levels, -3, -2)) / 4)  # A voice's are the larger, and are cut down.
    padded = np.pad(onsets, ((before * rate, after * rate), (0, 0)))
    windows = sliding_window_view(padded, (before + 1 + after) * rate, axis=0)[::rate]
    return np.vstack([_regularity(windows[at : at + ROWS_A_PASS]) for at in range(0, len(windows), ROWS_A_PASS)])


def _regularity(windows: np.ndarray) -> np.ndarray:
    echoes = fft.irfft(np.abs(fft.rfft(windows, 256)) ** 2)
    echoes = np.concatenate([echoes, echoes.mean(axis=1, keepdims=True)], axis=1)
    best = echoes[..., BEAT_LAGS].max(axis=2)
    return np.hstack([best / (echoes[..., 0] + 0.1), np.arcsinh(best)])


def _by_range(bands: np.ndarray) -> np.ndarray:
    return np.add.reduceat(bands, RANGES, axis=1) / np.diff([*RANGES, bands.shape[1]]).astype(np.float32)
