"""Which candidates of a finished recording are the ball."""

import numpy as np

from ..match.spec import Pitch
from ..pitch.markings import RUN_OFF, distance_outside
from ..records import extremes
from ..tracking.sightings import by_frame
from .chain import ARRIVAL, KICK_SPEED, MEMORY, SETTLED, BallChain, gains_of

CANDIDATE = np.dtype(
    [
        ("time", "f8"),
        ("camera", "i2"),
        ("frame", "i4"),
        ("box", "f4", 4),
        ("score", "f4"),
        ("position", "f4", 2),
        ("lean", "f4", 2),
        ("lift", "f4"),
        ("rested", "f4"),
        ("tracklet", "i4"),
    ],
    align=True,
)


def choose(candidates: np.ndarray, pitch: Pitch) -> np.ndarray:
    """Give them in order of time and camera."""
    spots = np.unique(candidates["tracklet"].astype(int) << 16 | candidates["camera"], return_inverse=True)[1]
    still = extremes(spots, candidates["rested"])[1][spots] > SETTLED
    on_pitch = distance_outside(pitch, candidates["position"]) < RUN_OFF
    gains, rows = gains_of(candidates, still, pitch), np.flatnonzero(~still | on_pitch)
    chain, before = BallChain(), [np.zeros(0, int)]
    for frame in by_frame(candidates, rows):
        before.append(chain.step(candidates[frame], gains[frame]))
    earlier, path, index = np.concatenate(before), [], chain.best["index"]
    while index >= 0:
        path.append(rows[index])
        index = earlier[index]
    chosen = _moving(candidates, np.array(path[::-1], int))
    return candidates[np.union1d(chosen, _placed_for_a_kick(candidates, np.where(still & on_pitch, spots, -1), chosen))]


def _moving(candidates: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Without what lay at one spot between two absences, like a spare ball that showed for a moment."""
    times = candidates["time"][chosen]
    runs = np.cumsum(np.diff(times, prepend=times[:1]) > MEMORY)
    first, last = extremes(runs, times - candidates["rested"][chosen])
    return chosen[(last - first >= ARRIVAL)[runs]]


def _placed_for_a_kick(candidates: np.ndarray, spots: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Whatever lay where the ball comes from after an absence, and is gone from then on, was the ball."""
    times, found = candidates["time"], [np.zeros(0, int)]
    resting = np.flatnonzero(spots >= 0)[::-1]
    lasts = resting[np.unique(spots[resting], return_index=True)[1]]
    absent_since = np.append(-np.inf, times[chosen])[:-1]
    for row, since in zip(
        *(each[times[chosen] - absent_since > MEMORY] for each in (chosen, absent_since)), strict=True
    ):
        seconds = times[row] - times[lasts]
        distances = np.linalg.norm(candidates["position"][lasts] - candidates["position"][row], axis=1)
        near = (seconds >= 0) & (seconds < 1) & (distances < 1.5 + KICK_SPEED * seconds)
        if near.any():
            absence = np.arange(np.searchsorted(times, since, side="right"), row)
            found.append(absence[spots[absence] == spots[lasts[near][distances[near].argmin()]]])
    return np.concatenate(found)
