"""What the paper reads from the pixels of each detection: OSNet's description, and the colour at its centre."""

import runpy
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import distribution
from typing import Any, Self

import cv2
import numpy as np

from ..boxes import PERSON, centres
from ..errors import InputError, needs_extra
from ..media.picture import Picture
from ..observations import EMBEDDED
from ..records import records
from ..store.fingerprint import file_digest
from .follower import DeepSort
from .weights import find_weights, read_weights

PATCH = np.indices((5, 5)).reshape(2, -1).T - 2
IMAGENET_MEAN, IMAGENET_SPREAD = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32) * 255


@dataclass(frozen=True)
class Weights:
    """Held whole, so that a cluster's nodes need neither the file nor the hub."""

    name: str
    digest: str
    variant: str
    crop: tuple[int, int]
    arrays: dict[str, np.ndarray] = field(repr=False, compare=False)

    @classmethod
    def load(cls, location: str) -> Self:
        path = find_weights(location)
        arrays, crop = read_weights(path)
        for variant in _variants():
            # Every layer must be in the file: torchreid's own loader would leave the rest random.
            shapes = {name: each.shape for name, each in new_osnet(variant).state_dict().items() if _describes(name)}
            if all(name in arrays and arrays[name].shape == shape for name, shape in shapes.items()):
                if not all(np.isfinite(arrays[name]).all() for name in shapes):
                    raise InputError(f"--reid: {path} holds weights that are not numbers")
                return cls(path.name, file_digest(path), variant, crop, {name: arrays[name] for name in shapes})
        raise InputError(f"--reid: {path} does not hold all the layers of any of torchreid's OSNets")


class Embedder:
    """Stands in for `Describer`."""

    def __init__(self, weights: Weights, device: str, threads: int) -> None:
        import torch

        torch.set_num_threads(threads)
        network = new_osnet(weights.variant)
        network.load_state_dict({name: torch.tensor(each) for name, each in weights.arrays.items()}, strict=False)
        self._network = network.eval().to(device, memory_format=torch.channels_last)
        self._crop, self._device = weights.crop, device

    def __call__(self, picture: Picture, found: np.ndarray, frame: int, time: float) -> np.ndarray:
        found = found[is_person(found, DeepSort.least_score)]
        rows = records(EMBEDDED, found, frame=frame, time=time)
        if len(rows):
            rows["embedding"] = self._embed(cut_out(picture, rows["box"], self._crop))
            rows["centre"] = picture.colours_at(centres(rows["box"])[:, None] + PATCH).mean(axis=1).round()
        return rows

    def _embed(self, crops: np.ndarray) -> np.ndarray:
        import torch

        with torch.inference_mode():
            features = self._network(as_input(crops).to(self._device)).cpu().numpy()
        # They follow a ReLU and only their direction counts, so bytes hold them well.
        return np.round(255 * (features + 1e-9) / (features.max(axis=1, keepdims=True) + 1e-9))


def is_person(found: np.ndarray, least_score: float) -> np.ndarray:
    return (found["kind"] == PERSON) & (found["score"] >= least_score)


def cut_out(picture: Picture, boxes: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """Each box's BGR pixels, stretched to `size`."""
    low = boxes[:, :2].round().clip(0, np.array(picture.size) - 1)
    high = (boxes[:, :2] + boxes[:, 2:]).round().clip(low + 1, picture.size)
    rectangles = np.hstack([low, high - low]).astype(int).tolist()
    return np.array([cv2.resize(picture.crop(x, y, width, height, 1), size) for x, y, width, height in rectangles])


def as_input(crops: np.ndarray) -> Any:
    import torch

    return torch.from_numpy((crops[..., ::-1] - IMAGENET_MEAN) / IMAGENET_SPREAD).permute(0, 3, 1, 2)


def new_osnet(variant: str, people: int = 1) -> Any:
    """With random weights, and a classifier for that many people."""
    return _variants()[variant](people, pretrained=False)


@cache
def _variants() -> dict[str, Callable[..., Any]]:
    with needs_extra("torch", "--tracker deepsort"):
        # These two files stand alone. Importing the package would need gdown and TensorBoard.
        files = [
            distribution("torchreid").locate_file(f"torchreid/reid/models/{name}.py") for name in ("osnet", "osnet_ain")
        ]
        modules = [runpy.run_path(str(file)) for file in files]
    return {name: module[name] for module in modules for name in module["__all__"]}


def _describes(layer: str) -> bool:
    return not layer.startswith("classifier.") and not layer.endswith("num_batches_tracked")
