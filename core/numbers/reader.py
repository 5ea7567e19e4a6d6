"""Reading the numbers in one frame."""

from pathlib import Path

import numpy as np

from ..errors import InputError
from ..media.picture import Picture
from ..records import records
from .voting import READING, UNREAD

SHIPPED_MODEL = Path(__file__).parent / "model"
MODEL_FILE = "numbers.xml"


def check_number_model(model: Path) -> None:
    if not (model / MODEL_FILE).is_file():
        raise InputError(f"--number-model: {model} is not a folder from 'touchline train numbers'")


class NumberReader:
    """One camera's reader. Give it the frames of each window in order."""

    def __init__(self, threads: int, model: Path | None = None) -> None:
        self._threads, self._model = threads, model or SHIPPED_MODEL

    def __call__(self, picture: Picture, boxes: np.ndarray, time: float) -> np.ndarray:
        """A `READING` for each person's box. `time` is on the match clock."""
        return records(READING, number=np.full(len(boxes), UNREAD))
