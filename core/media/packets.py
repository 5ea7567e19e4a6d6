"""A file's compressed frames, with timestamps that can be relied on."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import NamedTuple, cast

import av
import numpy as np
from av.container import InputContainer
from av.format import Flags
from av.stream import Stream
from av.video import VideoStream

from .files import VideoFile, open_video

# Transport streams restart their clocks; a step back by more than reordering explains is such a restart.
LARGEST_STEP_BACK = 2.0
SMALLEST_STEP_BACK = 0.1  # In decoding order, which knows no reordering.
LARGEST_STEP_FORWARD = 3600.0
ERRORS_TOLERATED = 1000
# Reading through this many seconds costs less than finding a place to seek to.
WORTH_SEEKING = 20.0
PACKETS_TO_LAND = 2000
CLOCK_SAMPLES = 64


class KeyFrame(NamedTuple):
    time: float
    position: int
    stamp: int


def timed_packets(container: InputContainer, stream: VideoStream, file: VideoFile) -> Iterator[tuple[float, av.Packet]]:
    """Each packet in decoding order, with its seconds since the file's first frame."""
    return _timed(
        readable_packets(container, stream), stream, file, 0, round(file.origin / float(stream.time_base or 1))
    )


def timed_packets_near(
    container: InputContainer, stream: VideoStream, file: VideoFile, start: float
) -> Iterator[tuple[float, av.Packet]] | None:
    """As `timed_packets`, but from a key frame not long before `start`. None if seeking lost its way."""
    if start < WORTH_SEEKING:
        return timed_packets(container, stream, file)
    seek = _seek_by_position if _clock_may_restart(container) else _seek_by_time
    try:
        return seek(container, stream, file, start)
    except av.FFmpegError:
        return None


def counted_packets_near(
    container: InputContainer, stream: VideoStream, file: VideoFile, start: float
) -> tuple[int, Iterator[tuple[float, av.Packet]]]:
    """As `timed_packets`, after the number of frames left out. An MP4's index counts those well before `start`."""
    unit, start = float(stream.time_base or 1), min(start, file.duration)
    if start >= WORTH_SEEKING and "mov" in container.format.name and not file.interlaced:
        index = np.array([(each.timestamp, each.is_discard, each.is_keyframe) for each in stream.index_entries])
        stamps, discarded, keys = index.reshape(-1, 3).T
        steps, early = np.diff(stamps) * unit, stamps * unit - file.origin < start - LARGEST_STEP_BACK
        is_plain = len(steps) and keys[0] and 1e-3 < steps.min() <= steps.max() < LARGEST_STEP_FORWARD
        if is_plain and stamps[-1] * unit - file.origin > start - LARGEST_STEP_BACK and early[0]:
            container.seek(round((file.origin + start - LARGEST_STEP_BACK) / unit), stream=stream)
            packets = readable_packets(container, stream)
            if (first := next(packets, None)) is not None and first.dts is not None and first.pts is not None:
                left_out = int(((stamps < first.dts) & (discarded == 0)).sum())
                return left_out, _timed(chain([first], packets), stream, file, 0, first.pts)
            container.seek(int(stamps[0]), stream=stream)
    return 0, timed_packets(container, stream, file)


def true_duration(container: InputContainer, stream: VideoStream, file: VideoFile) -> float:
    """A stream's length is declared from its first and last timestamps, which is wrong if its clock restarts."""
    if not _clock_may_restart(container) or _clock_runs_on(container, stream, file):
        return file.duration
    return counted_duration(file)


def counted_duration(file: VideoFile) -> float:
    container, stream = open_video(file.path)
    with container:
        return max((time for time, _ in timed_packets(container, stream, file)), default=0) + file.interval


def _clock_may_restart(container: InputContainer) -> bool:
    return Flags.ts_discont in Flags(container.format.flags)


def _clock_runs_on(container: InputContainer, stream: VideoStream, file: VideoFile) -> bool:
    """Judged from samples, since reading a whole match takes seconds."""
    latest, size = file.origin, file.path.stat().st_size
    for sample in range(1, CLOCK_SAMPLES):
        try:
            container.seek(size * sample // CLOCK_SAMPLES, unsupported_byte_offset=True)
        except av.FFmpegError:
            return False
        stamps = (packet.pts for packet in islice(readable_packets(container, stream), PACKETS_TO_LAND))
        time = next((stamp * float(stream.time_base or 1) for stamp in stamps if stamp is not None), latest)
        if not -LARGEST_STEP_BACK < time - latest < LARGEST_STEP_FORWARD:
            return False
        latest = max(latest, time)
    return -LARGEST_STEP_BACK < file.origin + file.duration - latest < LARGEST_STEP_FORWARD


def _seek_by_time(
    container: InputContainer, stream: VideoStream, file: VideoFile, start: float
) -> Iterator[tuple[float, av.Packet]] | None:
    unit = float(stream.time_base or 1)
    # Indexes hold decoding times, which run a little ahead of the times shown.
    container.seek(round((file.origin + start - LARGEST_STEP_BACK) / unit), stream=stream)
    packets = readable_packets(container, stream)
    first = next(packets, None)
    if first is None or not first.is_keyframe:
        return None
    stamp = _stamp(first, file)
    if stamp is None or stamp * unit - file.origin > start:
        return None
    return _timed(chain([first], packets), stream, file, 0, stamp)


def _seek_by_position(
    container: InputContainer, stream: VideoStream, file: VideoFile, start: float
) -> Iterator[tuple[float, av.Packet]] | None:
    """Where the clock may restart, only a pass over the earlier packets tells a frame's time."""
    earlier = [key for key in _key_frames(file, file.path.stat().st_mtime_ns) if key.time <= start]
    if len(earlier) < 2:
        return timed_packets(container, stream, file)
    # The first packet after a seek can be a fragment, so land one key frame early.
    run_up, key = earlier[-2:]
    container.seek(run_up.position, unsupported_byte_offset=True)
    packets = readable_packets(container, stream)
    for packet in islice(packets, PACKETS_TO_LAND):
        if packet.is_keyframe and packet.pos == key.position and (stamp := _stamp(packet, file)) is not None:
            return _timed(chain([packet], packets), stream, file, key.stamp - stamp, key.stamp)
    return None


@lru_cache(maxsize=4)
def _key_frames(file: VideoFile, modified: int) -> list[KeyFrame]:
    """Found once in a process, and again if the file has been `modified`."""
    container, stream = open_video(file.path)
    with container:
        return [
            KeyFrame(time, packet.pos, cast(int, packet.pts))
            for time, packet in timed_packets(container, stream, file)
            if packet.is_keyframe and packet.pos is not None
        ]


def _stamp(packet: av.Packet, file: VideoFile) -> int | None:
    return packet.dts if packet.pts is None or file.stamped_in_decoding_order else packet.pts


def steps_back(before: Sequence[float], after: Sequence[float]) -> bool:
    """From two times on each side, in decoding order, so that one damaged timestamp is no step."""
    return len(before) == len(after) == 2 and max(after) < min(before) - SMALLEST_STEP_BACK


def _timed(
    packets: Iterable[av.Packet], stream: VideoStream, file: VideoFile, shift: int, latest: int
) -> Iterator[tuple[float, av.Packet]]:
    unit = float(stream.time_base or 1)
    step = round(file.interval / unit)
    earlier: deque[float] = deque(maxlen=2)
    for packet, following in pairwise(chain(packets, [None])):
        assert packet is not None
        decoded = [each.dts * unit for each in (packet, following) if each is not None and each.dts is not None]
        if stepped := steps_back(earlier, decoded):
            earlier.clear()
        earlier.extend(decoded[:1])
        stamp = _stamp(packet, file)
        if stamp is None:
            stamp = latest - shift + (step // 2 if file.interlaced else step)
        leapt = not -LARGEST_STEP_BACK < (stamp + shift - latest) * unit < LARGEST_STEP_FORWARD
        if not packet.is_discard and (leapt or stepped):
            shift = latest + step - stamp
        packet.pts = stamp + shift
        latest = max(latest, stamp + shift)
        yield cast(int, packet.pts) * unit - file.origin, packet


def readable_packets(container: InputContainer, stream: Stream) -> Iterator[av.Packet]:
    for _ in range(ERRORS_TOLERATED):
        try:
            yield from (packet for packet in container.demux(stream) if packet.size)
        except (av.FFmpegError, IndexError):  # PyAV raises the latter when damage makes up a new stream.
            continue  # The reader reports what is missing from the timestamps.
        return
