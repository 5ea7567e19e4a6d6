"""Fitting with scikit-learn, into the plain arrays that core/replay/fitted.py applies."""

import warnings
from collections.abc import Iterable

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from ...core.replay.fitted import Machine, Network

NEVER = -30.0  # The logit of a class with no examples.
Rows = tuple[np.ndarray, np.ndarray]  # Features, and the class of each row.


def joined(parts: Iterable[Rows]) -> Rows:
    features, answers = zip(*parts, strict=True)
    return np.concatenate(features), np.concatenate(answers)


def blank_network(inputs: int, classes: int) -> Network:
    return Network(
        np.zeros((inputs, classes)), np.zeros(classes), np.zeros((inputs, 0)), np.zeros(0), np.zeros((0, classes))
    )


def fit_linear(features: np.ndarray, answers: np.ndarray, classes: int, freedom: float, balance: float = 0) -> Network:
    """Logistic regression. A `balance` of 1 weighs all classes alike, and 0 all examples."""
    mean, scale = _standardiser(features)
    weights = np.bincount(answers)[answers] ** -float(balance)
    fitted = LogisticRegression(C=freedom, max_iter=500).fit(
        (features - mean) * scale, answers, weights / weights.mean()
    )
    linear, bias = _for_all_classes(fitted.coef_.T, fitted.intercept_, fitted.classes_, classes)
    return blank_network(len(mean), classes)._replace(linear=linear * scale[:, None], bias=bias - mean * scale @ linear)


def fit_layered(
    features: np.ndarray, answers: np.ndarray, classes: int, units: int, decay: float, epochs: int, seed: int
) -> Network:
    mean, scale = _standardiser(features)
    fitted = MLPClassifier((units,), alpha=decay, batch_size=min(256, len(answers)), max_iter=epochs, random_state=seed)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted.fit((features - mean) * scale, answers)
    output, bias = _for_all_classes(fitted.coefs_[1], fitted.intercepts_[1], fitted.classes_, classes)
    hidden = fitted.coefs_[0] * scale[:, None]
    return Network(np.zeros((len(mean), classes)), bias, hidden, fitted.intercepts_[0] - mean @ hidden, output)


def averaged(*networks: Network) -> Network:
    """One network whose logits are the mean of theirs."""
    linear, bias, hidden, hidden_bias, output = zip(*networks, strict=True)
    layers = np.hstack(hidden), np.hstack(hidden_bias), np.vstack(output) / len(networks)
    return Network(np.mean(linear, axis=0), np.mean(bias, axis=0), *layers)


def fit_machine(features: np.ndarray, answers: np.ndarray) -> Machine:
    """Without examples of both answers, a machine with no opinion."""
    if len(set(answers)) < 2:
        return Machine(np.ones(1), np.zeros((0, 1)), np.zeros(0), np.zeros(()))
    # Flags stay as they are: standardised, a rare one would outweigh everything else.
    is_flag = np.isin(features, (0, 1)).all(axis=0)
    scale = np.where(is_flag, 1, _standardiser(features)[1]) / np.sqrt(features.shape[1])
    fitted = SVC(gamma=1, class_weight="balanced").fit(features * scale, answers)
    return Machine(scale, fitted.support_vectors_, fitted.dual_coef_[0], fitted.intercept_[0])


def _standardiser(features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return features.mean(axis=0), 1 / np.maximum(features.std(axis=0), 0.02)


def _for_all_classes(
    weights: np.ndarray, bias: np.ndarray, seen: np.ndarray, classes: int
) -> tuple[np.ndarray, np.ndarray]:
    """scikit-learn has no output for a class it never saw, nor for the first of two."""
    all_weights, all_bias = np.zeros((len(weights), classes)), np.full(classes, NEVER)
    all_bias[seen] = 0
    all_weights[:, seen[-len(bias) :]], all_bias[seen[-len(bias) :]] = weights, bias
    return all_weights, all_bias
