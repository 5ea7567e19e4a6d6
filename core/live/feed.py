"""A feed's packets on the match clock, whatever becomes of the connection."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, Full, Queue
from threading import Event, Thread

import av
import numpy as np
from av.container import InputContainer
from av.stream import Stream

from ..errors import InputError
from ..match.locations import AnyPath
from .addresses import HLS, Address
from .arrivals import TICK, Arrival, Coding
from .clock import FeedClock
from .connection import TIMEOUTS, connect, sent_at
from .hls import RESTARTED, playlist_shift
from .recorder import Recorder

RETRY = 1.0
# What was buffered while connecting comes in a rush, and says nothing of the clock. It is decoded, but not used.
SETTLING = 0.4
QUEUED_PACKETS = 3000
# Sound that is this many seconds ahead of its arrival is on the other side of a step in the sender's timestamps.
LARGEST_LEAD = 5.0


@dataclass(frozen=True)
class FeedSpec:
    address: Address
    epoch: float  # Seconds since 1970 at match time 0.
    offset: float = 0.0
    sound_track: int | None = None
    record_to: AnyPath | None = None


class Feed:
    """A thread of its own does nothing but read, so that arrival times do not depend on the work that follows."""

    def __init__(self, spec: FeedSpec, with_sound: bool = False) -> None:
        self._spec, self._with_sound, self._in_segments = spec, with_sound, spec.address.protocol == HLS
        self._arrivals: Queue[Arrival] = Queue(QUEUED_PACKETS)
        self._forget_delays()
        self._closed = Event()
        self.recorder = Recorder(spec.record_to) if spec.record_to else None
        self.offset = spec.offset
        self.problem: str | None = None
        self.by_sender = False
        self._thread = Thread(target=self._keep_connected, daemon=True)
        self._thread.start()

    @property
    def now(self) -> float:
        return time.time() - self._spec.epoch

    @property
    def lateness(self) -> float:
        """Seconds after its own time by which a frame has usually arrived. HLS comes a segment at a time."""
        delays = self._delays.copy()
        return max(delays) + 1 if self._in_segments else float(np.percentile(delays, 90))

    def take(self, timeout: float) -> Arrival | None:
        try:
            return self._arrivals.get(timeout=timeout)
        except Empty:
            return None

    def close(self) -> None:
        self._closed.set()
        if self.recorder:
            self.recorder.close()

    def _keep_connected(self) -> None:
        while not self._closed.is_set():
            try:
                with connect(self._spec.address) as container:
                    self._read(container)
                self.problem = "the feed has ended"
            except InputError as error:
                self.problem = str(error)
            except Exception as error:  # A match must outlast any feed. The full text would hold the address.
                silent = isinstance(error, av.ExitError)
                self.problem = "no data arrives" if silent else getattr(error, "strerror", None) or type(error).__name__
            if self.recorder:
                self.recorder.interrupt()
            self._closed.wait(RETRY)
            self._forget_delays()

    def _forget_delays(self) -> None:
        self._delays = deque([0.0], maxlen=1000 if self._in_segments else 150)

    def _read(self, container: InputContainer) -> None:
        streams = self._chosen(container)
        codings = {each.index: Coding.of(each) for each in streams if self._with_sound or each.type == "video"}
        clock, sender = FeedClock(*((30, 60) if self._in_segments else (10, 5))), self._sender()
        settled = self.now + SETTLING
        for packet in self._packets(container, codings):
            if packet.stream not in streams:
                continue
            if (ticks := packet.dts if packet.pts is None else packet.pts) is None or not packet.size:
                continue
            stamp, arrival = float(ticks * packet.time_base), self.now
            if packet.stream_index == streams[0].index:
                if self._in_segments and clock.steps_back_to(stamp):
                    raise InputError(RESTARTED)  # Its dates and its header are read once a connection.
                if arrival < settled:
                    clock.settle()
                sent = sender(packet, stamp)
                clock.time_of(stamp, arrival, None if sent is None else sent - self._spec.epoch)
                self.problem, self.by_sender = None, clock.by_sender
                if arrival >= settled:
                    self._delays.append(arrival - stamp - clock.shift - self.offset)
            if stamp + clock.shift < arrival + LARGEST_LEAD:  # Never while the clock has no anchor.
                at = stamp + clock.shift + self.offset
                self._pass_on(Arrival(codings.get(packet.stream_index), packet, at, arrival >= settled), streams)  # type: ignore[arg-type]

    def _packets(self, container: InputContainer, codings: dict[int, Coding]) -> Iterator[av.Packet]:
        """Of all streams, since those that are not decoded keep FFmpeg from timing out when the others have gone."""
        deadline = math.inf
        for packet in container.demux():
            if self._closed.is_set():
                return
            if coding := codings.get(packet.stream.index):
                if coding.failed.is_set():
                    raise InputError("its pictures cannot be decoded")
                deadline = self.now + TIMEOUTS[self._spec.address.protocol][1]
            elif self.now > deadline:
                raise InputError("its stream has stopped")
            yield packet

    def _pass_on(self, arrival: Arrival, streams: list[Stream]) -> None:
        if self.recorder and arrival.usable:
            self.recorder.write(arrival.packet, arrival.time, streams)
        if arrival.coding:
            arrival.packet.pts, arrival.packet.dts = round(arrival.time / TICK), None
            try:
                self._arrivals.put_nowait(arrival)
            except Full:
                with suppress(Empty):
                    self._arrivals.get_nowait()
                self._arrivals.put(arrival)

    def _sender(self) -> Callable[[av.Packet, float], float | None]:
        if not self._in_segments:
            return lambda packet, _: sent_at(packet)
        shift = playlist_shift(self._spec.address)
        return lambda _, stamp: None if shift is None else stamp + shift

    def _chosen(self, container: InputContainer) -> list[Stream]:
        """The stream that keeps the time comes first."""
        number = self._spec.sound_track
        videos, sounds = (
            [s for s in kind if s.codec_context] for kind in (container.streams.video, container.streams.audio)
        )
        if number and number > len(sounds):
            raise InputError(f"the feed has no sound track {number}")
        if not (videos or (sounds and self._with_sound)):
            raise InputError("the feed holds no video")
        return [*videos[:1], *sounds[(number or 1) - 1 :][:1]]
