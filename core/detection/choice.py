"""Which detector a run uses, and on which device."""

from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

import numpy as np

from ..errors import InputError
from ..media.picture import Picture
from ..pitch.camera import CameraModel
from .backends import INT8_FILE, WEIGHTS_FILE, OpenVinoBackend, TorchBackend
from .detector import Detector
from .regions import Region
from .yolo import YoloDetector


class Detect(Protocol):
    def __call__(self, picture: Picture, time: float | None = None) -> np.ndarray:
        """`DETECTION` records. A `time` says that the picture follows the last in one video."""


def is_ours(weights: Path) -> bool:
    """Whether this is a folder written by `touchline train detector`."""
    return (weights / INT8_FILE).is_file() and (weights / WEIGHTS_FILE).is_file()


def check_weights(weights: Path) -> None:
    # Given a name that it knows and cannot find, Ultralytics would download it.
    if not weights.exists():
        raise InputError(f"--detector: {weights} does not exist")
    if not is_ours(weights):
        YoloDetector(weights, "cpu")


def cuda_works() -> bool:
    if not (find_spec("torch") and find_spec("safetensors")):
        return False
    import torch

    return torch.cuda.is_available()


def load_detector(
    weights: Path, regions: list[Region], camera: CameraModel | None, device: str, threads: int
) -> Detect:
    if not is_ours(weights):
        return YoloDetector(weights, device)
    return Detector(
        TorchBackend(weights, device) if device == "cuda" else OpenVinoBackend(weights, threads), regions, camera
    )
