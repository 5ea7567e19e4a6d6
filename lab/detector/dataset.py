"""Labelled stills in the YOLO layout."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from ...core.boxes import KINDS, PERSON
from ...core.errors import InputError, first_problem
from ...core.match.locations import beside

PICTURE_SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".webp"}
# In picture sides. A box may stick out of its picture, but larger numbers are pixels.
FARTHEST = 2


@dataclass
class Still:
    """A BGR picture with its boxes in pixels."""

    pixels: np.ndarray
    boxes: np.ndarray
    kinds: np.ndarray


class _Layout(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    names: list[str] | dict[int, str]
    path: str | None = None
    train: str | list[str] | None = None
    val: str | list[str] | None = None
    kpt_shape: list[int] | None = None  # Only in a set of poses, whose lines go on after the box.

    @property
    def classes(self) -> dict[int, str]:
        return self.names if isinstance(self.names, dict) else dict(enumerate(self.names))


def load_stills(description: Path, split: str) -> list[Still]:
    """Read one split of the set that a `data.yaml` describes. A split that it lacks is empty."""
    layout = _read_layout(description)
    if not (entries := getattr(layout, split)):
        return []
    if PERSON not in (KINDS.get(name.lower()) for name in layout.classes.values()):
        raise InputError(f"{description} has no class of people; name one person, player or referee")
    root, entries = description.parent / (layout.path or ""), [entries] if isinstance(entries, str) else entries
    try:
        return [_load_still(path, layout) for entry in entries for path in _pictures(root, entry)]
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from error


def _read_layout(description: Path) -> _Layout:
    try:
        return _Layout.model_validate(yaml.safe_load(description.read_bytes()))
    except (OSError, ValueError, RecursionError, yaml.YAMLError) as error:
        cause = first_problem(error) if isinstance(error, ValidationError) else " ".join(str(error).split())
        raise InputError(f"{description} is not a YOLO data.yaml with 'names': {cause}") from error


def _pictures(root: Path, entry: str) -> list[Path]:
    """Of a folder, or of a text file that lists them."""
    entry = entry.replace("\\", "/")
    # Roboflow's exports write ../train/images for a folder that lies beside their data.yaml.
    place = root / entry if (root / entry).exists() else root / entry.removeprefix("../")
    if place.is_file():
        listed = place.read_text("utf-8-sig", "replace").replace("\\", "/").splitlines()
        paths = [place.parent / line.strip() for line in listed if "\0" not in line]
    else:
        paths = sorted(place.rglob("*"))
    if pictures := [path for path in paths if path.suffix.lower() in PICTURE_SUFFIXES and path.name[0] != "."]:
        return pictures
    raise InputError(f"{place} holds no pictures" if place.exists() else f"{place} does not exist")


def _load_still(path: Path, layout: _Layout) -> Still:
    pixels = cv2.imdecode(np.frombuffer(path.read_bytes() or b"\0", np.uint8), cv2.IMREAD_COLOR)
    if pixels is None:
        raise InputError(f"{path} is not a readable picture")
    labels = beside(Path("/labels/".join(path.absolute().as_posix().rsplit("/images/", 1))), ".txt")
    rows = _read_labels(labels, layout) if labels else np.zeros((0, 5))
    kinds = {number: KINDS[name.lower()] for number, name in layout.classes.items() if name.lower() in KINDS}
    rows = rows[np.isin(rows[:, 0], list(kinds)) & (rows[:, 3:] > 0).all(axis=1)]
    centres, sizes = (rows[:, columns] * pixels.shape[1::-1] for columns in ([1, 2], [3, 4]))
    boxes = np.hstack([centres - sizes / 2, sizes])
    return Still(pixels, boxes, np.array([kinds[int(number)] for number in rows[:, 0]], int))


def _read_labels(path: Path, layout: _Layout) -> np.ndarray:
    rows = []
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        try:
            rows += [_label(line, layout)] if line.strip() else []
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    return np.array(rows).reshape(-1, 5)


def _label(line: str, layout: _Layout) -> list[float]:
    """The class, centre and size, from a box with or without its score, a pose, or an outline."""
    try:
        kind, *numbers = map(float, line.split())
    except ValueError:
        kind, numbers = 0, []
    if len(numbers) == 5 or layout.kpt_shape:
        numbers = numbers[:4]
    if len(numbers) < 4 or len(numbers) % 2:
        raise InputError("it must be 'class x y width height', in plain numbers")
    if kind not in layout.classes:
        raise InputError(f"class {kind:g} is not among the 'names'")
    if not all(abs(each) <= FARTHEST for each in numbers):
        raise InputError("positions and sizes must be fractions of the picture, not pixels")
    if len(numbers) == 4:
        return [kind, *numbers]
    corners = np.reshape(numbers, (-1, 2))
    return [kind, *(corners.min(axis=0) + corners.max(axis=0)) / 2, *np.ptp(corners, axis=0)]
