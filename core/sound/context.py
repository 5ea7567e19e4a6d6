"""Each second beside its neighbours and its ground's usual sound, which takes the gain out."""

import numpy as np

from .course import beat, tune
from .texture import CROWD, FIELDS, WHOLE
from .windows import mean, quantile, shifted, weighted_mean

LOOK_AHEAD = 5
MEMORY = 120


def in_context(seconds: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The network's input for each of a recording's audible seconds, given the HMMs' scores."""
    levels = seconds["levels"]
    traits = np.hstack([seconds["traits"], np.arcsinh(scores - scores.mean(axis=1, keepdims=True))])
    # The crowd is heard best where little stands above it, in the commentator's pauses.
    clear = np.exp(-np.clip(levels[:, [WHOLE]] - levels[:, [CROWD]], 0, 30) / 3)
    nearby = [mean(traits, -MEMORY, LOOK_AHEAD), weighted_mean(traits, clear, -3, 3)]
    changes = np.hstack([*_band_changes(levels, clear), *_loudness_changes(levels[:, [CROWD, WHOLE]])])
    course = [tune(seconds["notes"], MEMORY), beat(seconds["pulse"])]
    known = np.log1p(np.minimum(np.arange(len(levels)), MEMORY))
    return np.column_stack([traits, *nearby, np.arcsinh(changes / 4), *course, known]).astype(np.float32)


def input_size(scores: int) -> int:
    return in_context(np.zeros(1, FIELDS), np.zeros((1, scores))).shape[1]


def rise(levels: np.ndarray) -> np.ndarray:
    """Decibels by which the crowd is louder than usual."""
    crowd = levels[:, [CROWD]]
    return (crowd - quantile(crowd, MEMORY, LOOK_AHEAD, 0.3))[:, 0]


def _band_changes(levels: np.ndarray, clear: np.ndarray) -> list[np.ndarray]:
    """A small away end adds little loudness, but shows in some bands."""
    return [
        levels - quantile(levels, MEMORY, LOOK_AHEAD, 0.3),
        mean(levels, -2, 2) - quantile(levels, MEMORY, LOOK_AHEAD, 0.1),
        mean(levels, -1, 2) - mean(levels, -8, -3),
        weighted_mean(levels, clear, -2, 2) - weighted_mean(levels, clear, -MEMORY, LOOK_AHEAD),
    ]


def _loudness_changes(loudness: np.ndarray) -> list[np.ndarray]:
    windows = ((10, 0, 0.1), (30, 0, 0.2), (MEMORY, LOOK_AHEAD, 0.6), (MEMORY, LOOK_AHEAD, 0.95))
    references = [quantile(loudness, *window) for window in windows]
    references += [shifted(loudness, by) for by in (-8, -5, -3, -2, -1, 1, 2, 3, LOOK_AHEAD)]
    return [loudness - each for each in references]
