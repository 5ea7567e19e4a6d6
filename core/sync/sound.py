"""The lag between two sound tracks.

How the loudness of each band flickers survives echoes and codecs, and is quick to compare. The waveform shows through
far more noise and commentary, where both microphones hear something directly. Either may decide.
"""

from functools import lru_cache

import numpy as np
from scipy import fft
from scipy.ndimage import uniform_filter1d

from ..records import records
from ..sound.blocks import BLOCK, MARGIN, RATE, read_blocks
from ..sound.track import SoundTrack
from .motion import Lag

STEPS = 100  # A second.
WINDOW, WAVE_WINDOW = 256, RATE // 20
BAND_EDGES = np.linspace(6, 120, 20).astype(int)  # From above the wind, at 190 Hz, to 3.7 kHz.
LOWEST_WAVE = 160  # Hertz.
HEARD = np.dtype([("flicker", "f4", len(BAND_EDGES) - 1), ("wave", "f2", RATE // STEPS // 2)])
SLOW = 0.3  # Seconds. What changes more slowly is gain control or the swell of the crowd, and matches too loosely.
SILENCE = 1e-8
SHORTEST = 3 * STEPS
# Drift keeps two waveforms in step for about this long.
CHUNK, MOST_CHUNKS = 2 * STEPS, 8
# The best lag's lead over chance in standard deviations, and over any other peak as a ratio.
FLICKER_LEADS, WAVE_LEADS = (9.0, 1.5), (18.0, 2.0)
# Sounds from all round a ground reach two microphones at lags this far apart.
PEAK_WIDTH = STEPS // 2


class Ear:
    """One file's sound on the clock of its pictures."""

    def __init__(self, track: SoundTrack) -> None:
        self._track = track
        self._block = lru_cache(32)(self._read_block)

    def hear(self, start: float, end: float) -> np.ndarray:
        """A `HEARD` record for each step, with zeros where there is no sound."""
        first, last = round(start * STEPS), round(end * STEPS)
        numbers = range(first // (BLOCK * STEPS), last // (BLOCK * STEPS) + 1)
        rows = np.concatenate([self._block(number) for number in numbers])
        return rows[first % (BLOCK * STEPS) :][: last - first]

    def _read_block(self, number: int) -> np.ndarray:
        rows = np.zeros(BLOCK * STEPS, HEARD)
        for block in read_blocks(self._track, number * BLOCK, (number + 1) * BLOCK) if number >= 0 else ():
            own = describe(block.samples)[MARGIN * STEPS : -MARGIN * STEPS]
            rows[: len(own)] = own
        return rows


def describe(samples: np.ndarray) -> np.ndarray:
    """`HEARD` records of whole seconds of samples."""
    return records(HEARD, flicker=_flicker(samples), wave=_whitened(samples))


def is_audible(rows: np.ndarray) -> bool:
    return bool(_loudness(rows).sum() > SHORTEST / 2)


def sound_lag(near: np.ndarray, far: np.ndarray) -> Lag | None:
    """Where in `far` the rows of `near` lie, with both counted from their first row. None unless one place leads."""
    shared = _correlated(_loudness(near)[:, None], _loudness(far)[:, None])
    heard = shared > SHORTEST / 2
    if heard.sum() < 4 * PEAK_WIDTH:
        return None
    step = _clear_peak(_correlated(near["flicker"], far["flicker"]) / np.sqrt(shared.clip(1)), heard, *FLICKER_LEADS)
    if step is None:
        step = _clear_peak(_wave_scores(near, far), heard, *WAVE_LEADS)
    return None if step is None else Lag(len(near) / STEPS / 2, step / STEPS, 0.5 / STEPS)


def _flicker(samples: np.ndarray) -> np.ndarray:
    """Each band's loudness against its recent level, scaled so that quiet and loud stretches count alike."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples, WINDOW // 2), WINDOW)[: -1 : RATE // STEPS]
    power = np.abs(fft.rfft(frames * np.hanning(WINDOW).astype(np.float32))) ** 2
    levels = np.log(np.add.reduceat(power, BAND_EDGES, axis=1)[:, :-1] + SILENCE)
    quick = levels - uniform_filter1d(levels, round(SLOW * STEPS), axis=0)
    # What all bands share would otherwise count many times over, and make chance peaks tall.
    quick -= 0.8 * quick.mean(axis=1, keepdims=True)
    return quick / np.sqrt(np.abs(uniform_filter1d(quick**2, STEPS // 2, axis=0)) + 0.01)


def _whitened(samples: np.ndarray) -> np.ndarray:
    """At half the rate, with every frequency as loud as the others at every moment."""
    spectra = fft.rfft(samples.reshape(-1, WAVE_WINDOW))[:, : WAVE_WINDOW // 4 + 1]
    spectra[:, : LOWEST_WAVE * WAVE_WINDOW // RATE] = 0
    return fft.irfft(spectra / (np.abs(spectra) + SILENCE**0.5), norm="ortho").reshape(-1, RATE // STEPS // 2)


def _loudness(rows: np.ndarray) -> np.ndarray:
    """About 1 where there is sound, and 0 where there is none."""
    return (rows["flicker"] ** 2).mean(axis=1)


def _correlated(near: np.ndarray, far: np.ndarray) -> np.ndarray:
    size = fft.next_fast_len(len(far), real=True)
    spectrum = (fft.rfft(near, size, axis=0).conj() * fft.rfft(far, size, axis=0)).sum(axis=1)
    return fft.irfft(spectrum, size)[: len(far) - len(near) + 1]


def _wave_scores(near: np.ndarray, far: np.ndarray) -> np.ndarray:
    """Each chunk's best match within half a step of each step, above the usual one."""
    count, size = len(far) - len(near) + 1, fft.next_fast_len(far["wave"].size, real=True)
    theirs, totals = fft.rfft(far["wave"].ravel().astype(np.float32), size), np.zeros(count)
    for first in np.linspace(0, len(near) - CHUNK, min(len(near) // CHUNK, MOST_CHUNKS), dtype=int):
        own = fft.rfft(near["wave"][first : first + CHUNK].ravel().astype(np.float32), size)
        matches = np.roll(fft.irfft(own.conj() * theirs, size), far["wave"].shape[1] // 2)[: far["wave"].size]
        best = np.abs(matches).reshape(len(far), -1)[first : first + count].max(axis=1)
        totals += best - uniform_filter1d(best, PEAK_WIDTH)
    return totals


def _clear_peak(scores: np.ndarray, heard: np.ndarray, strength: float, lead: float) -> float | None:
    best = int(np.where(heard, scores, -np.inf).argmax())
    others = scores[heard & (np.abs(np.arange(len(scores)) - best) > PEAK_WIDTH)]
    if scores[best] <= max(strength * others.std(), lead * others.max()) or not 0 < best < len(scores) - 1:
        return None
    before, peak, after = scores[best - 1 : best + 2]
    return best + float(0.5 * (before - after) / (before - 2 * peak + after))
