"""Reading the numbers in one frame."""

import math
from pathlib import Path

import numpy as np
from scipy.special import expit

from ..detection.backends import cpu_request
from ..errors import InputError
from ..media.picture import Picture
from ..observations import window_of
from ..records import records
from .crops import SIDE, crop_backs, draw_lots, readable, upright_patch
from .voting import LEAST_CERTAINTY, READING, UNREAD

SHIPPED_MODEL = Path(__file__).parent / "model"
FINDER_FILE, SPELLER_FILE = "finder.xml", "speller.xml"
LEAST_LOGIT = -0.5  # Of the finder, for a crop to be spelt out.
# The budget: frames read in a second, people looked at in each, and numbers spelt out in each.
# Few, full turns cost least, as each starts with the detector's data in the caches.
TURNS, CROPS, SPELT = 2, 10, 5


def check_number_model(model: Path) -> None:
    try:
        NumberReader(1, model).read([np.zeros((SIDE, SIDE, 3), np.uint8)])
    except (RuntimeError, ValueError) as error:
        raise InputError(f"--number-model: {model} is not a folder from 'touchline train numbers'") from error


class NumberReader:
    """One camera's reader. Give it the frames of each window in order."""

    def __init__(self, threads: int, model: Path | None = None) -> None:
        self._finder, self._speller = (
            _Network((model or SHIPPED_MODEL) / file, threads) for file in (FINDER_FILE, SPELLER_FILE)
        )
        self._last_turn: tuple[int, int] | None = None

    def __call__(self, picture: Picture, boxes: np.ndarray, time: float) -> np.ndarray:
        """A `READING` for each person's box. `time` is on the match clock."""
        readings = records(READING, number=np.full(len(boxes), UNREAD))
        if len(chosen := self._choose(picture, boxes, time)):
            readings[chosen] = self.read(crop_backs(picture, boxes[chosen]))
        return readings

    def read(self, crops: list[np.ndarray]) -> np.ndarray:
        """A `READING` for each crop. Only the first `SPELT` that show a number are spelt out."""
        readings = records(READING, number=np.full(len(crops), UNREAD))
        found = np.array([self._finder(crop) for crop in crops])
        for index in np.flatnonzero(found[:, 0] > LEAST_LOGIT)[:SPELT]:
            readings[index] = self._spell(upright_patch(crops[index], found[index, 1:].reshape(2, 2)))
        return readings

    def _spell(self, patch: np.ndarray) -> tuple[int, float]:
        """The number, and the chance that it is right."""
        logits = self._speller(patch)
        digits = logits[1:].reshape(2, 10)
        tens, units = digits.argmax(axis=1).tolist()
        certainty = expit(logits[0]) / np.exp(digits - digits.max(axis=1, keepdims=True)).sum(axis=1).prod()
        return (10 * tens + units, certainty) if certainty > LEAST_CERTAINTY and (tens or units) else (UNREAD, 0)

    def _choose(self, picture: Picture, boxes: np.ndarray, time: float) -> np.ndarray:
        # Turns begin between the usual times of searches, so that frames a little early or late keep theirs. Each
        # window starts afresh, so the choice is the same wherever a run was resumed or split.
        turn = window_of(time), math.floor((time + 0.05) * TURNS)
        if turn == self._last_turn:
            return np.zeros(0, int)
        self._last_turn = turn
        people = readable(boxes, picture.size)
        return people[draw_lots(boxes[people, 3], CROPS, turn[1])]


class _Network:
    def __init__(self, file: Path, threads: int) -> None:
        self._request = cpu_request(file, threads)
        self._input, self._output = self._request.get_input_tensor().data, self._request.get_output_tensor().data

    def __call__(self, pixels: np.ndarray) -> np.ndarray:
        self._input[0] = pixels
        self._request.infer(share_outputs=True)
        return self._output[0].copy()
