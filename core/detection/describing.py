"""What is kept of each detection once its picture is gone."""

from pathlib import Path

import numpy as np

from ..boxes import PERSON
from ..media.picture import Picture
from ..numbers.reader import NumberReader
from ..observations import OBSERVATION
from ..records import records
from ..teams.kit import read_colours


class Describer:
    def __init__(self, threads: int, number_model: Path | None = None) -> None:
        self._read_numbers = NumberReader(threads, number_model)

    def __call__(self, picture: Picture, found: np.ndarray, frame: int, time: float) -> np.ndarray:
        """An `OBSERVATION` for each `DETECTION`."""
        observations = records(OBSERVATION, found, frame=frame, time=time)
        people = found["kind"] == PERSON
        boxes = found["box"][people]
        observations["colours"][people] = read_colours(picture, boxes)
        readings = self._read_numbers(picture, boxes, time)
        for name in ("number", "certainty"):
            observations[name][people] = readings[name]
        return observations
