"""People who read books aloud, turned into commentators who talk fast, shout and hold a cry."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator
from scipy import fft
from scipy.ndimage import uniform_filter1d

from ...core.sound.blocks import RATE
from ...core.sound.spectra import power_spectra
from .effects import at_unit_level, faded, filtered, noise, stretched, wander

WINDOW, HOP = 256, 64


def buzz(pitch: np.ndarray) -> np.ndarray:
    """Equal harmonics of a moving pitch, up to nearly half the sample rate."""
    phase = (np.cumsum(pitch / RATE, dtype=float) % 1 * np.pi).astype(np.float32).clip(1e-4, np.pi - 1e-4)
    count = np.floor(0.49 * RATE / pitch).astype(np.float32)
    return at_unit_level(np.sin((2 * count + 1) * phase) / np.sin(phase) - 1)


class Voice:
    """One speaker's vowels and consonants, which can be said again at any pitch and pace."""

    def __init__(self, speech: np.ndarray) -> None:
        self.speech = speech
        power = power_spectra(speech, WINDOW, HOP)
        self._shapes = np.sqrt(np.maximum(uniform_filter1d(uniform_filter1d(power, 8), 5), 0))
        self._voiced = power[:, :40].sum(axis=1) > 1.5 * power[:, 40:].sum(axis=1)
        self._vowel = power[:, 12:45].sum(axis=1) * self._voiced

    def read(self, rng: Generator, length: int) -> np.ndarray:
        """The recording itself, from anywhere in it."""
        return faded(self.speech.take(rng.integers(len(self.speech)) + np.arange(length), mode="wrap"), 0.03)

    def talk(self, rng: Generator, length: int, pitch: float, effort: float) -> np.ndarray:
        """With more effort, from 0 to 1, pauses shrink, vowels lengthen and the voice hardens."""
        loud = uniform_filter1d(self._vowel, 5) / np.quantile(self._vowel, 0.7)
        dwell = np.clip(loud, 0.03, 3) ** (0.4 * effort) * rng.uniform(0.65, 1.15)
        frames = (rng.uniform(0, dwell.sum()) + np.arange(length // HOP + 4)) % dwell.sum()
        path = np.searchsorted(np.cumsum(dwell), frames).clip(max=len(dwell) - 1)
        swing = rng.uniform(0.07, 0.15) * (1 - 0.6 * effort)
        tune = swing * (wander(rng, length, 0.14) + 0.7 * wander(rng, length, 0.9))
        return self._say(rng, path, pitch * np.exp(tune), effort)

    def hold(self, rng: Generator, length: int, pitch: float) -> np.ndarray:
        """One long vowel that sags, and often falls away as the breath runs out."""
        along = np.linspace(0, 1, length)
        fall = rng.uniform(0, 0.12) * along + rng.choice([0, rng.uniform(0.1, 0.6)]) * along ** rng.uniform(1, 8)
        tune = rng.uniform(0.002, 0.02) * wander(rng, length, 0.5) - fall
        return self._say(rng, self._vowels(rng, 1).repeat(length // HOP + 4), pitch * np.exp(tune), 1)

    def sing(self, rng: Generator, tune: np.ndarray, note: int) -> np.ndarray:
        """A new vowel every `note` samples."""
        path = self._vowels(rng, len(tune) // note + 2)[np.arange(len(tune) // HOP + 4) * HOP // note]
        return self._say(rng, path, tune, rng.random())

    def _vowels(self, rng: Generator, count: int) -> np.ndarray:
        return rng.choice(np.argsort(self._vowel)[-len(self._vowel) // 8 :], count)

    def _say(self, rng: Generator, path: np.ndarray, pitch: np.ndarray, effort: float) -> np.ndarray:
        length = len(pitch)
        pitch = pitch * (1 + rng.uniform(0.001, 0.012) * wander(rng, length, 0.02))
        voiced = stretched(self._voiced[path].astype(float), length)
        source = buzz(pitch.clip(60, 900)) * voiced + noise(rng, length) * (1 - voiced + rng.uniform(0.02, 0.25))
        bins = (np.arange(WINDOW // 2 + 1) / (1 + effort * rng.uniform(0, 0.3))).round().astype(int)
        shapes = self._shapes[path][:, bins]
        shapes /= (shapes.mean(axis=1, keepdims=True) + 0.1 * shapes.mean()) ** (0.5 * effort)
        hardness = effort * np.array([-12, 0, rng.uniform(2, 12), rng.uniform(0, 14)])
        return faded(filtered(_shaped(source, shapes), np.array([150, 450, 900, 2500]), hardness), 0.04)


def _shaped(source: np.ndarray, shapes: np.ndarray) -> np.ndarray:
    """The source with each frame's spectrum multiplied by its shape."""
    taper = np.hanning(WINDOW + 1)[:-1].astype(np.float32)
    frames = sliding_window_view(np.pad(source, (WINDOW // 2, 2 * WINDOW)), WINDOW)[::HOP][: len(shapes)]
    pieces = (fft.irfft(fft.rfft(frames * taper) * shapes) * taper).reshape(len(shapes), -1, HOP)
    result = np.zeros((len(shapes) + WINDOW // HOP, HOP), np.float32)
    for offset in range(WINDOW // HOP):
        result[offset : offset + len(shapes)] += pieces[:, offset]
    return result.ravel()[WINDOW // 2 :][: len(source)]
