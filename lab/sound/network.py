"""Fitting the network that names each second's class."""

import numpy as np
from sklearn.neural_network import MLPClassifier

from ...core.sound.labels import LABELS
from ...core.sound.methods import Network

MEMBERS, HIDDEN, EPOCHS, BATCH = 4, 128, 14, 256
LEAST_ROWS_AN_EPOCH = 4096
# Labels come from few grounds. Blurring the inputs stops the network from knowing a class by its recordings.
BLUR = 0.35
NEVER = -1e4  # The logit of a label with no examples.


def fit_network(inputs: np.ndarray, labels: np.ndarray, seed: int) -> Network:
    """It takes inputs as they are: their standardisation is folded into the first layer."""
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 0.01
    scaled = (inputs - mean) / spread
    members = []
    for rng in np.random.default_rng(seed).spawn(MEMBERS):
        hidden, output, hidden_bias, output_bias = _fit_member(scaled, labels, rng)
        hidden = hidden / spread[:, None]
        every_output, every_bias = np.zeros((HIDDEN, len(LABELS))), np.full(len(LABELS), NEVER)
        every_output[:, np.unique(labels)], every_bias[np.unique(labels)] = output, output_bias
        members.append((hidden, hidden_bias - mean @ hidden, every_output, every_bias))
    return Network(*(np.array(part, np.float32) for part in zip(*members, strict=True)))


def _fit_member(inputs: np.ndarray, labels: np.ndarray, rng: np.random.Generator) -> list[np.ndarray]:
    """The weights and then the biases, averaged over the later epochs."""
    model = MLPClassifier((HIDDEN,), alpha=0.05, batch_size=BATCH, shuffle=False, random_state=rng.integers(1 << 31))
    odds = np.bincount(labels)[labels] ** -0.5  # Rare classes are drawn more often.
    later = []
    for epoch in range(EPOCHS):
        rows = rng.choice(len(labels), max(len(labels), LEAST_ROWS_AN_EPOCH), p=odds / odds.sum())
        blurred = inputs[rows]
        blurred += (rng.random(blurred.shape, np.float32) - 0.5) * (BLUR * 12**0.5)
        model.partial_fit(blurred, labels[rows], classes=np.unique(labels))
        if epoch >= EPOCHS // 2:
            later.append([part.copy() for part in model.coefs_ + model.intercepts_])
    return [np.mean(part, axis=0) for part in zip(*later, strict=True)]
