"""One video file, and how it is opened."""

from dataclasses import dataclass
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video import VideoStream

from ..errors import InputError


@dataclass(frozen=True)
class VideoFile:
    path: Path
    size: tuple[int, int]  # As displayed.
    quarter_turns: int
    interlaced: bool
    stamped_in_decoding_order: bool  # As in AVI, where only a frame's rank tells its time.
    interval: float  # Nominal seconds a frame.
    origin: float  # The timestamp of the first frame.
    duration: float  # As declared; 0 where the file does not say.
    timecode: str | None = None  # Of the first frame.


def open_video(path: Path) -> tuple[InputContainer, VideoStream]:
    # A playlist named like a video must not make FFmpeg contact anything.
    options = {"protocol_whitelist": "file", "fflags": "+genpts"}
    container = av.open(f"file:{path}", container_options=options, metadata_errors="replace")
    streams = [s for s in container.streams.video if not s.disposition & Disposition.attached_pic]
    # FFmpeg plays text files as pictures of a terminal.
    if not streams or streams[0].codec_context is None or container.format.name == "tty":
        container.close()
        raise InputError(f"{path} holds no video")
    return container, streams[0]
