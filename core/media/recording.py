"""What a camera's files hold, found before any work starts."""

import math
import re
import sys
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

import av
import numpy as np
from av.container import InputContainer
from av.sidedata.sidedata import SideDataContainer
from av.video import VideoFrame, VideoStream

from ..errors import InputError
from ..match.locations import AnyPath
from .files import VideoFile, open_video
from .packets import true_duration

LARGEST_SIDE = 16_384
FASTEST_RATE = 1000
PROBE_PACKETS = 3000
# Files closer than this follow each other without a break.
SEAM = 0.5
FAST_CLOCK = 5e-4  # The share by which a file may be shorter than it says.
MATROSKA_DURATION = re.compile(r"(\d+):(\d+):(\d+\.?\d*)")
TIMECODE = re.compile(r"\d\d:\d\d:\d\d[:;]\d{2,3}")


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


def probe(path: AnyPath) -> VideoFile:
    try:
        container, stream = open_video(path)
        with container:
            if max(stream.codec_context.width, stream.codec_context.height) > LARGEST_SIDE:
                raise InputError(f"{path} is past the limit of {LARGEST_SIDE} pixels a side")
            file = _describe(path, container, stream)
            return replace(file, duration=true_duration(container, stream, file))
    except (av.FFmpegError, OSError) as error:
        raise InputError(f"{path} is not a readable video: {error.strerror}") from error


def _describe(path: AnyPath, container: InputContainer, stream: VideoStream) -> VideoFile:
    frames, starts_on_key = _first_frames(container, stream)
    if not frames:
        raise InputError(f"{path} is not a readable video: none of its first frames can be decoded")
    if frames[0].pts is None:
        raise InputError(f"{path} has no timestamps; wrap it first: ffmpeg -r RATE -i FILE -c copy FILE.mp4")
    first, unit = frames[0], stream.time_base or Fraction(1)
    # Some files declare their clock in place of their frame rate.
    interval = 1 / float(next((r for r in (stream.average_rate, stream.guessed_rate) if r and r < FASTEST_RATE), 25))
    if first.interlaced_frame and len(frames) > 1:  # The declared rate may count fields.
        interval = float(np.diff(sorted(frame.time for frame in frames)).min()) or interval
    declared_start = float((stream.start_time or 0) * unit)
    if stream.duration:
        end = declared_start + float(stream.duration * unit)
    elif tagged := MATROSKA_DURATION.fullmatch(stream.metadata.get("DURATION", "")):
        end = float(np.dot([float(part) for part in tagged.groups()], (3600, 60, 1)))
    else:
        end = (container.duration or 0) / av.time_base
    # A capture that joins mid-stream opens with frames that nobody can decode.
    origin = declared_start if starts_on_key else first.time
    size = (round(first.width * (stream.sample_aspect_ratio or 1)), first.height)
    turns = round(first.rotation / 90) % 4
    shown = (size[1], size[0]) if turns % 2 else size
    return VideoFile(
        path,
        shown,
        turns,
        first.interlaced_frame,
        container.format.name == "avi",
        interval,
        origin,
        max(end - origin, 0),
        _timecode(container, first),
    )


def _timecode(container: InputContainer, first: VideoFrame) -> str | None:
    """Containers keep it in tags, and MPEG streams in the header of each group of pictures."""
    tags = [tags for holder in (container, *container.streams) for tags in holder.metadata.items()]
    stated = (value for name, value in tags if name.lower() == "timecode" and TIMECODE.fullmatch(value))
    return next(stated, None) or _group_timecode(first)


def _group_timecode(frame: VideoFrame) -> str | None:
    # The frame's own `side_data` would keep it alive in a reference cycle.
    packed = SideDataContainer(frame).get("GOP_TIMECODE")  # type: ignore[call-arg]
    if packed is None:
        return None
    bits = int.from_bytes(bytes(packed)[:8], sys.byteorder)
    return f"{bits >> 19 & 31:02d}:{bits >> 13 & 63:02d}:{bits >> 6 & 63:02d}{':;'[bits >> 24 & 1]}{bits & 63:02d}"


def _first_frames(container: InputContainer, stream: VideoStream) -> tuple[list[VideoFrame], bool]:
    frames: list[VideoFrame] = []
    starts_on_key = False
    for index, packet in enumerate(islice(container.demux(stream), PROBE_PACKETS)):
        starts_on_key |= index == 0 and packet.is_keyframe
        try:
            frames += stream.codec_context.decode(packet)
        except av.FFmpegError:
            continue
        if frames and (not frames[0].interlaced_frame or len(frames) >= 3):
            break
    return frames, starts_on_key
