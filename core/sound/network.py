"""A network that convolves over seconds, so that it hears how a sound starts, holds and ends."""

from typing import NamedTuple

import numpy as np

# The seconds that each layer joins. Together they reach 23 s back and 7 s ahead.
TAPS = ((-1, 0, 1), (-2, 0, 2), (-4, 0, 4), (-16, -8, 0))


class Network(NamedTuple):
    """One network, or several stacked on a new first axis."""

    input_weights: np.ndarray
    input_bias: np.ndarray
    layer_weights: np.ndarray  # Layers by (taps times units) by units.
    layer_bias: np.ndarray
    output_weights: np.ndarray
    output_bias: np.ndarray


def mean_chances(stacked: Network, inputs: np.ndarray) -> np.ndarray:
    """Seconds by labels, for one recording."""
    members = [Network(*parts) for parts in zip(*stacked, strict=True)]
    return np.mean([chances(each, states(each, inputs, np.zeros(len(inputs)))[-1]) for each in members], axis=0)


def states(network: Network, inputs: np.ndarray, recordings: np.ndarray) -> list[np.ndarray]:
    """The units before and after each layer. `recordings` says which one each row is from."""
    found = [np.maximum(inputs @ network.input_weights + network.input_bias, 0)]
    for taps, weights, bias in zip(TAPS, network.layer_weights, network.layer_bias, strict=True):
        found.append(found[-1] + np.maximum(joined(found[-1], taps, recordings) @ weights + bias, 0))
    return found


def chances(network: Network, state: np.ndarray) -> np.ndarray:
    logits = state @ network.output_weights + network.output_bias
    odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -30))  # Numbers near underflow are slow.
    return odds / odds.sum(axis=1, keepdims=True)


def joined(rows: np.ndarray, taps: tuple[int, ...], recordings: np.ndarray) -> np.ndarray:
    return np.hstack([neighbours(rows, by, recordings) for by in taps])


def neighbours(rows: np.ndarray, by: int, recordings: np.ndarray) -> np.ndarray:
    """The row so many seconds later, or zeros past the ends of its recording."""
    wanted = np.arange(len(rows)) + by
    found = rows.take(wanted, axis=0, mode="clip")
    found[(wanted < 0) | (wanted >= len(rows)) | (recordings.take(wanted, mode="clip") != recordings)] = 0
    return found
