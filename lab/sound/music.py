"""Made-up sound that the open set lacks: a whole stand singing, horns, and the music of adverts and jingles."""

import numpy as np
from numpy.random import Generator
from scipy import fft
from scipy.ndimage import uniform_filter1d

from ...core.sound.blocks import RATE
from .effects import add, at_unit_level, coloured, echoing, faded, gain, noise, wander
from .voices import Voice, buzz

SCALE = 2 ** (np.array([0, 2, 4, 5, 7, 9, 11, 12]) / 12)


def anthem(rng: Generator, length: int) -> np.ndarray:
    """Thousands of voices near one note make a band of noise at each of its harmonics."""
    beat, key, spread = round(RATE * rng.uniform(0.2, 0.55)), rng.uniform(150, 290), rng.uniform(0.015, 0.09)
    blur, sung, result, at = rng.uniform(0.03, 0.5), rng.uniform(0.6, 1), np.zeros(length, np.float32), 0
    for degree in _melody(rng, length // beat + 1):
        size = beat * rng.choice([1, 1, 1, 2, 2, 3, 5])
        if at < length and rng.random() < 0.88:
            note = _massed_note(rng, key * SCALE[degree], spread, blur, round(size * sung) + RATE // 10)
            add(result, at, note * gain(rng.normal(0, 2.5)))
        at += size
    result = at_unit_level(result)
    if rng.random() < 0.5:
        result += drums(rng, length, beat) * gain(rng.uniform(-14, 2))
    return at_unit_level(echoing(rng, result, rng.uniform(0.4, 2.5), rng.uniform(0.3, 1)))


def unison_cry(rng: Generator, length: int) -> np.ndarray:
    """One note that a whole stand holds. Unlike a song, it has no tune and no beat."""
    return _massed_note(rng, rng.uniform(200, 450), rng.uniform(0.025, 0.1), rng.uniform(0.04, 0.4), length)


def drums(rng: Generator, length: int, beat: int) -> np.ndarray:
    """A bar of thumps and claps, over and over."""
    time = np.arange(RATE // 3, dtype=np.float32) / RATE
    thump = np.sin(2 * np.pi * rng.uniform(55, 170) * time) + 0.2 * coloured(rng, noise(rng, len(time)), 6)
    hits = [thump, coloured(rng, noise(rng, len(time)), 6) * rng.uniform(0.2, 1)]
    bar = np.zeros(4 * beat, np.float32)
    for hit in hits:
        ringing = hit * np.exp(-time / rng.uniform(0.02, 0.1))
        for place in np.flatnonzero((rng.random(8) < rng.uniform(0.2, 0.7)) | (np.arange(8) == 0)):
            add(bar, int(place) * beat // 2, ringing)
    return at_unit_level(np.resize(bar, length))


def horn(rng: Generator, length: int) -> np.ndarray:
    pitch = rng.uniform(200, 700) * (1 + 0.002 * wander(rng, length, 0.3))
    return faded(echoing(rng, coloured(rng, buzz(pitch), 6), 1, 0.7), 0.1)


def band(rng: Generator, length: int, singer: Voice | None = None) -> np.ndarray:
    beat, key = round(RATE * rng.uniform(0.25, 0.7)), rng.uniform(100, 200)
    parts = [_line(rng, length, beat, key / 2), _line(rng, length, beat // int(rng.integers(1, 3)), 2 * key)]
    chord = beat * rng.choice([1, 2, 4, 8])
    parts += [_line(rng, length, chord, key * step) for step in (1, 1.5, 2)]
    parts = [part for part in parts[1:] if rng.random() < 0.75] + parts[:1]
    if rng.random() < 0.3:  # An overdriven guitar, or a wash of synthesisers, is nearly as dense as a crowd.
        parts = [at_unit_level(np.tanh(np.sum(parts, axis=0) * rng.uniform(1, 8))) * 2]
    if rng.random() < 0.3:
        parts.append(echoing(rng, _line(rng, length, 8 * beat, key / 2) + parts[0], 3, 1))
    if rng.random() < 0.75:
        parts.append(1.5 * drums(rng, length, beat))
    if singer:
        note = beat * int(rng.integers(1, 4))
        tune = uniform_filter1d(2 * key * SCALE[_melody(rng, length // note + 1)].repeat(note)[:length], 400)
        vibrato = 1 + rng.uniform(0, 0.025) * np.sin(np.arange(length) * 2 * np.pi * 5.5 / RATE)
        parts.append(2 * singer.sing(rng, tune * vibrato, note))
    mixed = np.sum([part * gain(rng.normal(0, 4)) for part in parts], axis=0)
    return coloured(rng, echoing(rng, mixed, rng.uniform(0.2, 1.5), rng.uniform(0, 0.5)), 3)


def _melody(rng: Generator, notes: int) -> np.ndarray:
    walk = rng.integers(len(SCALE)) + np.cumsum(rng.integers(-2, 3, notes))
    return np.abs(walk % (2 * len(SCALE) - 2) - (len(SCALE) - 1))


def _massed_note(rng: Generator, pitch: float, spread: float, blur: float, length: int) -> np.ndarray:
    size = fft.next_fast_len(length, real=True)
    hertz = fft.rfftfreq(size, 1 / RATE).astype(np.float32) + 1
    nearest = np.maximum(np.round(hertz / pitch), 1)
    comb = np.exp(-0.5 * ((hertz / pitch / nearest - 1) / spread) ** 2) + blur
    vowel = 0.15 / (1 + (hertz / 900) ** 2)
    for centre, height in ((rng.uniform(420, 850), 1), (rng.uniform(900, 1900), rng.uniform(0.1, 0.6))):
        vowel += height / (1 + ((hertz - centre) / 170) ** 2)
    return faded(at_unit_level(fft.irfft(fft.rfft(noise(rng, size)) * comb * vowel)[:length]), 0.08)


def _line(rng: Generator, length: int, note: int, key: float) -> np.ndarray:
    """One instrument, plucked or sustained."""
    pitch = (key * SCALE[_melody(rng, length // note + 1)]).repeat(note)[:length]
    cycle = np.linspace(0, 2 * np.pi, 1024, endpoint=False)
    harmonics = np.arange(1, max(int(0.49 * RATE / pitch.max()), 1) + 1)
    wave = (rng.uniform(0.2, 1, len(harmonics)) / harmonics ** rng.uniform(0.5, 2)) @ np.sin(np.outer(harmonics, cycle))
    tone = wave.astype(np.float32)[(np.cumsum(pitch) * (len(wave) / RATE)).astype(int) % len(wave)]
    stroke = faded(gain(np.linspace(0, -rng.choice([0, 10, 30]), note)), 0.01)
    return at_unit_level(tone * np.resize(stroke, length))
