"""Small pictures and motion vectors, taken from a stream with as little decoding as FFmpeg allows."""

import math
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

import cv2
import numpy as np
from av.sidedata.sidedata import SideDataContainer
from av.video import VideoFrame
from av.video.codeccontext import VideoCodecContext
from av.video.frame import PictureType

from ..media.files import VideoFile
from ..media.reader import SLACK, decode_from

WIDTH, HEIGHT = 96, 54
VECTOR_GRID = (16, 9)
SAMPLE_RATE = 2  # Pictures a second that get the costly measures.
MOST_VECTORS = 1500
LONGEST_STEP = 0.45  # Frames further apart than this have nothing to do with each other.
CODECS_WITH_VECTORS = ("mpeg1video", "mpeg2video", "mpeg4", "h264")
CODECS_WITH_DC_IMAGES = ("mpeg1video", "mpeg2video")
NARROWEST_DC_IMAGE = 88


class Thumbnail(NamedTuple):
    time: float
    luma: np.ndarray  # HEIGHT x WIDTH, in video range.
    blue: np.ndarray  # Cb and Cr, half as large each way.
    red: np.ndarray
    # Thumbnail pixels a second in each cell of VECTOR_GRID; NaN where the block has no forward vector.
    vectors: np.ndarray | None = None


def thumbnails(file: VideoFile, start: float, end: float) -> Iterator[Thumbnail]:
    """The readable frames in [start, end). Those of the first half second may lack their vectors."""
    frames = decode_from(file, start, lambda stream: prepare_decoder(stream.codec_context))
    return thumbnails_of(takewhile(lambda timed: timed[0] < end, frames), file.quarter_turns)


def thumbnails_of(frames: Iterable[tuple[float, VideoFrame]], quarter_turns: int = 0) -> Iterator[Thumbnail]:
    reference, vector_tick = math.nan, None
    for time, frame in frames:
        vectors, kind = None, frame.pict_type
        due = tick(time + 0.5 / SAMPLE_RATE, SAMPLE_RATE)  # Midway between the sampled pictures.
        if kind == PictureType.P and due != vector_tick and not quarter_turns:
            vectors, vector_tick = _vector_grid(frame, time - reference), due
        if kind != PictureType.B:
            reference = time
        if not frame.is_corrupt:
            yield shrink(time, frame, quarter_turns)._replace(vectors=vectors)


def tick(time: float, rate: float) -> int:
    """Sampling on a fixed grid of time picks the same frames wherever a chunk starts."""
    return math.floor((time + SLACK) * rate)


def shrink(time: float, frame: VideoFrame, quarter_turns: int = 0) -> Thumbnail:
    if frame.format.name not in ("yuv420p", "yuv422p", "yuv444p"):
        frame = frame.reformat(4 * WIDTH, 4 * HEIGHT, "yuv420p", interpolation="AREA", threads=1)
    sizes = ((WIDTH, HEIGHT), (WIDTH // 2, HEIGHT // 2), (WIDTH // 2, HEIGHT // 2))
    planes = []
    for plane, size in zip(frame.planes, sizes, strict=True):
        pixels = np.ndarray((plane.height, plane.width), np.uint8, plane, strides=(plane.line_size, 1))  # type: ignore[arg-type]
        planes.append(_averaged(np.rot90(pixels, quarter_turns) if quarter_turns else pixels, *size))
    return Thumbnail(time, *planes)


def _averaged(pixels: np.ndarray, width: int, height: int) -> np.ndarray:
    """Close to the mean over each cell, through OpenCV's fast cases: sampling, then halving."""
    factor = 4 if pixels.shape[1] > 3 * width else 2 if pixels.shape[1] > 1.4 * width else 1
    pixels = cv2.resize(pixels, (factor * width, factor * height))
    while pixels.shape[1] > width:
        pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return pixels


def prepare_decoder(decoder: VideoCodecContext) -> None:
    decoder.thread_count = 1
    if decoder.name in CODECS_WITH_VECTORS:
        decoder.options["flags2"] = "+export_mvs"
    if decoder.name in CODECS_WITH_DC_IMAGES:
        # At an eighth of the size, FFmpeg transforms only each block's DC coefficient.
        halvings = int(math.log2(max(decoder.width / NARROWEST_DC_IMAGE, 1)))
        decoder.options["lowres"] = str(min(halvings, 3))


def _vector_grid(frame: VideoFrame, seconds: float) -> np.ndarray | None:
    """FFmpeg does not say how far back a vector points; the latest I- or P-picture, `seconds` ago, is assumed."""
    # frame.side_data would tie the frame into a cycle, and keep its pixels until the next collection.
    exported = SideDataContainer(frame).get("MOTION_VECTORS")  # type: ignore[call-arg]
    if exported is None or not 0 < seconds < LONGEST_STEP:
        return None
    blocks = exported.to_ndarray()  # type: ignore[attr-defined]
    width, height = int(blocks["dst_x"].max()) + 8, int(blocks["dst_y"].max()) + 8
    blocks = blocks[:: len(blocks) // MOST_VECTORS + 1]
    columns, rows = VECTOR_GRID
    grid = np.full((rows, columns, 2), np.nan, np.float32)
    cells = blocks["dst_y"].astype(int) * rows // height, blocks["dst_x"].astype(int) * columns // width
    shifts = np.column_stack([blocks["motion_x"], blocks["motion_y"]]) / blocks["motion_scale"][:, None]
    grid[cells] = shifts * (-WIDTH / width / seconds, -HEIGHT / height / seconds)
    return grid
