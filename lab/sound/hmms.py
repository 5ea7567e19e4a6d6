"""Fitting the paper's left-right GMM-HMMs with hmmlearn, and its search for their size."""

import warnings
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np
from hmmlearn.hmm import GMMHMM
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning

from ...core.sound.hmm import HmmBank

ITERATIONS = 8
# Each variance is drawn towards this as if by two frames. hmmlearn ignores its own floor, and silence would reach zero.
PRIOR_VARIANCE = 0.2
PAPER_SIZES = tuple(product(range(1, 16), (1, 4, 6, 8)))


class Trial(NamedTuple):
    states: int
    mixtures: int
    likelihood: float  # Predictive: the log likelihood of a frame that was held out.
    bic: float  # Lower is better.


def fit_bank(classes: list[np.ndarray], states: int, mixtures: int, seed: int) -> HmmBank:
    """One model for each class's observations, which are seconds by frames by features."""
    return as_bank([fit_hmm(observations, states, mixtures, seed) for observations in classes])


def as_bank(models: list[GMMHMM]) -> HmmBank:
    parts = [(np.diag(model.transmat_), model.weights_, model.means_, model.covars_) for model in models]
    return HmmBank(*(np.array(part, np.float32) for part in zip(*parts, strict=True)))


def fit_hmm(observations: np.ndarray, states: int, mixtures: int, seed: int) -> GMMHMM:
    """Baum-Welch, from k-means in equal slices of time."""
    slices = [part.reshape(-1, part.shape[2]).astype(float) for part in np.array_split(observations, states, axis=1)]
    moves = np.eye(states) + np.eye(states, k=1) * states / observations.shape[1]
    model = _Seeded(
        states,
        mixtures,
        covariance_type="diag",
        n_iter=ITERATIONS,
        params="tmcw",
        init_params="",
        transmat_prior=1 + 0.01 * (moves > 0),
        weights_prior=2.0,
        means_weight=1e-3,
        covars_prior=-0.5,
        covars_weight=PRIOR_VARIANCE,
    )
    model.startprob_, model.transmat_ = np.eye(states)[0], moves / moves.sum(axis=1, keepdims=True)
    model.weights_ = np.full((states, mixtures), 1 / mixtures)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.means_ = np.array([KMeans(mixtures, random_state=seed).fit(part).cluster_centers_ for part in slices])
    model.covars_ = np.array([np.tile(part.var(axis=0) + PRIOR_VARIANCE, (mixtures, 1)) for part in slices])
    return model.fit(*_sequences(observations))


def search_sizes(classes: list[np.ndarray], sizes: Iterable[tuple[int, int]], seed: int) -> Iterable[Trial]:
    """Fit each size to three quarters of each class, and see how well it predicts the rest."""
    splits = [np.split(observations, [len(observations) * 3 // 4]) for observations in classes]
    held_frames = sum(held.shape[0] * held.shape[1] for _, held in splits)
    for states, mixtures in sizes:
        likelihood = bic = 0.0
        for fitted, held in splits:
            model, (frames, lengths) = fit_hmm(fitted, states, mixtures, seed), _sequences(fitted)
            likelihood += model.score(*_sequences(held))
            # hmmlearn's own BIC counts the transitions that a left-right model forbids.
            free = states - 1 + states * (mixtures - 1) + 2 * model.means_.size
            bic += free * np.log(len(frames)) - 2 * model.score(frames, lengths)
        yield Trial(states, mixtures, likelihood / held_frames, float(bic))


def _sequences(observations: np.ndarray) -> tuple[np.ndarray, list[int]]:
    return observations.reshape(-1, observations.shape[2]).astype(float), [observations.shape[1]] * len(observations)


class _Seeded(GMMHMM):
    """GMMHMM clusters all the frames even when every parameter is given, and then drops the answer."""

    def _init(self, frames: np.ndarray, lengths: list[int] | None = None) -> None:
        self._check_and_set_n_features(frames)
        self._init_covar_priors()
        self._fix_priors_shape()
