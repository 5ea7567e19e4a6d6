"""Each online track at ten steps a second, all cameras' views merged: small enough to hold a whole match."""

import numpy as np

from ..records import means, records, totals
from ..tracking import kalman
from ..tracking.paths import spreads_of

STEPS_A_SECOND = 10
STEP = np.dtype(
    [("key", "i8"), ("time", "f8"), ("position", "f4", 2), ("noise", "f4", (2, 2)), ("build", "f4", 2)], align=True
)
_TICKS = 2**24  # Nineteen days.


def keys_of(sightings: np.ndarray) -> np.ndarray:
    """One number for each track and step, which sorts by track and then by time."""
    return sightings["track"] * _TICKS + (sightings["time"] * STEPS_A_SECOND + 0.499).astype(int)


def tracks_of(keys: np.ndarray) -> np.ndarray:
    return keys // _TICKS


def ticks_of(keys: np.ndarray) -> np.ndarray:
    return keys % _TICKS


def steps_of(sightings: np.ndarray) -> np.ndarray:
    keys, step = np.unique(keys_of(sightings), return_inverse=True)
    information = kalman.inverse(spreads_of(sightings) + 1e-6 * np.eye(2))
    noise = kalman.inverse(totals(step, information))
    position = noise @ totals(step, information @ sightings["position"][..., None])
    weights = information[:, 0, 0] + information[:, 1, 1]
    averaged = {name: means(step, sightings[name], weights) for name in ("time", "build")}
    return records(STEP, key=keys, position=position[..., 0], noise=noise, **averaged)
