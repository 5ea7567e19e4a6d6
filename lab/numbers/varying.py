"""Samples as the networks see them, never the same twice: a little misplaced, and in other colours."""

import cv2
import numpy as np

from ...core.numbers.crops import SIDE, upright_patch
from .bodies import MARGIN
from .samples import Sample


def as_crops(samples: list[Sample], random: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """What the reader would cut from each, the numbers, and their places in the crops."""
    canvases, numbers, places = zip(*samples, strict=True)
    sides = np.array([len(canvas) for canvas in canvases])[:, None, None]
    linear, shift = _boxes_a_little_off(sides, random)
    flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
    crops = [
        cv2.transform(cv2.warpAffine(canvas, warp, (SIDE, SIDE), flags=flags, borderMode=border), tint)
        for canvas, warp, tint in zip(canvases, np.dstack([linear, shift]), _tints(len(sides), random), strict=True)
    ]
    moved = np.linalg.solve(linear, (np.array(places) * sides - 0.5).mT - shift).mT
    return np.stack(crops), np.array(numbers), moved.astype(np.float32)


def as_patches(crops: np.ndarray, places: np.ndarray, random: np.random.Generator) -> np.ndarray:
    places = places + random.normal(0, 0.5, (len(places), 1, 2)) + random.normal(0, 0.45, places.shape)
    tints = _tints(len(crops), random)
    tints[::3] = (0, 0, 0, 255) - tints[::3]  # Light on dark reads as dark on light does.
    return np.stack(
        [cv2.transform(upright_patch(*each), tint) for *each, tint in zip(crops, places, tints, strict=True)]
    )


def _boxes_a_little_off(sides: np.ndarray, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The two parts of the maps from crops to canvases."""
    count = len(sides)
    angles = random.normal(0, 0.09, count)
    turns = np.array([[np.cos(angles), -np.sin(angles)], [np.sin(angles), np.cos(angles)]]).transpose(2, 0, 1)
    zooms = np.exp(random.normal(0, 0.08, (count, 1, 1)) + random.normal(0, 0.04, (count, 1, 2)))
    linear = turns * zooms * sides / MARGIN / SIDE
    centres = sides * random.normal(0.5, [[0.05], [0.035]], (count, 2, 1)) - 0.5
    return linear, centres - linear.sum(axis=2, keepdims=True) * (SIDE - 1) / 2


def _tints(count: int, random: np.random.Generator) -> np.ndarray:
    """Colour matrices that keep brightness in order but mix the channels."""
    mixes = np.eye(3) + random.normal(0, 0.12, (count, 3, 3))
    mixes[::2] = mixes[::2, ::-1]
    gains = random.uniform(0.7, 1.05, (count, 1, 1))
    offsets = (1 - gains) * random.uniform(0, 200, (count, 1, 1)) + random.normal(0, 5, (count, 3, 1))
    return np.dstack([gains * mixes / mixes.sum(axis=2, keepdims=True).clip(0.6), offsets])
