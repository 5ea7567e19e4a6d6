"""A file's compressed frames, with timestamps that can be relied on."""

from collections.abc import Iterator
from typing import cast

import av
from av.container import InputContainer
from av.video import VideoStream

from .recording import VideoFile

# Transport streams restart their clocks; a step back by more than reordering explains is such a restart.
LARGEST_STEP_BACK = 2.0
LARGEST_STEP_FORWARD = 3600.0
ERRORS_TOLERATED = 1000


def timed_packets(container: InputContainer, stream: VideoStream, file: VideoFile) -> Iterator[tuple[float, av.Packet]]:
    """Each packet in decoding order, with its seconds since the file's first frame."""
    unit = float(stream.time_base or 1)
    shift, latest = 0, round(file.origin / unit)
    step = round(file.interval / unit)
    for packet in _readable(container, stream):
        stamp = packet.dts if packet.pts is None or file.stamped_in_decoding_order else packet.pts
        if stamp is None:
            stamp = latest - shift + (step // 2 if file.interlaced else step)
        if not packet.is_discard and not -LARGEST_STEP_BACK < (stamp + shift - latest) * unit < LARGEST_STEP_FORWARD:
            shift = latest + step - stamp
        packet.pts = stamp + shift
        latest = max(latest, stamp + shift)
        yield cast(int, packet.pts) * unit - file.origin, packet


def _readable(container: InputContainer, stream: VideoStream) -> Iterator[av.Packet]:
    for _ in range(ERRORS_TOLERATED):
        try:
            yield from (packet for packet in container.demux(stream) if packet.size)
        except av.FFmpegError:
            continue  # The reader reports what is missing from the timestamps.
        return
