"""The paper's six left-right GMM-HMMs. hmmlearn fits them; this gives its Viterbi scores for many seconds at once."""

from typing import NamedTuple

import numpy as np

SECONDS_A_PASS = 60


class HmmBank(NamedTuple):
    """Each model starts in its first state, and at each frame stays or moves on by one."""

    stay: np.ndarray  # Classes by states.
    weights: np.ndarray  # Classes by states by mixtures.
    means: np.ndarray  # Classes by states by mixtures by features.
    variances: np.ndarray

    def scores(self, observations: np.ndarray) -> np.ndarray:
        """Seconds by classes: the best path's log likelihood for each frame."""
        passes = np.split(observations, range(SECONDS_A_PASS, len(observations), SECONDS_A_PASS))
        return np.concatenate([self._viterbi(self._emissions(each)) for each in passes])

    def _emissions(self, observations: np.ndarray) -> np.ndarray:
        """States by classes by frames by seconds. Every Gaussian is one row of a single matrix product."""
        seconds, frames, size = observations.shape
        precision = 1 / self.variances
        constant = np.log(self.weights) - 0.5 * (np.log(2 * np.pi / precision) + self.means**2 * precision).sum(-1)
        terms = np.concatenate([-0.5 * precision, self.means * precision, constant[..., None]], axis=-1)
        columns = observations.T.reshape(size, -1).astype(np.float32)
        powers = np.vstack([columns**2, columns, np.ones_like(columns[:1])])
        each = terms.transpose(2, 1, 0, 3).reshape(-1, len(powers)).astype(np.float32) @ powers
        each = each.reshape(*self.weights.shape[::-1], frames, seconds)
        best = each.max(axis=0)
        each -= best
        np.exp(np.maximum(each, -30, out=each), out=each)  # Numbers near underflow are slow.
        return best + np.log(each.sum(axis=0))

    def _viterbi(self, emissions: np.ndarray) -> np.ndarray:
        with np.errstate(divide="ignore"):
            stay, move = np.log(self.stay.T)[..., None], np.log(1 - self.stay.T)[:-1, :, None]
        paths = np.full(emissions[:, :, 0].shape, -np.inf)
        paths[0] = emissions[0, :, 0]
        for frame in range(1, emissions.shape[2]):
            arriving = paths[:-1] + move
            paths += stay
            np.maximum(paths[1:], arriving, out=paths[1:])
            paths += emissions[:, :, frame]
        return paths.max(axis=0).T / emissions.shape[2]
