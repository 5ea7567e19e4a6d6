"""Labelled stills in the YOLO layout."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import yaml

from ...core.boxes import KINDS, PERSON
from ...core.errors import InputError

PICTURE_SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".webp"}


@dataclass
class Still:
    """A BGR picture with its boxes in pixels."""

    pixels: np.ndarray
    boxes: np.ndarray
    kinds: np.ndarray


def load_stills(description: Path, split: str) -> list[Still]:
    """Read one split of the set that a `data.yaml` describes. A split that it lacks is empty."""
    try:
        layout = yaml.safe_load(description.read_bytes())
        names = layout["names"]
    except (OSError, yaml.YAMLError, KeyError, TypeError) as error:
        raise InputError(f"{description} is not a YOLO data.yaml with 'names': {error}") from error
    if not layout.get(split):
        return []
    numbered = names.items() if isinstance(names, dict) else enumerate(names)
    kinds = {number: KINDS[name.lower()] for number, name in numbered if name.lower() in KINDS}
    if PERSON not in kinds.values():
        raise InputError(f"{description} has no class of people; name one person, player or referee")
    folder = description.parent / layout.get("path", "") / layout[split]
    pictures = sorted(path for path in folder.rglob("*") if path.suffix.lower() in PICTURE_SUFFIXES)
    if not pictures:
        raise InputError(f"{folder} holds no pictures")
    return [_load_still(path, kinds) for path in pictures]


def _load_still(path: Path, kinds: dict[int, int]) -> Still:
    pixels = cv2.imread(str(path))
    if pixels is None:
        raise InputError(f"{path} is not a readable picture")
    labels = Path("/labels/".join(path.absolute().as_posix().rsplit("/images/", 1))).with_suffix(".txt")
    try:
        lines = labels.read_text("utf-8-sig").splitlines() if labels.exists() else []
        rows = np.array([line.split() for line in lines if line.strip()], float).reshape(len(lines) and -1, 5)
    except ValueError as error:
        raise InputError(f"{labels}: each line must be 'class x y width height'") from error
    rows = rows[np.isin(rows[:, 0], list(kinds)) & (rows[:, 3:] > 0).all(axis=1)]
    centres, sizes = (rows[:, columns] * pixels.shape[1::-1] for columns in ([1, 2], [3, 4]))
    boxes = np.hstack([centres - sizes / 2, sizes])
    return Still(pixels, boxes, np.array([kinds[int(number)] for number in rows[:, 0]], int))
