"""How each chain of fragments begins and ends, and how well one's end leads to another's beginning."""

from typing import NamedTuple, Self

import numpy as np

from ..tracking import kalman

END_STEPS = 16
# Velocity along each axis wanders about zero with this spread, and is forgotten in this many seconds.
SPEED, MEMORY = 1.9, 3.5
LOST_AFTER = 20.0  # Seconds after which someone could be anywhere in their part of the pitch.
TAILS = 5.0  # Degrees of freedom of the misfit: turns and bad boxes are commoner than a Gaussian has them.
PITCH_AREA = 7000.0
JOIN_SLACK = 0.15  # Metres. The two sides of a link may be seen by different cameras.
BUILD_STEPS, BUILD_MEMORY = 6, 2.5


class Ends(NamedTuple):
    time: np.ndarray
    state: np.ndarray  # Position and velocity.
    spread: np.ndarray
    build: np.ndarray

    def take(self, rows: np.ndarray) -> Self:
        return type(self)(*(column[rows] for column in self))


def heads_and_tails(steps: np.ndarray, fragments: np.ndarray, chains: np.ndarray) -> tuple[Ends, Ends]:
    """`chains` numbers the chain of each fragment from 0."""
    order = np.lexsort((fragments["start"], chains))
    stops = np.cumsum((fragments["stop"] - fragments["first"])[order])
    lengths = np.bincount(chains, fragments["stop"] - fragments["first"]).astype(int)
    inward = np.arange(END_STEPS)[::-1, None]
    ends = []
    for outermost, direction in ((np.cumsum(lengths) - lengths, -1), (np.cumsum(lengths) - 1, 1)):
        along = outermost - direction * np.minimum(inward, lengths - 1)
        within = np.searchsorted(stops, along, side="right")
        rows = fragments["stop"][order][within] - (stops[within] - along)
        ends.append(_filter(steps.take(rows), inward < lengths, direction))
    return ends[0], ends[1]


def motion_odds(tails: Ends, heads: Ends) -> np.ndarray:
    """Log-odds of each head as its tail's continuation, against someone who appears anywhere."""
    gaps = np.clip(heads.time - tails.time, -LOST_AFTER, LOST_AFTER)
    motion, wander = _transition(gaps)
    residuals = heads.state - (motion @ tails.state[..., None])[..., 0]
    spreads = motion @ tails.spread @ motion.mT + wander + heads.spread + np.diag([1, 1, 0, 0]) * JOIN_SLACK**2
    distance = np.einsum("ni,ni->n", residuals, np.linalg.solve(spreads, residuals[..., None])[..., 0])
    continued = -0.5 * np.linalg.slogdet(spreads)[1] - (TAILS + 4) / 2 * np.log1p(distance / TAILS)
    distance, determinant = kalman.misfit(heads.state[:, 2:], heads.spread[:, 2:, 2:] + SPEED**2 * np.eye(2))
    fresh = -0.5 * np.log(determinant) - (TAILS + 2) / 2 * np.log1p(distance / TAILS) - np.log(PITCH_AREA / 2 / np.pi)
    return continued - fresh


def build_scatter(steps: np.ndarray, fragments: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Variances of a box's build: between one person's neighbouring stretches, and between any two."""
    firsts = fragments["first"][fragments["stop"] - fragments["first"] >= 2 * BUILD_STEPS]
    if len(firsts) < 8:
        return np.ones(2), np.ones(2)
    stretches = steps["build"][firsts[:, None] + np.arange(2 * BUILD_STEPS)].reshape(len(firsts), 2, -1, 2).mean(axis=2)
    same = np.mean((stretches[:, 0] - stretches[:, 1]) ** 2, axis=0) + 1e-4
    return same, np.maximum(2 * stretches[:, 0].var(axis=0), same)


def build_odds(tails: Ends, heads: Ends, same: np.ndarray, different: np.ndarray) -> np.ndarray:
    """A box keeps its shape for a moment, since its person keeps their pose."""
    expected = different + (same - different) * np.exp(-np.abs(heads.time - tails.time) / BUILD_MEMORY)[:, None]
    squares = (heads.build - tails.build) ** 2
    misfits = np.log1p(squares / different / TAILS) - np.log1p(squares / expected / TAILS)
    return (0.5 * np.log(different / expected) + (TAILS + 1) / 2 * misfits).sum(axis=1)


def _filter(steps: np.ndarray, real: np.ndarray, direction: int) -> Ends:
    """A Kalman filter down the rows of `steps`, a column for each chain. Short chains repeat their first step."""
    tracks = np.zeros(steps.shape[1], kalman.MOTION)
    kalman.begin(tracks, steps[0]["position"], steps[0]["noise"], 2 * SPEED)
    for index in range(1, len(steps)):
        rows = np.flatnonzero(real[index - 1])
        step = steps[index].take(rows)
        motion, wander = _transition(np.abs(step["time"] - steps["time"][index - 1, rows]))
        tracks["state"][rows] = (motion @ tracks["state"][rows, :, None])[..., 0]
        tracks["spread"][rows] = motion @ tracks["spread"][rows] @ motion.mT + wander
        residuals, own = step["position"] - tracks["state"][rows, :2], tracks["spread"][rows, :2, :2]
        surprise = np.maximum(kalman.misfit(residuals, own + step["noise"])[0] / 4, 1)
        kalman.correct(tracks, rows, residuals, own + step["noise"] * surprise[:, None, None])
    signs = np.array([1, 1, direction, direction])
    build = np.average(steps["build"][-BUILD_STEPS:], axis=0, weights=real[-BUILD_STEPS:, :, None] * np.ones(2))
    return Ends(steps["time"][-1], tracks["state"] * signs, tracks["spread"] * np.outer(signs, signs), build)


def _transition(seconds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How a state moves on, and the covariance that it gains. Where two fragments overlap, it moves back."""
    span = np.abs(seconds) / MEMORY
    kept, lost = np.exp(-span), -np.expm1(-span)
    motion, wander = np.zeros((2, len(seconds), 4, 4))
    for place, pace in ((0, 2), (1, 3)):
        motion[:, place, place], motion[:, pace, pace] = 1, kept
        motion[:, place, pace] = np.sign(seconds) * MEMORY * lost
        wander[:, place, place] = MEMORY**2 * (2 * span - 2 * lost - lost**2)
        wander[:, place, pace] = wander[:, pace, place] = np.sign(seconds) * MEMORY * lost**2
        wander[:, pace, pace] = 1 - kept**2
    return motion, SPEED**2 * wander
