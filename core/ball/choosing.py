"""Which candidates of a finished recording are the ball."""

from itertools import pairwise

import numpy as np

from ..match.spec import Pitch
from ..pitch.markings import RUN_OFF, distance_outside
from ..records import extremes, records
from ..tracking.sightings import BALL_TRACK
from .chain import ARRIVAL, KICK_SPEED, MEMORY, SETTLED, BallChain, candidate_frames, spots_of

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
AT_ONCE = 2000  # Candidates held as Python objects.


def candidates_of(sightings: np.ndarray, pitch: Pitch) -> np.ndarray:
    """Those in a window's fused sightings. Of what has settled beyond the run-off, one a spot tells all."""
    balls = sightings.compress(sightings["track"] == BALL_TRACK)
    kept = (balls["rested"] <= SETTLED) | (distance_outside(pitch, balls["position"]) < RUN_OFF)
    furniture = np.flatnonzero(~kept)
    kept[furniture[np.unique(spots_of(balls)[furniture], return_index=True)[1]]] = True
    return records(CANDIDATE, balls.compress(kept))


def choose(candidates: np.ndarray, pitch: Pitch) -> np.ndarray:
    """Give them in order of time and camera."""
    spots = np.unique(spots_of(candidates), return_inverse=True)[1]
    still = np.bincount(spots, candidates["rested"] > SETTLED)[spots] > 0
    on_pitch = distance_outside(pitch, candidates["position"]) < RUN_OFF
    rows = np.flatnonzero(~still | on_pitch)
    chosen = _moving(candidates, rows[_likeliest(candidates.take(rows), still[rows], pitch)])
    return candidates[np.union1d(chosen, _placed_for_a_kick(candidates, np.where(still & on_pitch, spots, -1), chosen))]


def _likeliest(candidates: np.ndarray, still: np.ndarray, pitch: Pitch) -> list[int]:
    chain, before = BallChain(), np.zeros(len(candidates), int)
    edges = np.searchsorted(times := candidates["time"].copy(), times[::AT_ONCE]).tolist()
    for first, stop in pairwise([*edges, len(candidates)]):
        for frame in candidate_frames(candidates[first:stop], still[first:stop], pitch, first):
            for node in chain.step(frame):
                before[node.seen.row] = node.before
    path, row = [], chain.best.seen.row
    while row >= 0:
        path.append(row)
        row = before[row]
    return path[::-1]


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
