"""A camera's files, and their places on the match clock."""

import math
from dataclasses import dataclass, replace

from ..errors import InputError
from ..match.locations import AnyPath
from ..match.spec import LONGEST_MATCH
from .files import VideoFile
from .probing import probe

# Files closer than this follow each other without a break.
SEAM = 0.5
FAST_CLOCK = 5e-4  # The share by which a file may be shorter than it says.


@dataclass(frozen=True)
class Recording:
    files: list[VideoFile]
    starts: list[float | None]  # The match time of each file's first frame; None follows the file before.
    drift: float = 0.0  # Match time runs faster than the files' own by this share.

    @property
    def size(self) -> tuple[int, int]:
        return self.files[0].size

    @property
    def first_times(self) -> list[float]:
        """The match time of each file's first frame, as far as the files declare their lengths."""
        times, end = [], 0.0
        for file, start in zip(self.files, self.starts, strict=True):
            times.append(end if start is None else start)
            end = times[-1] + (1 + self.drift) * file.duration
        return times

    @property
    def span(self) -> tuple[float, float]:
        """The first and last match time."""
        times = self.first_times
        return times[0], times[-1] + (1 + self.drift) * self.files[-1].duration


def probe_recording(
    paths: list[AnyPath], offset: float | list[float], size: tuple[int, int] | None = None
) -> Recording:
    """With a stated `size` and a time for each file, as recorded feeds have, files of that shape are scaled to it."""
    files = [probe(path) for path in paths]
    if size and isinstance(offset, list):
        files = [replace(file, size=size) if same_shape(file.size, size) else file for file in files]
    for file in files:
        if file.size != files[0].size:
            raise InputError(f"{file.path} and {files[0].path} differ in picture size, so are not one recording")
    if sum(file.duration for file in files) > LONGEST_MATCH:
        raise InputError(f"{files[0].path} and the files after it are past the limit of 24 hours")
    if isinstance(offset, list):
        check_offsets(offset, [(file.path, file.duration) for file in files])
    return Recording(files, file_starts(offset, len(files)))


def same_shape(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return math.isclose(one[0] / one[1], other[0] / other[1], rel_tol=0.02)


def file_starts(offset: float | list[float] | None, count: int) -> list[float | None]:
    """One offset is that of the first file."""
    return list(offset) if isinstance(offset, list) else [offset if not file else None for file in range(count)]


def check_offsets(offsets: list[float], durations: list[tuple[AnyPath, float]]) -> None:
    if len(offsets) != len(durations):
        raise InputError(f"'offset' lists {len(offsets)} times for {len(durations)} files")
    for (path, duration), start, following in zip(durations, offsets, offsets[1:], strict=False):
        if following < start + (1 - FAST_CLOCK) * duration - SEAM:
            raise InputError(f"'offset' starts a file at {following:g} s, before {path} has ended")
