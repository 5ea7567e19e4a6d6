"""The two ways from samples to labels: the paper's, and ours, which adds texture and context to the paper's scores.

`hear` does the costly work on one block, and `judge` takes a whole recording's audible seconds.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from .context import in_context, steadied
from .hmm import HmmBank
from .labels import OTHER
from .spectra import COEFFICIENTS, FRAMES, cepstra


class Network(NamedTuple):
    """Several perceptrons with one hidden layer, stacked on the first axis. Their answers are averaged."""

    hidden_weights: np.ndarray
    hidden_bias: np.ndarray
    output_weights: np.ndarray
    output_bias: np.ndarray

    def chances(self, inputs: np.ndarray) -> np.ndarray:
        total = np.zeros((len(inputs), self.output_bias.shape[1]))
        for hidden_weights, hidden_bias, output_weights, output_bias in zip(*self, strict=True):
            logits = np.maximum(inputs @ hidden_weights + hidden_bias, 0) @ output_weights + output_bias
            odds = np.exp(logits - logits.max(axis=1, keepdims=True))
            total += odds / odds.sum(axis=1, keepdims=True)
        return total / len(self.output_bias)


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
        return steadied(self.network.chances(network_inputs(seconds["levels"], seconds["traits"], seconds["heard"])))


Method = PaperMethod | ContextMethod


def standardised(observations: np.ndarray) -> np.ndarray:
    """Zero mean and unit variance over a recording."""
    centred = observations - observations.mean(axis=(0, 1), dtype=float).astype(np.float32)
    return centred / (np.sqrt(np.square(centred).mean(axis=(0, 1), dtype=float)).astype(np.float32) + 1e-3)


def without_gain(observations: np.ndarray) -> np.ndarray:
    """Each second less its own mean, so that neither the gain nor the ground's colouring is left; near unit size."""
    return (observations - observations.mean(axis=1, keepdims=True)) / 5


def network_inputs(levels: np.ndarray, traits: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return in_context(levels, np.hstack([traits, np.arcsinh(scores - scores.mean(axis=1, keepdims=True))]))
