"""What one second sounds like, in terms that tell a roar from singing, a voice and music.

A roar is steady noise; singing moves from note to note on a beat; a voice has harmonics that glide, and rise and hold
when its owner is excited; an instrument's harmonics stand still. No trait depends on the gain.
"""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft

from .blocks import MARGIN, RATE
from .spectra import HIGHEST_HZ, decibels, mel_filters, power_spectra

WINDOW, HOP = 512, 160  # 64 ms, which resolves a low voice's harmonics.
FRAMES = RATE // HOP
HALF = FRAMES // 2
HERTZ = fft.rfftfreq(WINDOW, 1 / RATE)
BANDS, FINE_BANDS = 8, 40
REGIONS = ((140, 600), (600, 1500), (1500, HIGHEST_HZ))
PITCHES = np.geomspace(80, 640, 217)
PITCH_CLASSES = (80, 130, 180, 230, 280, 340, 420, 520, 641)
BEATS_HZ = (0.5, 1.5, 3, 6, 12, 25)
DEPTH = 1e-5  # Codecs drop what lies this far under a frame's power.

# The columns of `levels`, in decibels: the crowd under any voice, the whole sound, then the crowd in each band.
CROWD, WHOLE = 0, 1
LEVELS, TRAITS = 2 + BANDS, 84
# `notes` is the quieter frames' spectrum in each slice of the second, and `pulse` each region's level 25 times in it.
SLICES, PULSE_REGIONS = 5, ((60, 220), (300, 1200), (1200, HIGHEST_HZ))
FIELDS = [
    ("levels", "f4", (LEVELS,)),
    ("traits", "f4", (TRAITS,)),
    ("notes", "f2", (SLICES, FINE_BANDS)),
    ("pulse", "f2", (FRAMES // 2, len(PULSE_REGIONS))),
]


def describe(samples: np.ndarray) -> dict[str, np.ndarray]:
    """The FIELDS of each second of samples that have margins."""
    edge = MARGIN * RATE - HALF * HOP
    power = power_spectra(samples[edge - WINDOW // 2 : len(samples) - edge + WINDOW // 2 - HOP], WINDOW, HOP)
    power += DEPTH * power.mean(axis=1, keepdims=True)
    spectrum = decibels(power)
    ripple = spectrum - spectrum @ _smoothing(330)
    # A mean of decibels passes over harmonics, and so follows the crowd between them; a mean of power follows them.
    valleys, peaks = spectrum @ _band_means(BANDS), decibels(power @ _band_means(BANDS))
    fine = decibels(power @ _band_means(FINE_BANDS))
    envelopes = decibels(power @ _regions())
    levels = _levels(valleys, power)
    traits = [
        _contrast(valleys, peaks, levels),
        _persistence(ripple),
        _voice(ripple),
        _melody(fine),
        _rhythm(envelopes),
    ]
    notes = np.sort(_seconds(fine).reshape(-1, SLICES, FRAMES // SLICES, FINE_BANDS), axis=2)[:, :, 1:4].mean(axis=2)
    pulse = _seconds(spectrum @ _regions(PULSE_REGIONS)).reshape(-1, FRAMES // 2, 2, len(PULSE_REGIONS)).mean(axis=2)
    return {"levels": levels, "traits": np.column_stack(traits), "notes": notes, "pulse": pulse}


def _seconds(frames: np.ndarray) -> np.ndarray:
    """Seconds by frames by whatever a frame holds."""
    return frames[HALF:-HALF].reshape(-1, FRAMES, *frames.shape[1:])


def _surroundings(frames: np.ndarray) -> np.ndarray:
    """Seconds by columns by frames, with half a second more on each side."""
    return sliding_window_view(frames, 2 * FRAMES, axis=0)[::FRAMES]


def _quantiles(seconds: np.ndarray, *shares: float) -> np.ndarray:
    return np.sort(seconds, axis=1)[:, [round(share * (FRAMES - 1)) for share in shares]]


def _levels(valleys: np.ndarray, power: np.ndarray) -> np.ndarray:
    crowd = _quantiles(_seconds(valleys[:, 1:6].mean(axis=1)), 0.15)
    whole = decibels(_seconds(power @ _regions().sum(axis=1)).mean(axis=1))
    return np.column_stack([crowd, whole, _quantiles(_seconds(valleys), 0.15)[:, 0]])


def _contrast(valleys: np.ndarray, peaks: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """The crowd's timbre, and how far other sound stands above it in time and in frequency."""
    floor, crowd = levels[:, -BANDS:], levels[:, [CROWD]]
    spread = _quantiles(_seconds(peaks[:, :6].mean(axis=1)), 0.02, 0.3, 0.5, 0.7, 0.95) - crowd
    above = _quantiles(_seconds(peaks), 0.8)[:, 0] - floor
    tonal = _seconds(peaks - valleys).mean(axis=1)
    return np.column_stack([floor - crowd, np.log1p(np.maximum(np.hstack([spread, above, tonal]), 0))])


def _persistence(ripple: np.ndarray) -> np.ndarray:
    """How much of the spectrum's fine pattern is still there 40, 100 and 400 ms later, in each region."""
    columns = []
    for reach in (1, 2, 10):
        shared = np.zeros((len(ripple), len(REGIONS)), np.float32)
        shared[reach:-reach] = (ripple[2 * reach :] * ripple[: -2 * reach]) @ _regions()
        columns.append(np.arcsinh(_seconds(shared).mean(axis=1) / 3))
    return np.hstack(columns)


def _voice(ripple: np.ndarray) -> np.ndarray:
    """How much of the second has one clear pitch, where that lies, and how it moves."""
    fits = ripple @ _combs()
    best, strength = fits.argmax(axis=1), fits.max(axis=1)
    voiced = np.clip((strength - 3.4) / 2, 0, 1)
    classes = np.digitize(PITCHES, PITCH_CLASSES)[best, None] == np.arange(1, len(PITCH_CLASSES))
    columns = [np.log1p(np.maximum(_quantiles(_seconds(strength), 0.1, 0.3, 0.5, 0.7, 0.9), 0))]
    shares = [voiced[:, None] * classes]
    for lag in (3, 12):
        moved = np.digitize(np.abs(best - np.roll(best, lag)), (1, 4, 16))[:, None] == np.arange(3)
        shares.append(np.minimum(voiced, np.roll(voiced, lag))[:, None] * moved)
    return np.hstack([*columns, np.sqrt(_seconds(np.hstack(shares)).mean(axis=1))])


def _melody(fine: np.ndarray) -> np.ndarray:
    """How much the spectrum's peaks move from one fifth of a second to others, in five ranges."""
    fifths = np.sort(fine.reshape(-1, 5, FINE_BANDS), axis=1)[:, 1]
    fifths = sliding_window_view((fifths[::2] + fifths[1::2]) / 2, 10, axis=0)[::5]
    shape = fifths[:, 2:-2] - (fifths[:, :-4] + fifths[:, 4:]) / 2
    moving, standing = shape.std(axis=2), np.abs(shape.mean(axis=2))
    return np.log(0.1 + np.hstack([each.reshape(len(shape), 4, -1).mean(axis=2) for each in (moving, standing)]))


def _rhythm(envelopes: np.ndarray) -> np.ndarray:
    """How deep each region's loudness swings at each rate, and how regularly."""
    around = _surroundings(envelopes)
    around = np.maximum(around, around.max(axis=2, keepdims=True) - 40)
    swings = np.abs(fft.rfft((around - around.mean(axis=2, keepdims=True)) * np.hanning(2 * FRAMES))) ** 2
    depths = np.log(1 + np.add.reduceat(swings, [round(2 * rate) for rate in BEATS_HZ[:-1]], axis=2) / 100)
    onsets = around[..., 3:] - around[..., :-3]
    echoes = fft.irfft(np.abs(fft.rfft(onsets, 4 * FRAMES)) ** 2)
    regularity = echoes[..., 10:FRAMES].max(axis=2) / (echoes[..., 0] + 1)
    suddenness = (onsets**3).mean(axis=2) / ((onsets**2).mean(axis=2) + 0.1) ** 1.5
    return np.hstack([depths.reshape(len(around), -1), regularity, suddenness[:, :1]])


def _averaging(weights: np.ndarray) -> np.ndarray:
    return (weights / weights.sum(axis=0)).astype(np.float32)


@cache
def _band_means(bands: int) -> np.ndarray:
    return _averaging(mel_filters(WINDOW, bands))


@cache
def _regions(edges: tuple[tuple[int, int], ...] = REGIONS) -> np.ndarray:
    return _averaging(np.column_stack([(low <= HERTZ) & (high > HERTZ) for low, high in edges]))


@cache
def _smoothing(hertz: float) -> np.ndarray:
    return _averaging(np.maximum(1 - np.abs(HERTZ[:, None] - HERTZ) / hertz, 0))


@cache
def _combs() -> np.ndarray:
    """Bins by pitches: up at each harmonic and down between, so that half or twice the pitch fits badly."""
    harmonic = HERTZ[:, None] / PITCHES
    reach = np.clip(1.2 - HERTZ[:, None] / np.minimum(14 * PITCHES, 3000), 0, 1) * (harmonic > 0.6)
    combs = (np.exp(2 * np.cos(2 * np.pi * harmonic)) - np.i0(2)) * reach
    combs -= reach * combs.sum(axis=0) / reach.sum(axis=0)
    return (combs / np.linalg.norm(combs, axis=0) / 7).astype(np.float32)
