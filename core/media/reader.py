"""Reading a recording by timestamp, decoding no more than the frames asked for need."""

import heapq
import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import av
from av.video import VideoFrame, VideoStream

from .files import VideoFile, open_video
from .packets import counted_packets_near, timed_packets_near
from .picture import Picture
from .recording import SEAM, Recording

SLACK = 1e-4
# After damage, pictures are smeared until the next key frame. Streams without key frames heal by themselves.
LONGEST_SMEAR = 12.0


@dataclass
class Frame:
    number: int
    time: float
    picture: Picture | None  # Only for the frames that were asked for.


class Gap(NamedTuple):
    start: float
    end: float


def read(
    recording: Recording, start: float = -math.inf, rate: float | None = None, threads: int = 1
) -> Iterator[Frame | Gap]:
    """Every readable frame from match time `start` on, and every stretch that has none.

    Pictures come for the frames nearest a grid of `rate` ticks a second of match time, or for all of them.
    Earlier frames are counted without being decoded, so numbers and pictures do not depend on `start`.
    """
    number, clock = 0, recording.span[0]
    covered = max(start, clock)
    for file, file_start in zip(recording.files, recording.starts, strict=True):
        reader = _FileReader(file, clock if file_start is None else file_start, start, rate, 1 + recording.drift)
        for time, readable, frame in reader.frames(threads):
            if time < clock - file.interval / 2:  # The seam of two files overlaps.
                readable = False
            if readable and time >= start - SLACK:
                if time - covered > (file.interval / 2 if reader.lost_frames else max(SEAM, 2 * file.interval)):
                    yield Gap(covered, time)
                yield Frame(
                    number + reader.left_out,
                    time,
                    None if frame is None else Picture(frame, file.size, file.quarter_turns),
                )
                covered, reader.lost_frames = time + file.interval, False
            number += 1
        number, clock = number + reader.left_out, reader.end
    if clock - covered > SEAM:
        yield Gap(covered, clock)


def decode_from(
    file: VideoFile, start: float, prepare: Callable[[VideoStream], None] = lambda _: None, rate: float | None = None
) -> Iterator[tuple[float, VideoFrame]]:
    """Every readable frame from `start` on, with its seconds since the file's first. `prepare` sets the decoder up.

    Frames have no numbers here, which allows seeking: a late start costs no more than an early one.
    """
    for seeking in (True, False):
        container, stream = open_video(file.path)
        with container:
            prepare(stream)
            first = 0 if _ranks_need_every_frame(file, stream) else start
            packets = timed_packets_near(container, stream, file, first if seeking else 0)
            if packets is not None:
                frames = _FileReader(file, 0, first, rate).decoded(stream, packets)
                yield from ((time, frame) for time, _, frame in frames if frame is not None and time >= start - SLACK)
                return


def use_every_core(stream: VideoStream) -> None:
    stream.codec_context.thread_type = "AUTO"


def _ranks_need_every_frame(file: VideoFile, stream: VideoStream) -> bool:
    """Before H.264, the B-frames after a key frame need the pictures before it. Losing them shifts every rank."""
    return file.stamped_in_decoding_order and stream.codec_context.has_b_frames and stream.codec_context.name != "h264"


class _FileReader:
    def __init__(self, file: VideoFile, offset: float, start: float, rate: float | None, pace: float = 1) -> None:
        """`pace` is the seconds of match time in one of the file's."""
        self._file, self._offset, self._start, self._rate, self._pace = file, offset, start, rate, pace
        self.left_out = 0  # Early frames that were counted without being read.
        self._pending: list[tuple[float, bool]] = []  # Times not yet given out, and whether they may be skipped.
        self._recent: deque[float] = deque(maxlen=32)
        self._last = -math.inf
        self._smeared = Gap(math.inf, math.inf)
        self.lost_frames = False

    @property
    def end(self) -> float:
        read, declared = self._last + self._file.interval, self._offset + self._pace * self._file.duration
        return declared if declared - read > SEAM else read

    def frames(self, threads: int) -> Iterator[tuple[float, bool, VideoFrame | None]]:
        """Each frame's match time, whether it is readable, and its picture if wanted."""
        container, stream = open_video(self._file.path)
        with container:
            stream.codec_context.thread_count = threads
            stream.codec_context.thread_type = "AUTO"
            start = (self._start - self._offset) / self._pace
            self.left_out, packets = counted_packets_near(container, stream, self._file, start)
            yield from self.decoded(stream, ((self._offset + self._pace * time, packet) for time, packet in packets))

    def decoded(
        self, stream: VideoStream, packets: Iterable[tuple[float, av.Packet]]
    ) -> Iterator[tuple[float, bool, VideoFrame | None]]:
        for time, packet in self._from_key_frame(packets):
            skippable = packet is None or self._is_skippable(time)
            if time > self._offset - SLACK:
                heapq.heappush(self._pending, (time, skippable))
                self._recent.append(time)
            if packet is not None:
                stream.codec_context.skip_frame = "NONREF" if skippable else "DEFAULT"
                yield from self._release(self._decode(stream, time, packet), stream)
            elif len(self._pending) > 64:
                yield from self._undecoded(before=self._pending[0][0] + 2 * SLACK)
        yield from self._release(self._decode(stream, self._last, None), stream)
        yield from self._undecoded(before=math.inf)

    def _from_key_frame(self, packets: Iterable[tuple[float, av.Packet]]) -> Iterator[tuple[float, av.Packet | None]]:
        """Leave out the packets that no frame from `start` on depends on."""
        held: list[tuple[float, av.Packet]] = []
        packets = iter(packets)
        for time, packet in packets:
            if packet.is_keyframe and time <= self._start:
                yield from ((earlier, None) for earlier, _ in held)
                held = []
            held.append((time, packet))
            if time >= self._start - SLACK:
                yield from held
                yield from packets
                return
        yield from ((earlier, None) for earlier, _ in held)

    def _tick(self, time: float) -> float:
        return time if self._rate is None else math.floor((time + self._file.interval / 2 + SLACK) * self._rate)

    def _is_skippable(self, time: float) -> bool:
        """Whether an earlier frame already serves this one's tick. The decoder keeps those that others need."""
        if self._rate is None or self._file.interlaced or self._file.stamped_in_decoding_order:
            return False
        before = max((earlier for earlier in self._recent if earlier < time), default=None)
        return before is not None and self._tick(before) == self._tick(time)

    def _decode(self, stream: VideoStream, time: float, packet: av.Packet | None) -> list[VideoFrame]:
        if packet is not None and packet.is_keyframe and self._smeared.start < time < self._smeared.end:
            self._smeared = Gap(self._smeared.start, time)
        try:
            frames = stream.codec_context.decode(packet)
            damaged = packet is not None and packet.is_corrupt
        except av.FFmpegError:
            frames, damaged = [], True
        if damaged and time > self._offset - SLACK:
            ongoing = self._smeared.start <= time < self._smeared.end
            self._smeared = Gap(self._smeared.start if ongoing else time, time + LONGEST_SMEAR)
        return frames

    def _release(
        self, frames: list[VideoFrame], stream: VideoStream
    ) -> Iterator[tuple[float, bool, VideoFrame | None]]:
        for frame in frames:
            if frame.pts is None or not self._pending:
                continue
            stamp = self._offset + self._pace * (frame.pts * float(stream.time_base or 1) - self._file.origin)
            time = self._pending[0][0] if self._file.stamped_in_decoding_order else stamp
            yield from self._undecoded(before=time - SLACK)
            if self._pending and self._pending[0][0] < time + SLACK:
                time, _ = heapq.heappop(self._pending)
                if time > self._last + SLACK:
                    yield self._give(time, True, frame)

    def _undecoded(self, before: float) -> Iterator[tuple[float, bool, VideoFrame | None]]:
        while self._pending and self._pending[0][0] < before:
            time, skipped = heapq.heappop(self._pending)
            # A second field can have a packet of its own, and is no frame.
            if time - self._last > (0.75 * self._file.interval if self._file.interlaced else SLACK):
                yield self._give(time, skipped, None)

    def _give(self, time: float, readable: bool, frame: VideoFrame | None) -> tuple[float, bool, VideoFrame | None]:
        readable = readable and not self._smeared.start - SLACK <= time < self._smeared.end - SLACK
        wanted = self._last == -math.inf or self._tick(time) > self._tick(self._last)
        self._last = time
        self.lost_frames |= not readable and time >= self._start
        if frame is None or not (readable and wanted and time >= self._start - SLACK):
            return time, readable, None
        return time, True, frame
