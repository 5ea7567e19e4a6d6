"""The fitted numbers, and the arithmetic that applies them. Fitting is in lab/replay."""

from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, get_type_hints

import numpy as np

from ..errors import InputError
from ..model_files import DAMAGE, read_arrays, write_arrays

NUMBERS_FILE = "numbers.npz"
FORMAT = 1  # Raised whenever a feature changes, since older numbers then mean nothing.


class Network(NamedTuple):
    """A linear model plus one hidden layer, which may be empty."""

    linear: np.ndarray
    bias: np.ndarray
    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray

    def logits(self, features: np.ndarray) -> np.ndarray:
        return (
            features @ self.linear + np.maximum(features @ self.hidden + self.hidden_bias, 0) @ self.output + self.bias
        )

    def probabilities(self, features: np.ndarray) -> np.ndarray:
        logits = self.logits(features)
        odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
        return odds / odds.sum(axis=-1, keepdims=True)

    def log_odds(self, features: np.ndarray) -> np.ndarray:
        """Of the second of two classes."""
        return self.logits(features) @ np.array([-1, 1])


class Machine(NamedTuple):
    """A support vector machine with an RBF kernel."""

    scale: np.ndarray
    support: np.ndarray  # Already scaled.
    weights: np.ndarray
    bias: np.ndarray

    def margin(self, features: np.ndarray) -> float:
        return float(np.exp(-((features * self.scale - self.support) ** 2).sum(axis=1)) @ self.weights + self.bias)


class Grammar(NamedTuple):
    """How shots follow each other. A state is (live or replay, framing)."""

    steps: np.ndarray  # P(transition, next state | state), indexed [state, transition, next state].
    shares: np.ndarray  # Of all shots, by state.
    log_seconds: np.ndarray  # The mean and standard deviation of a shot's log length, by state.


@dataclass(frozen=True)
class Model:
    looks: Network
    transitions: Network
    tempo: Network
    long: Machine
    medium: Machine
    close_up: Machine
    verdict: Network  # Weighs the tempo network against the class's machine.
    grammar: Grammar

    @property
    def machines(self) -> dict[str, Machine]:
        return {"long": self.long, "medium": self.medium, "close_up": self.close_up}

    def save(self, folder: Path) -> None:
        numbers = {
            f"{part.name}.{name}": values
            for part in fields(self)
            for name, values in getattr(self, part.name)._asdict().items()
        }
        write_arrays(folder / NUMBERS_FILE, {"format": FORMAT} | numbers)


def load_model(folder: Path) -> Model:
    path = folder / NUMBERS_FILE
    if not path.is_file():
        raise InputError(f"{folder} is not a replay model: it has no {NUMBERS_FILE}")
    return _read(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _read(path: Path, modified: int) -> Model:
    try:
        numbers = read_arrays(path)
        if numbers["format"] == FORMAT:
            parts = get_type_hints(Model).items()
            return Model(**{part: kind(*(numbers[f"{part}.{name}"] for name in kind._fields)) for part, kind in parts})
    except DAMAGE as error:
        raise InputError(f"{path} is damaged or is not a replay model") from error
    raise InputError(f"{path} was made by another version of Touchline; train it again")
