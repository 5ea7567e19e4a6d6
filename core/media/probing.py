"""What one video file holds: its size, its timing and its timecode."""

import re
import sys
from dataclasses import replace
from fractions import Fraction
from itertools import islice

import av
import numpy as np
from av.container import InputContainer
from av.sidedata.sidedata import SideDataContainer
from av.video import VideoFrame, VideoStream

from ..errors import InputError
from ..match.locations import AnyPath
from ..match.spec import LONGEST_MATCH
from .files import VideoFile, open_video
from .packets import counted_duration, true_duration

SMALLEST_SIDE, LARGEST_SIDE = 16, 16_384
SLOWEST_RATE, FASTEST_RATE = 0.1, 1000
PROBE_PACKETS = 3000
MATROSKA_DURATION = re.compile(r"(\d+):(\d+):(\d+\.?\d*)")
TIMECODE = re.compile(r"\d\d:\d\d:\d\d[:;]\d{2,3}")


def probe(path: AnyPath) -> VideoFile:
    try:
        container, stream = open_video(path)
        with container:
            if max(stream.codec_context.width, stream.codec_context.height) > LARGEST_SIDE:  # Before any is decoded.
                raise InputError(f"{path} is past the limit of {LARGEST_SIDE} pixels a side")
            file = _describe(path, container, stream)
            duration = true_duration(container, stream, file)
        # A damaged header may declare any length.
        return _within_limits(replace(file, duration=duration if duration <= LONGEST_MATCH else counted_duration(file)))
    except (av.FFmpegError, OSError) as error:
        raise InputError(f"{path} is not a readable video: {error.strerror}") from error


def _within_limits(file: VideoFile) -> VideoFile:
    if not SMALLEST_SIDE <= min(file.size) <= max(file.size) <= LARGEST_SIDE:
        shown = " x ".join(map(str, file.size))
        raise InputError(f"{file.path} is shown at {shown}; a side must be {SMALLEST_SIDE} to {LARGEST_SIDE} pixels")
    if file.interval > 1 / SLOWEST_RATE:
        raise InputError(f"{file.path} has one frame in {file.interval:.0f} s; its timestamps may be damaged")
    if file.duration > LONGEST_MATCH:
        raise InputError(f"{file.path} is past the limit of 24 hours")
    return file


def _describe(path: AnyPath, container: InputContainer, stream: VideoStream) -> VideoFile:
    frames, starts_on_key = _first_frames(container, stream)
    if not frames:
        raise InputError(f"{path} is not a readable video: none of its first frames can be decoded")
    if frames[0].pts is None:
        raise InputError(f"{path} has no timestamps; wrap it first: ffmpeg -r RATE -i FILE -c copy FILE.mp4")
    first, interval = frames[0], _interval(stream)
    if first.interlaced_frame and len(frames) > 1:  # The declared rate may count fields.
        interval = float(np.diff(sorted(frame.time for frame in frames)).min()) or interval
    declared_start, end = _declared_span(container, stream)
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


def _interval(stream: VideoStream) -> float:
    """Some files declare their clock in place of their frame rate, and a long pause drags the average down."""
    rates = [float(rate) for rate in (stream.average_rate, stream.guessed_rate) if rate and rate < FASTEST_RATE]
    return 1 / next((rate for rate in rates if rate >= 1), max(rates, default=25))


def _declared_span(container: InputContainer, stream: VideoStream) -> tuple[float, float]:
    unit = stream.time_base or Fraction(1)
    start = float((stream.start_time or 0) * unit)
    if stream.duration:
        return start, start + float(stream.duration * unit)
    if tagged := MATROSKA_DURATION.fullmatch(stream.metadata.get("DURATION", "")):
        return start, float(np.dot([float(part) for part in tagged.groups()], (3600, 60, 1)))
    return start, (container.duration or 0) / av.time_base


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
