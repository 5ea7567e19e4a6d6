"""A file's key frames, which decode without the frames before them."""

from collections.abc import Generator

import av
from av.video import VideoFrame

from .files import VideoFile, open_video
from .packets import timed_packets_near


def key_packets(file: VideoFile, start: float, end: float) -> Generator[tuple[float, av.Packet]]:
    """Each with its seconds since the file's first frame."""
    for first in (start, 0):  # From the very start only if seeking loses its way.
        container, stream = open_video(file.path)
        with container:
            if (packets := timed_packets_near(container, stream, file, first)) is not None:
                for time, packet in packets:
                    if time >= end:
                        break
                    if packet.is_keyframe and time >= start - 1e-3:
                        yield time, packet
                return


def decoded_alone(packet: av.Packet) -> list[VideoFrame]:
    """Its frame, unless it is damaged."""
    decoder = packet.stream.codec_context
    try:
        return [*decoder.decode(packet), *decoder.decode(None)][:1]  # type: ignore[attr-defined]
    except av.FFmpegError:
        return []
    finally:
        decoder.flush_buffers()
