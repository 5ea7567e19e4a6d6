"""A table of labelled shots, as training and scoring read it."""

from pathlib import Path

import numpy as np

from ...core.errors import InputError
from ...core.match.tables import find_header, read_numbers, read_text
from ...core.records import groups, records
from ...core.replay.looks import CLASSES

ANSWERS = ("yes", "no", "unknown")
CHOICES = {"shot_class": (*CLASSES, "unknown"), "replay": ANSWERS, "slow_motion": ANSWERS, "sure": ("yes", "no")}
LABEL = np.dtype([("start", "f8"), ("end", "f8"), *((name, "U12") for name in CHOICES), ("match", "O")])
OVERLAP_ALLOWED = 0.05


def read_labels(path: Path) -> dict[str, np.ndarray]:
    """Each video's shots in order of time, by the name in the `file` column."""
    header = find_header(path, ("file", "start", "end", "shot_class", "replay", "slow_motion"))[2]
    names = [name for name in ("file", "start", "end", "match", *CHOICES) if name in header]
    cells = {name: np.array(column, str) for name, column in read_text(path, names).to_pydict().items()}
    times = read_numbers(path, ("start", "end"))
    if not len(times):
        raise InputError(f"{path} has no rows")
    if len(times) != len(cells["file"]):
        raise InputError(f"{path} has a row with no start and no end")
    labels = records(LABEL, start=times[:, 0], end=times[:, 1], sure="yes", match=cells.get("match", cells["file"]))
    for name in CHOICES.keys() & cells.keys():
        labels[name] = _one_of(path, name, np.char.lower(cells[name]))
    if len(backwards := np.flatnonzero(labels["end"] <= labels["start"])):
        raise InputError(f"{path}, data row {backwards[0] + 1}: the shot does not end after it starts")
    videos = {name: labels[rows[np.argsort(labels["start"][rows])]] for name, rows in groups(cells["file"])}
    for name, shots in videos.items():
        if len(early := np.flatnonzero(shots["start"][1:] < shots["end"][:-1] - OVERLAP_ALLOWED)):
            raise InputError(f"{path}: two shots of {name} overlap at {shots['start'][early[0] + 1]:g} s")
    return videos


def _one_of(path: Path, name: str, values: np.ndarray) -> np.ndarray:
    if len(wrong := np.flatnonzero(~np.isin(values, CHOICES[name]))):
        value, choices = str(values[wrong[0]])[:40], ", ".join(CHOICES[name])
        raise InputError(f"{path}, data row {wrong[0] + 1}: {name} is {value!r}, not one of {choices}")
    return values
