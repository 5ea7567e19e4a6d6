"""A recording's labels: a CSV whose rows are `start,end,label`, in seconds. A label is a class or `event`."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...core.errors import InputError
from ...core.match.locations import beside
from ...core.match.tables import numbers_in, read_text
from ...core.sound.labels import LABELS
from ...core.sound.track import SoundTrack, probe_sound

COLUMNS = ("start", "end", "label")
EVENT = "event"
NOT_RECORDINGS = {".csv", ".edl", ".json", ".md", ".srt", ".txt", ".vtt", ".xlsx", ".xml"}
LATEST = 7 * 24 * 3600


class Truth(NamedTuple):
    times: np.ndarray  # The seconds that have a label, rising.
    labels: np.ndarray  # As indices into LABELS.
    events: np.ndarray  # Rows of start and end.

    def labels_at(self, times: np.ndarray) -> np.ndarray:
        """-1 where a second has no label."""
        labels = np.full(len(times), -1)
        _, theirs, ours = np.intersect1d(times, self.times, return_indices=True)
        labels[theirs] = self.labels[ours]
        return labels


def labelled_recordings(paths: Sequence[Path]) -> list[tuple[Path, Path]]:
    """Each recording with its labels: NAME.csv beside NAME.EXT. A folder stands for those in it that have labels."""
    found = []
    for path in paths:
        if path.is_dir():
            files = [file for file in sorted(path.iterdir()) if file.suffix.lower() not in NOT_RECORDINGS]
            files = [file for file in files if file.is_file() and beside(file, ".csv")]
            if not files:
                raise InputError(f"{path} holds no recording with a CSV of labels beside it")
            found += files
        elif not path.exists():
            raise InputError(f"{path} does not exist")
        elif path.suffix.lower() == ".csv":
            raise InputError(f"{path} holds labels; name the recording beside it")
        elif not beside(path, ".csv"):
            raise InputError(f"{path} has no labels; write them to {path.with_suffix('.csv')}")
        else:
            found.append(path)
    return [(file, labels) for file in found if (labels := beside(file, ".csv"))]


def required_track(path: Path, number: int | None = None) -> SoundTrack:
    track = probe_sound(path, number)
    if track is None:
        raise InputError(f"{path} has no sound")
    return track


def read_truth(path: Path) -> Truth:
    """A second takes the label of the row that holds its middle."""
    cells = read_text(path, COLUMNS)
    names, spans = cells["label"].to_pylist(), numbers_in(path, cells.select(COLUMNS[:2]))
    if not names:
        raise InputError(f"{path} has no rows")
    numbers = {name.lower(): number for number, name in enumerate(LABELS)}
    for row, (name, (start, end)) in enumerate(zip(names, spans, strict=True), 1):
        if name.lower() not in (*numbers, EVENT):
            raise InputError(f"{path}, data row {row}: label {name[:40]!r} is none of {', '.join(LABELS)}, {EVENT}")
        if not 0 <= start < end <= LATEST:
            raise InputError(f"{path}, data row {row}: start and end must rise, and lie from 0 to {LATEST} seconds")
    kinds = np.array([numbers.get(name.lower(), -1) for name in names])
    labels = _by_second(path, spans, kinds)
    return Truth(np.flatnonzero(labels >= 0), labels[labels >= 0], spans[kinds < 0])


def write_truth(path: Path, truth: Truth) -> None:
    breaks = np.flatnonzero((np.diff(truth.labels) != 0) | (np.diff(truth.times) != 1)) + 1
    runs = [run for run in np.split(np.arange(len(truth.times)), breaks) if len(run)]
    rows = [f"{truth.times[run[0]]},{truth.times[run[-1]] + 1},{LABELS[truth.labels[run[0]]]}" for run in runs]
    rows += [f"{start:.2f},{end:.2f},{EVENT}" for start, end in truth.events]
    path.write_text("\n".join([",".join(COLUMNS), *rows, ""]))


def _by_second(path: Path, spans: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    seconds = np.ceil(spans - 0.5).astype(int)
    labels = np.full(seconds.max(), -1)
    for row in np.flatnonzero(kinds >= 0):
        held = labels[slice(*seconds[row])]
        if np.any((held >= 0) & (held != kinds[row])):
            raise InputError(f"{path}, data row {row + 1}: it overlaps an earlier row that has another label")
        held[:] = kinds[row]
    return labels
