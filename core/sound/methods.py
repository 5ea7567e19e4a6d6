"""The two ways from samples to labels: the paper's, and ours, which adds texture and its course in time.

`hear` does the costly work on one block, and `judge` takes a whole recording's audible seconds.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from .context import in_context
from .hmm import HmmBank
from .labels import OTHER
from .network import Network, mean_chances
from .spectra import COEFFICIENTS, FRAMES, cepstra


@dataclass(frozen=True)
class PaperMethod:
    hmms: HmmBank
    outlier_below: float
    window: int = 10
    pause: ClassVar[int] = 0
    heard: ClassVar[tuple] = ("f2", (FRAMES, COEFFICIENTS + 1))

    def hear(self, samples: np.ndarray) -> np.ndarray:
        return cepstra(samples)

    def judge(self, seconds: np.ndarray) -> np.ndarray:
        scores = self.hmms.scores(standardised(seconds["heard"]))
        return np.eye(OTHER + 1)[np.where(scores.max(axis=1) < self.outlier_below, OTHER, scores.argmax(axis=1))]


@dataclass(frozen=True)
class ContextMethod:
    hmms: HmmBank
    network: Network
    window: int = 3
    pause: ClassVar[int] = 3
    heard: ClassVar[tuple] = ("f4", (OTHER,))

    def hear(self, samples: np.ndarray) -> np.ndarray:
        return self.hmms.scores(without_gain(cepstra(samples)))

    def judge(self, seconds: np.ndarray) -> np.ndarray:
        return mean_chances(self.network, in_context(seconds, seconds["heard"]))


Method = PaperMethod | ContextMethod


def standardised(observations: np.ndarray) -> np.ndarray:
    """Zero mean and unit variance over a recording."""
    centred = observations - observations.mean(axis=(0, 1), dtype=float).astype(np.float32)
    return centred / (np.sqrt(np.square(centred).mean(axis=(0, 1), dtype=float)).astype(np.float32) + 1e-3)


def without_gain(observations: np.ndarray) -> np.ndarray:
    """Each second less its own mean, so that neither the gain nor the ground's colouring is left; near unit size."""
    return (observations - observations.mean(axis=1, keepdims=True)) / 5
