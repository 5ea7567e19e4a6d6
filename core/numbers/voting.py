"""From single readings, any of which may be wrong, to one person's number."""

import numpy as np
from scipy.special import logsumexp

UNREAD = -1
NUMBERS = 100
READING = np.dtype([("number", "i1"), ("certainty", "f4")], align=True)

LEAST_CERTAINTY = 0.5
STRENGTH = 4.0  # Log-likelihood for each factor of e in the count of sure readings.
HALF_SEEN = 0.3  # How far a lone digit speaks for the numbers that hold it, since a turning back hides the other.
LEAD = 3.0  # Log-likelihood by which a number must beat every other. Lowering it reads more, and more wrongly.
RIVAL = 0.6  # The most evidence that another number may have, as a share of the winner's.


def _support() -> np.ndarray:
    """How far a reading of each row's number speaks for each column's."""
    support = np.eye(NUMBERS)
    pairs = np.arange(10, NUMBERS)
    support[pairs // 10, pairs] = support[pairs % 10, pairs] = HALF_SEEN
    return support


SUPPORT = _support()


def evidence(readings: np.ndarray) -> np.ndarray:
    """The log-likelihood of each number from one fragment's readings, zero where they say nothing. Fragments add.

    Neighbouring frames repeat each other's mistakes, so it grows only with the logarithm of the readings' count.
    A lone reading says nothing, or stray ones would add up to a number over a whole match.
    """
    read = readings[(readings["number"] != UNREAD) & (readings["certainty"] > LEAST_CERTAINTY)]
    weights = (read["certainty"] - LEAST_CERTAINTY) / (1 - LEAST_CERTAINTY)
    return STRENGTH * np.log(np.bincount(read["number"], weights, NUMBERS).clip(min=1)) @ SUPPORT


def agreement(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Log-odds that two evidences (..., 100) are of one number rather than of any two. Zero if either is empty."""
    return logsumexp(first + second, -1) - logsumexp(first, -1) - logsumexp(second, -1) + np.log(NUMBERS)


def decide(evidence: np.ndarray) -> int:
    """The number that is clearly ahead, or `UNREAD`."""
    rival, best = np.sort(evidence)[-2:]
    return int(evidence.argmax()) if best - rival >= LEAD and rival <= RIVAL * best else UNREAD
