"""Writing pictures, video and sound. A file appears only once it is whole."""

import math
import struct
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import cast

import av
import cv2
import numpy as np
from av.container import OutputContainer
from isal import isal_zlib

from ..errors import InputError

PICTURE_SUFFIXES = [".png", ".jpg", ".jpeg"]
VIDEO_SUFFIXES = [".mp4", ".mkv", ".mov"]
SOUND_RATE = 48_000
CLOCK = Fraction(1, 90_000)
BT601, BT709 = 6, 1  # Colour spaces by FFmpeg's number. OpenCV converts with the first.
# 4, in FFmpeg's steps of 118. Searching for one in each slice takes five times as long.
FIXED_QUANTISER = {"flags": "+qscale", "global_quality": "472"}
# For each suffix that can hold alpha: the encoder, its pixel format and its options.
ALPHA_CODECS = {
    ".mov": ("prores_ks", "yuva444p10le", {"profile": "4444", "vendor": "apl0", "alpha_bits": "8", **FIXED_QUANTISER}),
    ".webm": ("libvpx-vp9", "yuva420p", {"crf": "22", "b": "0", "cpu-used": "5", "row-mt": "1", "auto-alt-ref": "0"}),
}
PREVIEW = {"preset": "ultrafast", "tune": "zerolatency", "crf": "24", "g": "50", "threads": "1"}
FRAGMENTED = {"movflags": "empty_moov+default_base_moof+frag_keyframe", "frag_duration": "200000"}


def write_picture(path: Path, pixels: np.ndarray) -> None:
    with draft_of(path) as draft:
        draft.write_bytes(cv2.imencode(path.suffix, pixels)[1].tobytes())


def encode_png(pixels: np.ndarray) -> bytes:
    """BGRA as a PNG. Flat graphics need no row filters, and ISA-L deflates them many times faster than zlib."""
    height, width, _ = pixels.shape
    rows = np.empty((height, 1 + 4 * width), np.uint8)
    rows[:, 0] = 0
    cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA, dst=rows[:, 1:].reshape(pixels.shape))
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + isal_zlib.compress(rows.data, 1), b"IEND")
    framed = (struct.pack(">I", len(each) - 4) + each + struct.pack(">I", isal_zlib.crc32(each)) for each in chunks)
    return b"".join([b"\x89PNG\r\n\x1a\n", *framed])


def write_video(
    path: Path,
    frames: Iterable[tuple[float, np.ndarray]],
    fps: float,
    options: dict[str, str] | None = None,
    sound: Iterable[np.ndarray] | None = None,
) -> None:
    """Encode (seconds, BGR picture) pairs. `options` go to x264. `sound` is as for `write_sound`."""
    with draft_of(path) as draft, av.open(f"file:{draft}", "w") as container:
        deque(_h264_steps(container, frames, fps, options or {"preset": "veryfast", "crf": "20"}, sound), 0)


def stream_video(
    frames: Iterable[tuple[float, np.ndarray]], fps: float, sound: Iterable[np.ndarray] | None = None
) -> Iterator[bytes]:
    """As `write_video`, but as fragments of MP4 that a browser can play while the rest is being made."""
    sink = _Sink()
    with av.open(sink, "w", "mp4", container_options=FRAGMENTED | {"flush_packets": "1"}) as container:
        for _ in _h264_steps(container, frames, fps, PREVIEW, sound, primed=False):
            if fragments := sink.take():
                yield fragments
    yield sink.take()


def write_alpha_video(path: Path, frames: Iterable[tuple[float, np.ndarray]], fps: float) -> None:
    """Encode BGRA pictures with straight alpha, one for each tick of `fps`, as the path's suffix says."""
    codec, pixel_format, options = ALPHA_CODECS[path.suffix.lower()]
    with draft_of(path) as draft, av.open(f"file:{draft}", "w") as container:
        stream = cast(av.VideoStream, container.add_stream(codec, Fraction(fps).limit_denominator(1001), options))
        context = stream.codec_context
        context.pix_fmt, context.thread_type = pixel_format, "AUTO"
        context.colorspace = context.color_primaries = context.color_trc = BT709
        for number, (_, pixels) in enumerate(frames):
            frame = av.VideoFrame.from_ndarray(_fitted(stream, pixels), "bgra")
            frame = frame.reformat(format=pixel_format, dst_colorspace="ITU709", dst_color_range="MPEG")
            frame.pts = number
            container.mux(stream.encode(frame))
        _flush(container, stream)


class _Sink:
    """A file that cannot seek, so the muxer never returns to what was taken."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, data: bytes) -> int:
        self._pieces.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)


def _h264_steps(
    container: OutputContainer,
    frames: Iterable[tuple[float, np.ndarray]],
    fps: float,
    options: dict[str, str],
    sound: Iterable[np.ndarray] | None,
    primed: bool = True,
) -> Iterator[None]:
    """Each step encodes one frame, and the sound up to it."""
    stream = container.add_stream("libx264", Fraction(fps).limit_denominator(1001), options)
    stream.codec_context.time_base, stream.codec_context.colorspace = CLOCK, BT601
    stream.codec_context.thread_type = "AUTO"
    sound_steps = iter(()) if sound is None else _sound_steps(container, sound, primed)
    heard = 0.0
    for time, pixels in frames:
        planes = np.asarray(cv2.cvtColor(_fitted(stream, pixels), cv2.COLOR_BGR2YUV_I420), np.uint8)
        frame = av.VideoFrame.from_ndarray(planes, "yuv420p")
        frame.pts, frame.time_base, frame.colorspace = round(time / CLOCK), CLOCK, BT601
        container.mux(stream.encode(frame))
        while heard < time:
            heard = next(sound_steps, math.inf)
        yield
    _flush(container, stream)
    deque(sound_steps, 0)


def _fitted(stream: av.VideoStream, pixels: np.ndarray) -> np.ndarray:
    """Cut to the even sides that encoders need. The first picture sets the stream's size."""
    height, width = (side // 2 * 2 for side in pixels.shape[:2])
    if not stream.codec_context.is_open:
        stream.width, stream.height = width, height
    return pixels[:height, :width]


def _flush(container: OutputContainer, stream: av.VideoStream) -> None:
    if not stream.codec_context.is_open:
        raise InputError("nothing was filmed in that time")
    container.mux(stream.encode())


def write_sound(path: Path, sound: Iterable[np.ndarray]) -> None:
    """Encode pieces that follow each other, each two rows of float samples at `SOUND_RATE`."""
    with draft_of(path) as draft, av.open(f"file:{draft}", "w") as container:
        deque(_sound_steps(container, sound), 0)


def _sound_steps(container: OutputContainer, sound: Iterable[np.ndarray], primed: bool = True) -> Iterator[float]:
    """Adds the stream at once. Each step then encodes a second, so that sound and pictures interleave.

    The encoder's run-up lies before time 0. Fragments cannot say so and would start late, so are not `primed`.
    """
    stream = container.add_stream("aac", SOUND_RATE, layout="stereo", bit_rate=160_000)

    def steps() -> Iterator[float]:
        written = 0
        for piece in sound:
            for first in range(0, piece.shape[1], SOUND_RATE):
                frame = av.AudioFrame.from_ndarray(piece[:, first : first + SOUND_RATE].copy(), "fltp", "stereo")
                frame.sample_rate, frame.pts, written = SOUND_RATE, written, written + frame.samples
                container.mux([packet for packet in stream.encode(frame) if primed or (packet.pts or 0) >= 0])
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
