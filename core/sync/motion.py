"""The lag between two cameras, from the people whom both see move.

A lag is what to add to the near camera's time to get the far one's. It is found roughly from where people stand at
a few moments, then exactly from their paths.
"""

from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from .people import nearest_in_frame

MOVING = 1.0  # Metres a second. Someone who stands agrees with every lag.
LAG_STEP = 0.1
# Metres: the furthest apart that two cameras put one person, and the scale on which that error changes.
FURTHEST, WARP_SCALE = 3.5, 10.0
WARP_SIZE = 0.5
MISSED, BY_CHANCE = 0.25, 0.08
# Logarithms of odds: of the best lag against chance, and against the best that is over `PEAK_WIDTH` seconds away.
LEAST_ODDS, LEAST_LEAD, PEAK_WIDTH = 5.0, 2.5, 2.0
# What an exact lag must explain: seconds of moving people, their share of all in view, and how well headings agree.
LEAST_SECONDS, LEAST_SHARE, LEAST_AGREEMENT = 4.0, 0.5, 0.75
MOST_STEPS = 1500
SETTLED = 0.015  # Seconds.
VAGUE_SPEED = 2.5  # Metres a second for each metre of a position's error.
LEAST_ERROR, LARGEST_ERROR = 0.004, 0.08


class Lag(NamedTuple):
    time: float  # On the near clock, at which it holds.
    seconds: float
    error: float


def moving(steps: np.ndarray) -> np.ndarray:
    return np.linalg.norm(steps["velocity"], axis=1) > MOVING


def person_seconds(steps: np.ndarray, chosen: np.ndarray) -> float:
    return float(chosen.sum() * _interval(steps))


def rough_lag(steps: np.ndarray, telling: np.ndarray, stills: np.ndarray, low: float, high: float) -> float | None:
    """The one lag from `low` to `high` at which the far camera's stills show someone at each `telling` step."""
    if not (telling.any() and len(stills)):
        return None
    times, frames = np.unique(steps["time"], return_inverse=True)
    moments, shots = np.unique(stills["time"], return_inverse=True)
    odds = np.zeros((len(times), len(moments)), np.float32)
    np.add.at(odds, frames[telling], _odds(steps[telling], stills, shots))
    lags = np.arange(max(low, moments[0] - times[-1]), min(high, moments[-1] - times[0]) + LAG_STEP / 2, LAG_STEP)
    # Stills under a second apart tell much the same.
    weights = np.diff(moments, prepend=-np.inf).clip(max=1)
    totals = np.zeros(len(lags))
    for moment, weight, own in zip(moments, weights, odds.T, strict=True):
        part = slice(*np.searchsorted(lags, moment - times[[-1, 0]]))
        totals[part] += weight * np.interp(moment - lags[part], times, own)
    if totals.max(initial=0) < LEAST_ODDS:
        return None
    best = float(lags[totals.argmax()])
    return best if totals.max() > totals[np.abs(lags - best) > PEAK_WIDTH].max(initial=0) + LEAST_LEAD else None


def exact_lag(near: np.ndarray, telling: np.ndarray, far: np.ndarray, lag: float) -> Lag | None:
    """The lag close to `lag` at which the paths coincide, or None if they do not.

    Calibrations disagree by as much as a runner covers in five frames. That error belongs to the place and the lag's
    to the velocity, so the two are fitted together.
    """
    if not (len(near) and len(far)):
        return None
    kept = telling.copy()
    kept[_pairs(near, far, lag, np.zeros((len(near), 2)))[0]] = True
    kept &= np.unique(near["time"], return_inverse=True)[1] % (kept.sum() // MOST_STEPS + 1) == 0
    near, telling = near[kept], telling[kept]
    shapes = _warp_shapes(near["position"])
    warp = np.zeros((len(near), 2))
    for attempt in range(6):
        own, theirs, gaps = _pairs(near, far, lag, warp)
        if person_seconds(near, telling[own]) < LEAST_SECONDS:
            return None
        weights, change, error = _fit(near[own], far[theirs], gaps, shapes[own])
        warp, lag = shapes @ weights, lag + change
        if attempt and abs(change) < SETTLED:
            break
    else:
        return None
    filmed = (near["time"] + lag >= far["time"].min()) & (near["time"] + lag <= far["time"].max())
    agreeing = telling[own] & _agree(near[own], far[theirs])
    is_sure = (
        person_seconds(near, agreeing) >= LEAST_SECONDS
        and agreeing.sum() >= max(LEAST_SHARE * (telling & filmed).sum(), LEAST_AGREEMENT * telling[own].sum())
        and error < LARGEST_ERROR
    )
    return Lag(float(near["time"][own][agreeing].mean()), lag, max(error, LEAST_ERROR)) if is_sure else None


def _interval(steps: np.ndarray) -> float:
    times = np.unique(steps["time"])
    return float(np.median(np.diff(times))) if len(times) > 1 else 0.0


def _odds(steps: np.ndarray, stills: np.ndarray, shots: np.ndarray) -> np.ndarray:
    """For each step and each shot, the logarithm of the odds that they show one moment."""
    close = KDTree(steps["position"]).sparse_distance_matrix(
        KDTree(stills["position"]), FURTHEST, output_type="ndarray"
    )
    own, theirs = close["i"], close["j"]
    spreads = _spread(steps)[own] + _spread(stills)[theirs]
    likeness = np.zeros((len(steps), shots.max() + 1), np.float32)
    distances = _squared_distances(steps["position"][own] - stills["position"][theirs], spreads)
    np.maximum.at(likeness, (own, shots[theirs]), np.exp(-0.5 * distances))
    return np.log(MISSED + (1 - MISSED) / BY_CHANCE * likeness)


def _spread(people: np.ndarray) -> np.ndarray:
    return people["noise"] + people["bias"] + np.float32(0.25) * np.eye(2, dtype=np.float32)


def _squared_distances(gaps: np.ndarray, spreads: np.ndarray) -> np.ndarray:
    (x, y), (xx, xy, _, yy) = gaps.T, spreads.reshape(-1, 4).T
    return (yy * x * x - 2 * xy * x * y + xx * y * y) / (xx * yy - xy * xy)


def _pairs(near: np.ndarray, far: np.ndarray, lag: float, warp: np.ndarray) -> tuple[np.ndarray, ...]:
    """Rows of each side that are one person at one moment, and the gap from the near place to the far."""
    times, frames = np.unique(far["time"], return_inverse=True)
    wanted = np.interp(near["time"] + lag, times, np.arange(len(times))).round().astype(int)
    ahead = times[wanted] - near["time"] - lag
    places = near["position"] + near["velocity"] * ahead[:, None]
    distances, nearest = nearest_in_frame(places + warp, wanted, far["position"], frames, 2)
    clear = (distances[:, 0] < FURTHEST) & (distances[:, 1] > 1.3 * distances[:, 0]) & (np.abs(ahead) < 0.3)
    own, theirs = np.flatnonzero(clear), nearest[clear, 0]
    gaps = far["position"][theirs] - places[own]
    close = _squared_distances(gaps - warp[own], _spread(near[own]) + _spread(far[theirs])) < 6
    return own[close], theirs[close], gaps[close]


def _warp_shapes(positions: np.ndarray) -> np.ndarray:
    """Bumps on a grid over the ground in use, and a constant."""
    knots = np.unique((positions / WARP_SCALE).round(), axis=0) * WARP_SCALE
    bumps = np.exp(-(((positions[:, None] - knots) / WARP_SCALE) ** 2).sum(axis=2))
    return np.column_stack([bumps, np.ones(len(positions))])


def _fit(near: np.ndarray, far: np.ndarray, gaps: np.ndarray, shapes: np.ndarray) -> tuple[np.ndarray, float, float]:
    """The warp's weights, the change of lag, and its standard error."""
    whiten = np.linalg.inv(np.linalg.cholesky(near["noise"] + far["noise"] + 0.003 * np.eye(2)))
    velocity = (near["velocity"] + far["velocity"]) / 2
    by_warp = np.einsum("nab,nk->nakb", whiten, shapes).reshape(len(gaps), 2, -1)
    design = np.concatenate([by_warp, -whiten @ velocity[..., None]], axis=2)
    targets = (whiten @ gaps[..., None])[..., 0]
    prior = np.diag(np.append(np.full(by_warp.shape[2], WARP_SIZE**-2), 1.0))
    # Smoothed steps repeat each other, so a second of one person counts as about two sightings.
    trust = np.full(len(gaps), worth := min(2 * _interval(near), 1))
    for _ in range(3):
        weighted = (design * trust[:, None, None]).reshape(2 * len(gaps), -1)
        inverse = np.linalg.inv(weighted.T @ design.reshape(weighted.shape) + prior)
        values = inverse @ (weighted.T @ targets.ravel())
        left = targets - design @ values
        misfit = (left**2).sum(axis=1)
        usual = max(float(np.median(misfit)) / 1.4, 0.01)
        trust = worth / usual / (1 + misfit / (4 * usual))
    pulls = ((weighted @ inverse[-1]).reshape(-1, 2) * left).sum(axis=1)
    # Errors last while a person keeps their pose and company, so pulls are summed over that before they are squared.
    _, spells = np.unique(near["tracklet"] * 1e6 + near["time"] // 2, return_inverse=True)
    error = np.sqrt(max(2 * (np.bincount(spells, pulls) ** 2).sum(), inverse[-1, -1]))
    return values[:-1].reshape(-1, 2), float(values[-1]), float(error)


def _agree(near: np.ndarray, far: np.ndarray) -> np.ndarray:
    """Whether the two head the same way. Speed away from a camera is as vague as distance from it."""
    slack = 0.4 + 0.2 * np.linalg.norm(near["velocity"] + far["velocity"], axis=1)
    spreads = (near["noise"] + far["noise"]) * VAGUE_SPEED**2 + slack[:, None, None] ** 2 * np.eye(2)
    return _squared_distances(near["velocity"] - far["velocity"], spreads) < 1
