"""Fitting the network that names each second's class. It is small enough for NumPy, so training needs no PyTorch."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ...core.sound.labels import LABELS
from ...core.sound.network import TAPS, Network, chances, joined, neighbours, states

MEMBERS, UNITS, EPOCHS, FEWEST_STEPS = 2, 64, 30, 150
CROPS, CROP_SECONDS = 12, 64
LEARNING_RATE, DECAY = 3e-3, 0.1
# Labels come from few grounds. Blurring each second's inputs, and shifting a whole crop's, stops the network from
# knowing a class by its recordings.
BLUR, SHIFT = 0.35, 0.35
BALANCE = 0.75  # At 1, every class weighs the same however rare it is.
NEVER = -1e4  # The logit of a label with no examples.


class Rows(NamedTuple):
    """Seconds in order. A label under 0 marks one that is only context."""

    inputs: np.ndarray
    labels: np.ndarray
    recordings: np.ndarray


def fit_network(rows: Rows, seed: int) -> Network:
    """It takes inputs as they are: their standardisation is folded into the first layer."""
    mean, spread = rows.inputs.mean(axis=0), rows.inputs.std(axis=0) + 0.01
    scaled = rows._replace(inputs=(rows.inputs - mean) / spread)
    members = [_fit_member(scaled, rng) for rng in np.random.default_rng(seed).spawn(MEMBERS)]
    stacked = Network(*(np.array(part) for part in zip(*members, strict=True)))
    weights = stacked.input_weights / spread[:, None]
    return stacked._replace(input_weights=weights, input_bias=stacked.input_bias - mean @ weights)


def gradients(network: Network, rows: Rows, weights: np.ndarray) -> Network:
    """Of the cross entropy, summed over rows with these weights."""
    found = states(network, rows.inputs, rows.recordings)
    error = (chances(network, found[-1]) - (rows.labels[:, None] == np.arange(len(LABELS)))) * weights[:, None]
    back, layers, biases = error @ network.output_weights.T, [], []
    for layer, taps in reversed(list(enumerate(TAPS))):
        active = back * (found[layer + 1] > found[layer])
        layers.append(joined(found[layer], taps, rows.recordings).T @ active)
        biases.append(active.sum(axis=0))
        for by, part in zip(taps, np.hsplit(active @ network.layer_weights[layer].T, len(taps)), strict=True):
            back += neighbours(part, -by, rows.recordings)
    back *= found[0] > 0
    first, last = (rows.inputs.T @ back, back.sum(axis=0)), (found[-1].T @ error, error.sum(axis=0))
    return Network(*first, np.array(layers[::-1]), np.array(biases[::-1]), *last)


def untrained(rng: Generator, inputs: int) -> Network:
    shapes = ((inputs, UNITS), (len(TAPS), len(TAPS[0]) * UNITS, UNITS), (UNITS, len(LABELS)))
    weights = [rng.standard_normal(shape, np.float32) * 0.7 / shape[-2] ** 0.5 for shape in shapes]
    return Network(*(part for each in weights for part in (each, np.zeros_like(each[..., 0, :]))))


def _fit_member(rows: Rows, rng: Generator) -> Network:
    """AdamW, at a rate that rises briefly and then falls to nothing."""
    counts = np.bincount(rows.labels[rows.labels >= 0], minlength=len(LABELS))
    weights = np.append(np.maximum(counts, 1) ** -BALANCE, 0).astype(np.float32)  # The last is for label -1.
    network = untrained(rng, rows.inputs.shape[1])
    network.output_bias[counts == 0] = NEVER
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in network]
    steps = max(EPOCHS * int(counts.sum()) // (CROPS * CROP_SECONDS), FEWEST_STEPS)
    for step in range(1, steps + 1):
        batch, rate = _batch(rows, rng), LEARNING_RATE * min(step / 30, 1) * (1 - step / steps)
        slopes = gradients(network, batch, weights[batch.labels] / weights[batch.labels].sum())
        for part, slope, (mean, square) in zip(network, slopes, moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 + 1e-16 - square)
            part -= rate * (mean / np.sqrt(square / (1 - 0.99**step)) + DECAY * part)
    return network


def _batch(rows: Rows, rng: Generator) -> Rows:
    """Stretches around labelled seconds, with noise on their inputs."""
    middles = rng.choice(np.flatnonzero(rows.labels >= 0), (CROPS, 1))
    laps, chosen = np.divmod(middles + np.arange(CROP_SECONDS) - CROP_SECONDS // 2, len(rows.labels))
    inputs = rows.inputs[chosen]
    inputs += (rng.random(inputs.shape, np.float32) - 0.5) * (BLUR * 12**0.5)
    inputs += rng.standard_normal(inputs[:, :1].shape, np.float32) * SHIFT
    starts = (np.diff(rows.recordings[chosen], prepend=-1) != 0) | (np.diff(laps, prepend=0) != 0)
    return Rows(inputs.reshape(chosen.size, -1), rows.labels[chosen.ravel()], starts.cumsum())
