"""A track's compressed sound, on a clock that runs on across restarts as the video's does."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

import av
from av.audio import AudioStream
from av.container import InputContainer
from av.stream import Discard

from ..media.packets import ERRORS_TOLERATED, LARGEST_STEP_BACK, LARGEST_STEP_FORWARD
from .track import SoundTrack, open_file, seek

# Containers round their timestamps, and interleave sound a little apart from its pictures.
JITTER = 0.1
SEEK_EARLY = 3.0
# A leap that is taken back within this many packets was one damaged timestamp.
PACKETS_TO_CONFIRM = 64


class Timed(NamedTuple):
    time: float
    end: float
    jumped: bool
    packet: av.Packet


def timed_packets(track: SoundTrack, start: float) -> Iterator[Timed]:
    """Every packet from `start` on, and any number of earlier ones."""
    if track.seekable and start > SEEK_EARLY:
        with open_file(track.path) as container:
            stream = _only_stream(container, track)
            found = seek(container, stream, track.origin + start - SEEK_EARLY)
            if found is not None and found - track.origin < start:
                yield from _on_the_clock(container, stream, track)
                return
    with open_file(track.path) as container:
        yield from _on_the_clock(container, _only_stream(container, track), track)


def _only_stream(container: InputContainer, track: SoundTrack) -> AudioStream:
    chosen = container.streams.audio[track.number - 1]
    # Matroska seeks by its video's key frames, so needs to see them.
    sought = container.streams.video[:1] if track.seekable and "matroska" in container.format.name else ()
    for stream in container.streams:
        if stream is not chosen and stream not in sought:
            stream.discard = Discard.all
    return chosen


def _on_the_clock(container: InputContainer, stream: AudioStream, track: SoundTrack) -> Iterator[Timed]:
    unit, shift = float(stream.time_base or 1), -track.origin
    packets = source = _readable(container, stream)
    expected: float | None = None
    while (packet := next(packets, None)) is not None:
        stamp = packet.pts
        time = (expected or 0.0) if stamp is None else stamp * unit + shift
        step = time - (expected or 0.0)
        if track.seekable:
            restarted = False
        elif expected is None:
            restarted = abs(step) > LARGEST_STEP_FORWARD
        elif LARGEST_STEP_BACK < step < LARGEST_STEP_FORWARD:
            following = list(islice(packets, PACKETS_TO_CONFIRM))
            packets = chain(following, source)
            restarted = any(each.pts is not None and each.pts * unit + shift < time - JITTER for each in following)
        else:
            restarted = abs(step) > LARGEST_STEP_BACK
        if restarted:
            shift, time = shift - step, time - step
        jumped = restarted or (expected is not None and step < -JITTER)
        expected = time + min((packet.duration or 0) * unit, LARGEST_STEP_BACK)
        yield Timed(time, expected, jumped, packet)


def _readable(container: InputContainer, stream: AudioStream) -> Iterator[av.Packet]:
    for _ in range(ERRORS_TOLERATED):
        try:
            yield from (packet for packet in container.demux(stream) if packet.size)
        except (av.FFmpegError, IndexError):  # PyAV raises the latter when damage makes up a new stream.
            continue
        return
