"""Cutting the highlights into one video, with their sound."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import av
import numpy as np

from ..errors import InputError
from ..match.locations import locate
from ..match.timeline import Span
from ..media.picture import Picture
from ..media.reader import SLACK, decode_from, use_every_core
from ..media.writer import SOUND_RATE, VIDEO_SUFFIXES, write_sound, write_video
from ..sound.packets import JITTER, timed_packets
from ..store import Result
from .clips import Clip, clips_of
from .feed import FeedFile, open_feed

FADE = 0.05  # Seconds. A hard cut in sound clicks.


def cut_reel(result: Result, out: Path, span: Span, top: int | None, width: int | None) -> None:
    if out.suffix.lower() not in VIDEO_SUFFIXES:
        raise InputError(f"highlights are a video; end --out in one of {', '.join(VIDEO_SUFFIXES)}")
    clips = clips_of(result, ["highlight"], top, span)
    if not clips or not result.match.broadcast:
        raise InputError("this result has no highlights" + (" in that time" if span != Span() else ""))
    files = open_feed(result.match.broadcast, locate(result.record["folder"]))
    if [file.path.name for file in files] != [file["name"] for file in result.record["broadcast"]["files"]]:
        raise InputError("the broadcast's files have changed since it was indexed; index it again")
    sound = (sound_between(files[clip.number], clip.start, clip.end) for clip in clips)
    video = next((file.video for file in files if file.video), None)
    if video is None:
        write_sound(out, sound)
    else:
        frames = _frames(files, clips, video.size, video.size[0] / (width or video.size[0]))
        write_video(out, frames, 1 / video.interval, sound=sound if any(file.sound for file in files) else None)


def _frames(
    files: list[FeedFile], clips: list[Clip], size: tuple[int, int], shrink: float
) -> Iterator[tuple[float, np.ndarray]]:
    elapsed, shown = 0.0, -1.0
    for clip in clips:
        if video := files[clip.number].video:
            for time, frame in decode_from(video, clip.start, use_every_core):
                if time >= clip.end - SLACK:
                    break
                if (at := max(elapsed + time - clip.start, 0)) > shown + video.interval / 4:
                    shown = at
                    yield at, Picture(frame, size, video.quarter_turns).crop(0, 0, *size, shrink)
        elapsed += clip.end - clip.start


def sound_between(file: FeedFile, start: float, end: float, fade: float = FADE) -> np.ndarray:
    """Stereo of that exact length, silent wherever the file has none."""
    samples = np.zeros((2, round((end - start) * SOUND_RATE)), np.float32)
    for time, piece in _stereo(file, start - 0.5, end):
        at = round((time - start) * SOUND_RATE)
        piece = piece[:, max(-at, 0) : max(samples.shape[1] - at, 0)]
        samples[:, max(at, 0) :][:, : piece.shape[1]] = piece
    ramp = np.minimum(np.arange(samples.shape[1], dtype=np.float32) / (fade * SOUND_RATE), 1)
    return np.nan_to_num(samples).clip(-1, 1) * ramp * ramp[::-1]


def _stereo(file: FeedFile, start: float, end: float) -> Iterator[tuple[float, np.ndarray]]:
    if file.sound is None:
        return
    form, clock = None, -np.inf
    for timed in takewhile(lambda timed: timed.time < end, timed_packets(file.sound, start)):
        if timed.end <= start:
            continue
        try:
            frames = timed.packet.decode()
            # Timestamps are rounded, so pieces follow each other unless they are far apart.
            clock = timed.time if abs(timed.time - clock) > JITTER else clock
            for frame in frames:
                assert isinstance(frame, av.AudioFrame)
                if form != (form := (frame.format.name, frame.layout.name, frame.sample_rate)):
                    resampler = av.AudioResampler("fltp", "stereo", SOUND_RATE)
                frame.pts = None
                for piece in resampler.resample(frame):
                    yield clock, piece.to_ndarray()
                    clock += piece.samples / SOUND_RATE
        except av.FFmpegError:
            continue  # Damage stays silent.
