"""Short-time spectra, and the paper's cepstra. They equal librosa's, which takes seconds to load in each worker."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft

from .blocks import MARGIN, RATE

WINDOW, HOP = RATE * 25 // 1000, RATE * 10 // 1000
FRAMES = RATE // HOP
MEL_BANDS, COEFFICIENTS = 26, 12
LOWEST_HZ, HIGHEST_HZ = 80, 3600  # Resamplers differ above this.
TINY = 1e-12


def power_spectra(samples: np.ndarray, window: int, hop: int) -> np.ndarray:
    """One row for each Hann window that fits."""
    taper = np.hanning(window + 1)[:-1].astype(np.float32)
    return np.square(np.abs(fft.rfft(sliding_window_view(samples, window)[::hop] * taper)))


def decibels(power: np.ndarray) -> np.ndarray:
    return 10 * np.log10(power + TINY)


@cache
def mel_filters(window: int, bands: int) -> np.ndarray:
    """Triangles on the HTK scale, as bins by bands."""
    corners = np.geomspace(700 + LOWEST_HZ, 700 + HIGHEST_HZ, bands + 2) - 700
    hertz = fft.rfftfreq(window, 1 / RATE)
    return np.column_stack([np.interp(hertz, corners[at : at + 3], [0, 1, 0]) for at in range(bands)]).astype("f4")


def cepstra(samples: np.ndarray) -> np.ndarray:
    """Seconds by frames by (log energy and 12 MFCCs), of samples that have margins."""
    inner = samples[MARGIN * RATE : len(samples) - MARGIN * RATE + WINDOW - HOP]
    bands = power_spectra(inner, WINDOW, HOP) @ mel_filters(WINDOW, MEL_BANDS)
    features = fft.dct(decibels(bands), norm="ortho")[:, : COEFFICIENTS + 1]
    features[:, 0] = decibels(bands.sum(axis=1))
    return features.reshape(-1, FRAMES, COEFFICIENTS + 1)
