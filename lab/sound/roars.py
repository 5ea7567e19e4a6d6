"""Roars made from any crowd sound, so that a cheer is known by its course in time and not by its timbre."""

import numpy as np
from numpy.random import Generator
from scipy import fft
from scipy.ndimage import gaussian_filter1d

from ...core.sound.blocks import RATE
from ...core.sound.spectra import power_spectra
from .effects import at_speed, at_unit_level, envelope, filtered, noise, stretched, wander

WINDOW = 512


def frozen(rng: Generator, samples: np.ndarray, length: int) -> np.ndarray:
    """One moment's spectrum, held: the same ground and voices, with no tune and no beat."""
    size = min(round(rng.uniform(0.2, 1.2) * RATE), len(samples))
    first = rng.integers(len(samples) - size + 1)
    power = np.quantile(power_spectra(samples[first : first + size], WINDOW, WINDOW // 4), rng.uniform(0.3, 0.8), 0)
    shape = np.sqrt(gaussian_filter1d(power, rng.uniform(0.7, 2.5)))
    padded = fft.next_fast_len(length, real=True)
    response = np.interp(fft.rfftfreq(padded), fft.rfftfreq(WINDOW), shape).astype(np.float32)
    return at_unit_level(fft.irfft(fft.rfft(noise(rng, padded)) * response, padded)[:length])


def without_beat(rng: Generator, samples: np.ndarray) -> np.ndarray:
    """A note or two of a chant, with its drums turned down and its syllables evened out."""
    size = min(round(rng.uniform(0.8, 2) * RATE), len(samples))
    first = rng.integers(len(samples) - size + 1)
    piece = filtered(samples[first : first + size], np.array([200, 400]), np.array([-rng.uniform(10, 25), 0]))
    return piece / stretched(np.sqrt(gaussian_filter1d(envelope(piece), 2)), size)


def on_one_vowel(rng: Generator, samples: np.ndarray) -> np.ndarray:
    """With the narrow peaks of many people who shout the same word."""
    hertz, pitch = np.arange(20, RATE // 2, 20.0), rng.uniform(350, 900)
    peaks = [(pitch, rng.uniform(5, 16)), *((pitch * ratio, rng.uniform(0, 9)) for ratio in (0.5, 1.5, 2))]
    width = rng.uniform(0.05, 0.16)
    decibels = np.sum([height * np.exp(-0.5 * (np.log(hertz / at) / width) ** 2) for at, height in peaks], axis=0)
    return filtered(samples, hertz, decibels)


def sagging(rng: Generator, samples: np.ndarray, waver: float = 0.025) -> np.ndarray:
    """Its pitch wavers, and falls as the breath runs out."""
    length = len(samples)
    pace = 1 - rng.uniform(0, 0.2) * np.linspace(0, 1, length) + rng.uniform(0, waver) * wander(rng, length, 0.6)
    fine = at_speed(samples, 0.25)
    places = (4 * np.cumsum(pace)).astype(int)
    return fine[places[places < len(fine)]]
