"""The paper's features of a shot, and which of them each class's machine is given."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .looks import PLAY_CLASSES

FROZEN_DIFFERENCE, FROZEN_PICTURES = 0.05, 3
FLUCTUATION_WINDOW = 10
FIELD_SIDE_CONTRAST, FIELD_SIDE_SECONDS = 0.7, 2.0
SHOTS_AROUND = (-2, -1, 1, 2)
FOR_LONG = ("shot_types", "repetition", "camera", "camera_change", "side_view")
FOR_NEARER = (
    "length",
    "shot_types",
    "grass_change",
    "contrast_change",
    "object_ratio",
    "skipped",
    "magnitude",
    "fluctuation",
)


def machine_for(shot_class: str) -> str:
    """The paper stops at medium shots; the third machine takes all that it leaves out."""
    return shot_class if shot_class in ("long", "medium") else "close_up"


def machine_input(features: dict[str, np.ndarray], shot_class: str) -> np.ndarray:
    return np.hstack([features[name] for name in (FOR_LONG if shot_class == "long" else FOR_NEARER)])


def shot_features(frames: np.ndarray, grass: np.ndarray, classes: Sequence[str], index: int) -> dict[str, np.ndarray]:
    """Of shot `index` among `classes`, from its frames and the `grass_shares` of those that are sampled."""
    samples = frames[frames["sampled"]]
    motion = samples["motion"].astype(np.float32)
    skipped, magnitude, camera = motion[:, 0], motion[:, 1], motion[:, 2:]
    window = min(FLUCTUATION_WINDOW, len(magnitude))
    sizes = {
        "length": frames["time"][-1] - frames["time"][0],
        "grass_change": _mean_change(grass.mean(axis=(1, 2))),
        "contrast_change": _mean_change(frames["contrast"]),
        "object_ratio": samples["largest_object"].mean(dtype=np.float32),
        "magnitude": magnitude.mean(),
        "fluctuation": sliding_window_view(magnitude, window).var(axis=1).mean(),
        "camera": np.abs(camera).mean(axis=0),
        "camera_change": _mean_change(camera),
    }
    around = [classes[index + step] if 0 <= index + step < len(classes) else "" for step in SHOTS_AROUND]
    # Sizes span orders of magnitude, and one kernel width has to serve them all.
    return {name: np.log(size + 1e-3) for name, size in sizes.items()} | {
        "shot_types": np.equal.outer(around, PLAY_CLASSES).ravel(),
        "repetition": (frames["difference"] < FROZEN_DIFFERENCE).sum() > FROZEN_PICTURES,
        "skipped": skipped.mean(),
        "side_view": _shows_field_side(grass[samples["time"] >= samples["time"][-1] - FIELD_SIDE_SECONDS]),
    }


def _shows_field_side(grass: np.ndarray) -> np.ndarray:
    """Near a goal, one upper quarter of the picture is pitch and the other is stands."""
    left, right = (half.mean(axis=1) for half in np.split(grass[:, 0], 2, axis=1))
    return (np.abs(left - right) > FIELD_SIDE_CONTRAST).any()


def _mean_change(values: np.ndarray) -> np.ndarray:
    return np.abs(np.diff(values, axis=0)).sum(axis=0) / len(values)
