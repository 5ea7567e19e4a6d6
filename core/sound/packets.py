"""A track's compressed sound, on a clock that runs on across restarts as the video's does."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

import av
from av.audio import AudioStream
from av.container import InputContainer
from av.stream import Discard

from ..media.packets import LARGEST_STEP_BACK, LARGEST_STEP_FORWARD, PACKETS_TO_LAND, readable_packets, steps_back
from .track import SoundTrack, open_file, seek

# Containers round their timestamps, and interleave sound a little apart from its pictures.
JITTER = 0.1
SEEK_EARLY = 3.0
BOOKMARK_EVERY = 10.0
LONGEST_PACKET = 60.0
# A leap that is taken back within this many packets was one damaged timestamp.
PACKETS_TO_CONFIRM = 64


class Timed(NamedTuple):
    time: float
    end: float
    jumped: bool
    packet: av.Packet


class Bookmark(NamedTuple):
    time: float
    shift: float
    position: int
    stamp: int


class Clock:
    """Turns timestamps into seconds since time 0. A seekable track's timestamps are trusted as they are."""

    def __init__(self, track: SoundTrack, resumed: Bookmark | None = None) -> None:
        self.shift = resumed.shift if resumed else -track.origin
        self._expected = resumed.time if resumed else None
        self._unit, self._trusted = track.unit, track.seekable

    def timed(self, source: Iterator[av.Packet]) -> Iterator[Timed]:
        packets, earlier = source, deque[float](maxlen=2)
        while (packet := next(packets, None)) is not None:
            time = self._time(packet)
            step = time - (self._expected or 0.0)
            stepped = False
            if not -JITTER < step < LARGEST_STEP_BACK:
                following = list(islice(packets, PACKETS_TO_CONFIRM))
                packets = chain(following, source)
                if abs(step) > LARGEST_STEP_BACK and self._damaged(step, [packet, *following]):
                    continue
                stepped = not self._trusted and steps_back(earlier, list(map(self._time, [packet, *following[:1]])))
            restarted = stepped or self._restarts(step)
            jumped = restarted or (self._expected is not None and step < -JITTER)
            if restarted:
                self.shift, time = self.shift - step, time - step
            self._expected = time + min(self._unit * (packet.duration or 0), LONGEST_PACKET)
            earlier.append(time)
            yield Timed(time, self._expected, jumped, packet)

    def _time(self, packet: av.Packet) -> float:
        return (self._expected or 0.0) if packet.pts is None else packet.pts * self._unit + self.shift

    def _damaged(self, step: float, packets: list[av.Packet]) -> bool:
        """Whether a leap is soon taken back, or is longer than any in a trusted track."""
        if self._trusted and self._expected is not None and step > LARGEST_STEP_FORWARD:
            return True
        times = [self._time(each) for each in packets if each.pts is not None]
        return any(abs(later - earlier + step) < LARGEST_STEP_BACK / 2 for earlier, later in pairwise(times))

    def _restarts(self, step: float) -> bool:
        # The sound may begin well before the first picture that can be decoded.
        furthest_back = LARGEST_STEP_FORWARD if self._expected is None else LARGEST_STEP_BACK
        return not self._trusted and not -furthest_back < step < LARGEST_STEP_FORWARD


def timed_packets(track: SoundTrack, start: float) -> Iterator[Timed]:
    """Every packet from `start` on, and any number of earlier ones."""
    if start > SEEK_EARLY:
        with open_file(track.path) as container:
            jump = _from_index if track.seekable else _from_bookmark
            if (packets := jump(container, _only_stream(container, track), track, start)) is not None:
                yield from packets
                return
    yield from _from_the_start(track, Clock(track))


def _from_the_start(track: SoundTrack, clock: Clock) -> Iterator[Timed]:
    with open_file(track.path) as container:
        yield from clock.timed(readable_packets(container, _only_stream(container, track)))


def _from_index(
    container: InputContainer, stream: AudioStream, track: SoundTrack, start: float
) -> Iterator[Timed] | None:
    found = seek(container, stream, track.origin + start - SEEK_EARLY)
    if found is None or found - track.origin >= start - JITTER:
        return None
    return Clock(track).timed(readable_packets(container, stream))


def _from_bookmark(
    container: InputContainer, stream: AudioStream, track: SoundTrack, start: float
) -> Iterator[Timed] | None:
    """Where the clock may restart, only a pass over the earlier packets tells a packet's time."""
    earlier = [mark for mark in _bookmarks(track, track.path.stat().st_mtime_ns) if mark.time < start - SEEK_EARLY]
    if len(earlier) < 2:
        return None
    run_up, mark = earlier[-2:]  # The first packets after a seek can be fragments.
    try:
        if container.format.name in ("mpegts", "mpeg"):
            container.seek(run_up.position, unsupported_byte_offset=True)
        else:
            container.seek(run_up.stamp, stream=stream)
    except av.FFmpegError:
        return None
    packets = readable_packets(container, stream)
    for packet in islice(packets, PACKETS_TO_LAND):
        if (packet.pos, packet.pts) == (mark.position, mark.stamp):
            return Clock(track, mark).timed(chain([packet], packets))
    return None


@lru_cache(maxsize=4)
def _bookmarks(track: SoundTrack, modified: int) -> list[Bookmark]:
    """Found once in a process, with nothing decoded, and again if the file has been `modified`."""
    marks: list[Bookmark] = []
    clock = Clock(track)
    for time, _, _, packet in _from_the_start(track, clock):
        if (not marks or time >= marks[-1].time + BOOKMARK_EVERY) and packet.pos is not None and packet.pts is not None:
            marks.append(Bookmark(time, clock.shift, packet.pos, packet.pts))
    return marks


def _only_stream(container: InputContainer, track: SoundTrack) -> AudioStream:
    chosen = container.streams.audio[track.number - 1]
    # Matroska seeks by its video's key frames, so needs to see them.
    sought = container.streams.video[:1] if "matroska" in container.format.name else ()
    for stream in container.streams:
        if stream is not chosen and stream not in sought:
            stream.discard = Discard.all
    return chosen
