"""Robust least squares, for clicked points and painted lines alike."""

from typing import Protocol

import numpy as np

NUDGE = 1e-6
LONGEST_STEP = 50  # In any part. Beyond it logarithms overflow.


class Problem(Protocol):
    @property
    def free(self) -> np.ndarray:
        """The parts of a fit that may change."""

    def misses(self, fit: np.ndarray) -> np.ndarray:
        """A row for each piece of evidence, in standard deviations."""

    def slopes(self, fit: np.ndarray) -> np.ndarray:
        """Of `misses`, along a last axis of free parts."""

    def oddness(self, fit: np.ndarray) -> np.ndarray:
        """How far each free part is from the usual, in standard deviations."""


def cost(problem: Problem, fit: np.ndarray, tolerance: float = 3.0) -> float:
    """A Cauchy loss, which halves the say of evidence that misses by `tolerance`."""
    squares = (problem.misses(fit) ** 2).sum(axis=1)
    return tolerance**2 * np.log1p(squares / tolerance**2).sum() + (problem.oddness(fit) ** 2).sum()


def linearised(problem: Problem, fit: np.ndarray, tolerance: float = 3.0) -> tuple[np.ndarray, np.ndarray]:
    """The cost's curvature, whose inverse is the fit's covariance, and its gradient."""
    misses, oddness = problem.misses(fit), problem.oddness(fit)
    slopes = problem.slopes(fit).reshape(misses.size, len(oddness))
    weighted = slopes.T * np.repeat(1 / (1 + (misses**2).sum(axis=1) / tolerance**2), misses.shape[1])
    stiffness = (problem.oddness(fit + NUDGE) - oddness) / NUDGE
    return weighted @ slopes + np.diag(stiffness**2 + 1e-9), weighted @ misses.ravel() + stiffness * oddness


def refine(problem: Problem, fit: np.ndarray, tolerance: float = 3.0, steps: int = 80) -> np.ndarray:
    """Levenberg-Marquardt."""
    damping, least = 1e-5, cost(problem, fit, tolerance)
    for _ in range(steps):
        curvature, gradient = linearised(problem, fit, tolerance)
        while damping < 1e6:
            tried = fit.copy()
            tried[problem.free] -= np.linalg.solve(curvature + damping * np.diag(curvature.diagonal()), gradient)
            if np.abs(tried - fit).max() < LONGEST_STEP and (new := cost(problem, tried, tolerance)) < least:
                break
            damping *= 10
        else:
            break
        fit, gain, least, damping = tried, least - new, new, damping / 10
        if gain < 1e-6 + 1e-4 * least:
            break
    return fit
