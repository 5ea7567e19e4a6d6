"""A user's own Ultralytics weights as the detector."""

from pathlib import Path
from typing import Any

import numpy as np

from ..boxes import DETECTION, KINDS, PERSON
from ..errors import InputError, needs_extra
from ..media.picture import Picture
from ..records import records
from .heatmap import MIN_SCORE

# At the usual 640 pixels, far players vanish.
MIN_SIDE = 1280


class YoloDetector:
    def __init__(self, weights: Path, device: str) -> None:
        with needs_extra("torch", "--detector with Ultralytics weights"):
            from ultralytics import YOLO
        try:
            self._model: Any = YOLO(weights, task="detect", verbose=False)
            names = self._model.names
        except Exception as error:  # Ultralytics passes on whatever each of its formats raises.
            reason = str(error).strip().partition("\n")[0]
            raise InputError(f"{weights} is not a model that Ultralytics can load: {reason}") from error
        self._kinds = {number: KINDS[name.lower()] for number, name in names.items() if name.lower() in KINDS}
        if len(names) == 1 and not self._kinds:
            self._kinds = {0: PERSON}
        if PERSON not in self._kinds.values():
            raise InputError(f"{weights} has no class named person, player, goalkeeper or referee")
        self._options = {"conf": MIN_SCORE, "classes": list(self._kinds), "agnostic_nms": True, "device": device}
        if device == "cuda":
            self._options["half"] = True
        if weights.suffix == ".pt":  # Exported models have a size of their own.
            self._options["imgsz"] = max(MIN_SIDE, int(np.max(self._model.overrides.get("imgsz", 0))))

    def __call__(self, picture: Picture, time: float | None = None) -> np.ndarray:
        [answer] = self._model.predict(picture.bgr(), verbose=False, **self._options)
        rows = answer.boxes.data.float().cpu().numpy()
        rows = rows[(rows[:, 2:4] - rows[:, :2] > 1).all(axis=1)]
        boxes = np.hstack([rows[:, :2], rows[:, 2:4] - rows[:, :2]])
        return records(DETECTION, box=boxes, score=rows[:, 4], kind=[self._kinds[int(n)] for n in rows[:, 5]])
