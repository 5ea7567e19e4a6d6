"""A stretch of any footage as H.264 on the match clock, since browsers play few of the codecs that cameras write."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import av
import numpy as np

from ..core.broadcast.feed import FeedFile
from ..core.broadcast.reel import sound_between
from ..core.match.timeline import Span
from ..core.media.files import VideoFile
from ..core.media.picture import Picture
from ..core.media.reader import decode_from
from ..core.media.writer import SOUND_RATE, stream_video

FPS = 25
HOLD = 1.0  # Seconds for which a frame stands in for missing ones. Then the picture is black.
NO_PICTURE = (320, 180)


class _Decoded(NamedTuple):
    time: float  # From when it is the nearest frame.
    file: VideoFile
    frame: av.VideoFrame


def clip(files: list[FeedFile], span: Span, longest_side: int, drift: float = 0.0) -> Iterator[bytes]:
    """Every tick gets a frame, because a hole would stall the player. Its clock starts at 0."""
    sound = [_sound(files, span)] if any(file.sound for file in files) else None
    return stream_video(_pictures(files, span, longest_side, 1 + drift), FPS, sound)


def _pictures(files: list[FeedFile], span: Span, longest_side: int, pace: float) -> Iterator[tuple[float, np.ndarray]]:
    size = next((file.video.size for file in files if file.video), NO_PICTURE)
    shrink = max(max(size) / longest_side, 1)
    black = np.zeros((max(round(size[1] / shrink), 2), max(round(size[0] / shrink), 2), 3), np.uint8)
    frames = _decoded(files, span, pace)
    upcoming, shown, picture = next(frames, None), -math.inf, black
    for step in range(max(math.ceil((span.end - span.start) * FPS - 1e-6), 1)):
        time, due = span.start + step / FPS, None
        while upcoming and upcoming.time <= time:
            due, upcoming = upcoming, next(frames, None)
        if due:
            shown, picture = due.time, Picture(due.frame, size, due.file.quarter_turns).crop(0, 0, *size, shrink)
        yield step / FPS, picture if time - shown < HOLD else black


def _decoded(files: list[FeedFile], span: Span, pace: float) -> Iterator[_Decoded]:
    """A second of a file takes `pace` seconds of the match."""
    for file in _overlapping(files, span, pace):
        if video := file.video:
            for time, frame in decode_from(video, (span.start - file.start) / pace - video.interval / 2, _two_threads):
                yield _Decoded(file.start + pace * time - video.interval / 2, video, frame)


def _two_threads(stream: av.VideoStream) -> None:
    stream.codec_context.thread_type, stream.codec_context.thread_count = "AUTO", 2


def _sound(files: list[FeedFile], span: Span) -> np.ndarray:
    samples = np.zeros((2, round((span.end - span.start) * SOUND_RATE)), np.float32)
    for file in _overlapping(files, span):
        own = sound_between(file, span.start - file.start, span.end - file.start, fade=0.002)[:, : samples.shape[1]]
        samples[:, : own.shape[1]] += own
    return samples


def _overlapping(files: list[FeedFile], span: Span, pace: float = 1.0) -> list[FeedFile]:
    return [
        file for file in files if file.start < span.end and span.start < file.start + pace * (file.duration or math.inf)
    ]
