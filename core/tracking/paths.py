"""One person's sightings as a path on the pitch, and as boxes on every frame of a camera."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter1d

from ..records import joined, records
from . import kalman
from .smoothing import smooth

POINT = np.dtype([("frame", "i8"), ("position", "f8", 2), ("speed", "f8"), ("observed", "?")], align=True)
FRAME_BOX = np.dtype([("frame", "i4"), ("time", "f8"), ("box", "f4", 4), ("score", "f4")], align=True)
# Longer absences keep the id and get no rows, since a straight line through them would be invention.
LONGEST_BRIDGE, LONGEST_BOX_BRIDGE = 4.0, 1.0
DRAG = 0.02  # A faint preference for slowness, which settles the slope of a short run.
# A calibration's error does not average out, but one sample's share of it ranks the cameras rightly.
BIAS_SHARE = 0.15
BOX_BLUR = 0.06  # Seconds.


class Mover(NamedTuple):
    agility: float  # Metres a second, each second. Raising it follows sharper turns and more jitter.
    top_speed: float


PERSON = Mover(agility=1.3, top_speed=11.0)


def path(sightings: np.ndarray, spreads: np.ndarray, rate: float, reach: float, mover: Mover = PERSON) -> np.ndarray:
    """`POINT` rows at `rate` ticks a second. A sighting vouches for the ticks within `reach` seconds."""
    points = []
    # Slow ticks are taken from a finer path, which straight lines between them would not fit.
    finer = math.ceil(10 / rate)
    for run in _runs(sightings["time"], LONGEST_BRIDGE):
        times, seen = sightings["time"][run], sightings["position"][run].astype(float)
        ticks = np.arange(
            math.floor((times[0] - reach) * rate * finer), math.ceil((times[-1] + reach) * rate * finer) + 1
        )
        positions, speeds = _follow(
            seen, spreads[run], times * rate * finer - ticks[0], len(ticks), rate * finer, mover
        )
        tick_times = ticks / (rate * finer)
        observed = _distance_to_nearest(times, tick_times) <= reach
        kept = (observed | ((tick_times > times[0]) & (tick_times < times[-1]))) & (ticks % finer == 0)
        points.append(
            records(POINT, frame=ticks // finer, position=positions, speed=speeds, observed=observed).compress(kept)
        )
    return joined(points, POINT)


def boxes_on_frames(sightings: np.ndarray, frames: np.ndarray, reach: float) -> np.ndarray:
    """`FRAME_BOX` rows for one person in one camera, on the frames between detections too."""
    rows = []
    for own in _runs(sightings["time"], max(LONGEST_BOX_BRIDGE, 2 * reach)):
        # Linked fragments may overlap for a moment.
        run = sightings[own].compress(np.diff(sightings["time"][own], prepend=-np.inf) > 0)
        times = run["time"]
        shown = frames[slice(*np.searchsorted(frames["time"], [times[0] - reach, times[-1] + reach]))]
        if len(shown) < 2:
            continue
        known, boxes = _carried_on(times), _carried_on(_steady_boxes(times, run["box"].astype(float)))
        box = np.column_stack([np.interp(shown["time"], known, column) for column in boxes.T])
        box[:, 2:] = np.maximum(box[:, 2:], 1)
        rows.append(records(FRAME_BOX, shown, box=box, score=np.interp(shown["time"], times, run["score"])))
    return joined(rows, FRAME_BOX)


def spreads_of(sightings: np.ndarray) -> np.ndarray:
    """The covariance by which each sighting is weighed against others."""
    return sightings["noise"].astype(float) + BIAS_SHARE * sightings["bias"]


def _runs(times: np.ndarray, longest_gap: float) -> Iterator[slice]:
    edges = np.flatnonzero(np.diff(times, prepend=-np.inf, append=np.inf) > longest_gap)
    return map(slice, edges, edges[1:])


def _follow(
    seen: np.ndarray, spreads: np.ndarray, steps: np.ndarray, length: int, rate: float, mover: Mover
) -> tuple[np.ndarray, np.ndarray]:
    information = kalman.inverse(spreads)
    drag = np.full(length - 1, rate * DRAG)
    stiffness = np.full(length - 2, rate**3 / mover.agility**2)
    positions = smooth(steps, seen, information, length, drag, stiffness)
    fitted = np.column_stack([np.interp(steps, np.arange(length), column) for column in positions.T])
    information /= 1 + kalman.misfit(seen - fitted, spreads)[0][:, None, None] / 6
    for _ in range(12):
        positions = smooth(steps, seen, information, length, drag, stiffness)
        too_fast = np.hypot(*np.diff(positions, axis=0).T) * rate > mover.top_speed
        if not too_fast.any():
            break
        # Nobody runs that fast, so the boxes jumped: spread the jump over the second around it.
        drag[maximum_filter1d(too_fast, round(rate))] *= 4
    return positions, np.hypot(*np.gradient(positions, axis=0).T) * rate


def _carried_on(values: np.ndarray) -> np.ndarray:
    """With one more step beyond each end, which lets the outermost frames carry on the motion."""
    inner = min(1, len(values) - 1)
    return np.concatenate([[2 * values[0] - values[inner]], values, [2 * values[-1] - values[-1 - inner]]])


def _distance_to_nearest(times: np.ndarray, queries: np.ndarray) -> np.ndarray:
    after = np.searchsorted(times, queries)
    return np.minimum(*(np.abs(times[index.clip(0, len(times) - 1)] - queries) for index in (after - 1, after)))


def _steady_boxes(times: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """Average each box with its neighbours on both sides equally, which leaves steady motion as it is."""
    total, weight = boxes.copy(), np.ones((len(boxes), 1))
    for step in range(1, min(4, (len(boxes) + 1) // 2)):
        back, on = times[step:-step] - times[: -2 * step], times[2 * step :] - times[step:-step]
        share = 2 * np.exp(-0.5 * (np.maximum(back, on) / BOX_BLUR) ** 2)[:, None]
        later = (back / np.maximum(back + on, 1e-9))[:, None]
        total[step:-step] += share * ((1 - later) * boxes[: -2 * step] + later * boxes[2 * step :])
        weight[step:-step] += share
    return total / weight
