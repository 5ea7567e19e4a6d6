"""Repeated and blended frames, which show how often a stream really brings a new picture."""

from itertools import pairwise

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .frames import LUMA_VALUES

REPEAT_SHARE = 0.28  # Of the change at the frames nearby.
NEARBY = 4  # Frames either way.
WINDOW = 1.2  # Seconds.
SMOOTHINGS = (0.02, 0.04, 0.08, 0.16)  # Seconds. Each two in a row bound an octave of frequencies.


def repeated(change: np.ndarray) -> np.ndarray:
    """Whether each frame shows the picture before it again, given how much each differs from that one."""
    around = sliding_window_view(np.pad(change, NEARBY, mode="reflect"), 2 * NEARBY + 1)
    return change < REPEAT_SHARE * np.sort(around, axis=1)[:, -2]  # The largest could be a cut.


def cadence_features(frames: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """The rate of new pictures around each of the times in `centres`, then how evenly they follow each other."""
    new = np.flatnonzero(~repeated(frames["change"][:, 0].astype(np.float32)))
    times = frames["time"][new]
    rate = max(len(new) - 1, 1) / max(times[-1] - times[0], 1e-3)
    count = min(max(round(WINDOW * rate), 2), len(new))
    firsts = (np.searchsorted(times, centres) - count // 2).clip(0, len(new) - count)
    rates = (count - 1) / np.maximum(times[firsts + count - 1] - times[firsts], 1e-3)
    series = np.stack([*_blending(frames, new), *_rhythm(frames[new], rate)])
    windows = np.sort(sliding_window_view(series, count, axis=1)[:, firsts], axis=-1)
    bends = windows[0][:, [count // 6, count * 5 // 6]]
    return np.column_stack([np.maximum(rates, 1), *windows[..., count // 2], bends])


def _blending(frames: np.ndarray, new: np.ndarray) -> list[np.ndarray]:
    """Series with a value for each new picture. Blends lie in line between the originals, and are softer."""
    change = frames["change"].astype(np.float32)
    held = np.minimum(np.diff(new, prepend=-1), change.shape[1] - 1)  # For how many frames the picture before stayed.
    step, across = change[new, 0], change[new, held]
    kink = _off_line(step, np.roll(step, 1), across)
    wide_kink = _off_line(change[:, 1], np.roll(change[:, 1], 2), change[:, 3])
    bend, wide_bend = (np.log((a / (b + 0.05)).clip(0.05, 3)) for a, b in ((kink, across), (wide_kink, change[:, 3])))
    sharpness = np.log(frames["sharpness"][new].astype(np.float32) + 0.1)
    flicker = np.log(_moved(sharpness - np.roll(sharpness, 1), 1) + 1e-3)
    # Kinks come back with the period of the originals.
    returns = [np.log(cv2.blur(_moved(np.log(kink + 0.05), lag), (1, 5)).ravel() + 0.01) for lag in (1, 2, 3, 4)]
    speed = np.log(step + 0.1)
    return [bend, speed, wide_bend[new], _moved(bend, 1), _moved(speed, 1), flicker, *returns]


def _rhythm(pictures: np.ndarray, rate: float) -> list[np.ndarray]:
    """Series of how fast the picture and its change vary. Swinging limbs move the change from cell to cell."""
    change = pictures["local_change"] / np.float32(32)
    overall = change.mean(axis=1, keepdims=True)
    local = change - overall
    series = [_moved(local, lag).mean(axis=1) for lag in (1, 3)]
    for values in (pictures["mosaic"][:, :LUMA_VALUES].astype(np.float32), local, overall):
        smoothed = [cv2.GaussianBlur(values, (1, 0), 1, sigmaY=min(rate, 120) * seconds) for seconds in SMOOTHINGS]
        series += [cv2.absdiff(finer, coarser).mean(axis=1) for finer, coarser in pairwise(smoothed)]
    return [np.log(each + 2e-3) for each in series]


def _off_line(step: np.ndarray, step_before: np.ndarray, across: np.ndarray) -> np.ndarray:
    """Twice the distance of the middle of three pictures from the mean of the others, by the parallelogram law."""
    return np.sqrt(np.maximum(2 * step**2 + 2 * step_before**2 - across**2, 0))


def _moved(values: np.ndarray, lag: int) -> np.ndarray:
    return np.abs(values - np.roll(values, lag, axis=0))
