"""One video file, and how it is opened."""

from dataclasses import dataclass
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video import VideoStream

from ..errors import InputError
from ..match.locations import AnyPath

PLAYLIST_SUFFIXES = {".m3u", ".m3u8"}


@dataclass(frozen=True)
class VideoFile:
    path: AnyPath
    size: tuple[int, int]  # As displayed.
    quarter_turns: int
    interlaced: bool
    stamped_in_decoding_order: bool  # As in AVI, where only a frame's rank tells its time.
    interval: float  # Nominal seconds a frame.
    origin: float  # The timestamp of the first frame.
    duration: float  # As declared; 0 where the file does not say.
    timecode: str | None = None  # Of the first frame.


def open_container(path: AnyPath, **options: str) -> InputContainer:
    """A playlist named like a recording must not make FFmpeg contact anything, nor lead it from S3 to this disk."""
    if path.suffix.lower() in PLAYLIST_SUFFIXES and _is_unfinished_playlist(path):
        raise InputError(f"{path} is a playlist that has no end; give its address, or its files")
    source, allowed = (f"file:{path}", "file") if isinstance(path, Path) else (path.open("rb"), "none")
    return av.open(source, "r", container_options={"protocol_whitelist": allowed, **options}, metadata_errors="replace")


def _is_unfinished_playlist(path: AnyPath) -> bool:
    """FFmpeg would wait for more of it."""
    content = path.read_bytes()
    return b"#EXTINF" in content and b"#EXT-X-ENDLIST" not in content


def open_video(path: AnyPath) -> tuple[InputContainer, VideoStream]:
    container = open_container(path, fflags="+genpts")
    streams = [s for s in container.streams.video if not s.disposition & Disposition.attached_pic]
    # FFmpeg plays text files as pictures of a terminal.
    if not streams or streams[0].codec_context is None or container.format.name == "tty":
        container.close()
        raise InputError(f"{path} holds no video")
    return container, streams[0]
