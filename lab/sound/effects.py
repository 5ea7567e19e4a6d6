"""What grounds, microphones and a broadcaster's desk do to sound."""

import numpy as np
from numpy.random import Generator
from scipy import fft, signal
from scipy.ndimage import maximum_filter1d, uniform_filter1d

from ...core.sound.blocks import RATE

STEP = RATE // 100  # Envelopes have one value for this many samples.


def gain(decibels: float | np.ndarray) -> np.ndarray:
    return np.exp(np.asarray(decibels, np.float32) * np.float32(np.log(10) / 20))


def pick(rng: Generator, choices: list[np.ndarray]) -> np.ndarray:
    return choices[rng.integers(len(choices))]


def noise(rng: Generator, length: int) -> np.ndarray:
    return rng.standard_normal(length, np.float32)


def at_unit_level(samples: np.ndarray) -> np.ndarray:
    return (samples / np.sqrt(np.mean(np.square(samples)) + 1e-12)).astype(np.float32)


def envelope(samples: np.ndarray) -> np.ndarray:
    """Power, a hundred times a second."""
    return np.square(samples[: len(samples) // STEP * STEP]).reshape(-1, STEP).mean(axis=1) + 1e-12


def stretched(values: np.ndarray, length: int) -> np.ndarray:
    return np.interp(np.linspace(0, len(values) - 1, length), np.arange(len(values)), values).astype(np.float32)


def wander(rng: Generator, length: int, seconds: float) -> np.ndarray:
    """A random curve of about unit size that turns every so many seconds."""
    return stretched(rng.normal(size=round(length / RATE / seconds) + 2), length)


def at_speed(samples: np.ndarray, speed: float) -> np.ndarray:
    padded = np.pad(samples, (0, fft.next_fast_len(len(samples), real=True) - len(samples)))
    length = fft.next_fast_len(round(len(padded) / speed), real=True)
    return signal.resample(padded, length)[: len(samples) * length // len(padded)]


def levelled(samples: np.ndarray) -> np.ndarray:
    """Without its slow swell and decay."""
    return samples / stretched(np.sqrt(uniform_filter1d(envelope(samples), 120)), len(samples))


def faded(samples: np.ndarray, seconds: float) -> np.ndarray:
    ramp = np.sqrt(np.linspace(0, 1, max(min(round(seconds * RATE), len(samples) // 2), 1), dtype=np.float32))
    samples = samples.copy()
    samples[: len(ramp)] *= ramp
    samples[-len(ramp) :] *= ramp[::-1]
    return samples


def add(target: np.ndarray, at: int, samples: np.ndarray) -> None:
    """Mix in whatever part falls inside the target."""
    samples, place = samples[max(-at, 0) :], target[max(at, 0) :]
    place[: len(samples)] += samples[: len(place)]


def looped(rng: Generator, samples: np.ndarray, length: int) -> np.ndarray:
    """Random long pieces, faded into each other."""
    result, overlap = np.zeros(length, np.float32), min(RATE // 4, len(samples) // 8)
    at = -overlap
    while at < length:
        size = round(min(len(samples), 8 * RATE) * rng.uniform(0.6, 1))
        first = rng.integers(len(samples) - size + 1)
        add(result, at, faded(samples[first : first + size], overlap / RATE))
        at += size - overlap
    return result


def filtered(samples: np.ndarray, hertz: np.ndarray, decibels: np.ndarray) -> np.ndarray:
    response = fft.irfft(gain(np.interp(fft.rfftfreq(256, 1 / RATE), hertz, decibels)))
    taps = fft.fftshift(response) * np.hanning(256).astype(np.float32)
    return at_unit_level(signal.oaconvolve(samples, taps, "same"))


def coloured(rng: Generator, samples: np.ndarray, spread: float) -> np.ndarray:
    """Through a random equaliser, with bumps and a tilt of about so many decibels."""
    hertz = np.geomspace(80, RATE / 2, 9)
    decibels = spread * (0.7 * rng.normal(size=9) + 1.3 * rng.normal() * np.linspace(-1, 1, 9))
    decibels[:2] -= rng.uniform(0, 3 * spread) * np.array([2, 1])
    return filtered(samples, hertz, decibels)


def echoing(rng: Generator, samples: np.ndarray, seconds: float, wet: float) -> np.ndarray:
    length = round(seconds * RATE)
    response = at_unit_level(noise(rng, length) * gain(np.linspace(0, -50, length))) * (wet / length) ** 0.5
    response[0] = (1 - wet) ** 0.5
    return signal.oaconvolve(samples, response)[: len(samples)]


def compressed(samples: np.ndarray, ratio: float, release: float) -> np.ndarray:
    """Loud sound is turned down, so a voice ducks the crowd and a roar gains little."""
    width = round(release * 100) | 1
    held = maximum_filter1d(uniform_filter1d(envelope(samples), 3), width, origin=width // 2 - 1)
    decibels = uniform_filter1d(10 * np.log10(np.maximum(held, 1e-9)), width // 2 + 1)
    excess = np.maximum(decibels - np.quantile(decibels, 0.2), 0)
    return samples * stretched(gain(excess * (1 / ratio - 1)), len(samples))
