"""Indexing a broadcast's pictures: `watch` each chunk, then `interpret` all the records together."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..media.recording import VideoFile
from ..records import records
from .thumbnails import thumbnails

SHIPPED_MODEL = Path(__file__).parent / "model"
FRAME = np.dtype([("time", "f8"), ("brightness", "f4")])
SHOT = np.dtype(
    [("start", "f8"), ("end", "f8"), ("shot_class", "U12"), ("slow_motion", "?"), ("replay", "?"), ("score", "f4")]
)
REPLAY = np.dtype([("start", "f8"), ("end", "f8"), ("score", "f4")])


@dataclass(frozen=True)
class ShotIndex:
    shots: np.ndarray
    replays: np.ndarray
    notes: list[str]


def check_model(folder: Path) -> None:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a replay model")


def watch(file: VideoFile, start: float, end: float, model: Path) -> np.ndarray:
    return np.array(
        [(each.time, each.luma.mean()) for each in thumbnails(file, start, end) if each.time >= start], FRAME
    )


def interpret(frames: np.ndarray, file: VideoFile, model: Path) -> ShotIndex:
    shots = records(SHOT, start=frames["time"][:1], end=frames["time"][-1:] + file.interval, shot_class="long")
    return ShotIndex(shots, np.zeros(0, REPLAY), [])
