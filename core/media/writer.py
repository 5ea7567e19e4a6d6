"""Writing pictures, H.264 video and AAC sound. A file appears only once it is whole."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np
from av.container import OutputContainer

from ..errors import InputError

PICTURE_SUFFIXES = [".png", ".jpg", ".jpeg"]
VIDEO_SUFFIXES = [".mp4", ".mkv", ".mov"]
SOUND_RATE = 48_000
CLOCK = Fraction(1, 90_000)
BT601 = 6  # The colour space of OpenCV's conversion, by FFmpeg's number.


def write_picture(path: Path, pixels: np.ndarray) -> None:
    with draft_of(path) as draft:
        draft.write_bytes(cv2.imencode(path.suffix, pixels)[1].tobytes())


def write_video(
    path: Path,
    frames: Iterable[tuple[float, np.ndarray]],
    fps: float,
    options: dict[str, str] | None = None,
    sound: Iterable[np.ndarray] | None = None,
) -> None:
    """Encode (seconds, BGR picture) pairs. `options` go to x264. `sound` is as for `write_sound`."""
    with draft_of(path) as draft, av.open(f"file:{draft}", "w") as container:
        stream = container.add_stream(
            "libx264", Fraction(fps).limit_denominator(1001), options or {"preset": "veryfast", "crf": "20"}
        )
        stream.codec_context.time_base, stream.codec_context.colorspace = CLOCK, BT601
        stream.codec_context.thread_type = "AUTO"
        sound_steps = iter(()) if sound is None else _sound_steps(container, sound)
        heard = 0.0
        for time, pixels in frames:
            height, width = (side // 2 * 2 for side in pixels.shape[:2])
            if not stream.codec_context.is_open:
                stream.width, stream.height = width, height
            planes = np.asarray(cv2.cvtColor(pixels[:height, :width], cv2.COLOR_BGR2YUV_I420), np.uint8)
            frame = av.VideoFrame.from_ndarray(planes, "yuv420p")
            frame.pts, frame.time_base, frame.colorspace = round(time / CLOCK), CLOCK, BT601
            container.mux(stream.encode(frame))
            while heard < time:
                heard = next(sound_steps, math.inf)
        if not stream.codec_context.is_open:
            raise InputError("nothing was filmed in that time")
        container.mux(stream.encode())
        deque(sound_steps, 0)


def write_sound(path: Path, sound: Iterable[np.ndarray]) -> None:
    """Encode pieces that follow each other, each two rows of float samples at `SOUND_RATE`."""
    with draft_of(path) as draft, av.open(f"file:{draft}", "w") as container:
        deque(_sound_steps(container, sound), 0)


def _sound_steps(container: OutputContainer, sound: Iterable[np.ndarray]) -> Iterator[float]:
    """Adds the stream at once. Each step then encodes a second, so that sound and pictures interleave."""
    stream = container.add_stream("aac", SOUND_RATE, layout="stereo", bit_rate=160_000)

    def steps() -> Iterator[float]:
        written = 0
        for piece in sound:
            for first in range(0, piece.shape[1], SOUND_RATE):
                frame = av.AudioFrame.from_ndarray(piece[:, first : first + SOUND_RATE].copy(), "fltp", "stereo")
                frame.sample_rate, frame.pts, written = SOUND_RATE, written, written + frame.samples
                container.mux(stream.encode(frame))
                yield written / SOUND_RATE
        container.mux(stream.encode(None))

    return steps()


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{path.name}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
