"""A table of labelled shots, as training and scoring read it."""

from pathlib import Path

import numpy as np

from ...core.errors import InputError
from ...core.match.tables import check_rows, find_header, numbers_in, read_text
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
    table = read_text(path, names)
    if not table.num_rows:
        raise InputError(f"{path} has no rows")
    cells = {name: np.array(column, str) for name, column in table.to_pydict().items()}
    times = numbers_in(path, table.select(["start", "end"]))
    labels = records(LABEL, start=times[:, 0], end=times[:, 1], sure="yes", match=cells.get("match", cells["file"]))
    for name in CHOICES.keys() & cells.keys():
        labels[name] = _one_of(path, name, cells[name])
    backwards = labels["end"] <= labels["start"]
    check_rows(path, {"file is empty": cells["file"] == "", "the shot does not end after it starts": backwards})
    videos = {name: labels[rows[np.argsort(labels["start"][rows])]] for name, rows in groups(cells["file"])}
    for name, shots in videos.items():
        if len(early := np.flatnonzero(shots["start"][1:] < shots["end"][:-1] - OVERLAP_ALLOWED)):
            raise InputError(f"{path}: two shots of {name} overlap at {shots['start'][early[0] + 1]:g} s")
    return videos


def _one_of(path: Path, name: str, values: np.ndarray) -> np.ndarray:
    values = np.char.replace(np.char.replace(np.char.lower(values), " ", "_"), "-", "_")
    if len(wrong := np.flatnonzero(~np.isin(values, CHOICES[name]))):
        value, choices = str(values[wrong[0]])[:40], ", ".join(CHOICES[name])
        raise InputError(f"{path}, data row {wrong[0] + 1}: {name} is {value!r}, not one of {choices}")
    return values
