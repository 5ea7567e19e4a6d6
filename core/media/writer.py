"""Writing pictures and H.264 video. A file appears only once it is whole."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np

from ..errors import InputError

PICTURE_SUFFIXES = [".png", ".jpg", ".jpeg"]
VIDEO_SUFFIXES = [".mp4", ".mkv", ".mov"]
CLOCK = Fraction(1, 90_000)
BT601 = 6  # The colour space of OpenCV's conversion, by FFmpeg's number.


def write_picture(path: Path, pixels: np.ndarray) -> None:
    with _draft_of(path) as draft:
        draft.write_bytes(cv2.imencode(path.suffix, pixels)[1].tobytes())


def write_video(
    path: Path, frames: Iterable[tuple[float, np.ndarray]], fps: float, options: dict[str, str] | None = None
) -> None:
    """Encode (seconds, BGR picture) pairs. `options` go to x264."""
    with _draft_of(path) as draft, av.open(f"file:{draft}", "w") as container:
        stream = container.add_stream(
            "libx264", Fraction(fps).limit_denominator(1001), options or {"preset": "veryfast", "crf": "20"}
        )
        stream.codec_context.time_base, stream.codec_context.colorspace = CLOCK, BT601
        stream.codec_context.thread_type = "AUTO"
        for time, pixels in frames:
            height, width = (side // 2 * 2 for side in pixels.shape[:2])
            if not stream.codec_context.is_open:
                stream.width, stream.height = width, height
            planes = np.asarray(cv2.cvtColor(pixels[:height, :width], cv2.COLOR_BGR2YUV_I420), np.uint8)
            frame = av.VideoFrame.from_ndarray(planes, "yuv420p")
            frame.pts, frame.time_base, frame.colorspace = round(time / CLOCK), CLOCK, BT601
            container.mux(stream.encode(frame))
        if not stream.codec_context.is_open:
            raise InputError("nothing was filmed in that time")
        container.mux(stream.encode())


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{path.name}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
