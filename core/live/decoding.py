"""Decoding one stream of one connection, and noticing when it is no longer what the connection said."""

from typing import Any

import av

from .arrivals import Coding

# Seconds of video that may give no picture: until the first, which waits for a key frame, and from then on.
LONGEST_START, LONGEST_BLANK = 30.0, 3.0


class Decoder:
    def __init__(self, coding: Coding) -> None:
        self.coding, self._patience = coding, LONGEST_START
        self.context: Any = av.CodecContext.create(coding.codec, "r")
        self.context.thread_count = 1  # More would each hold a frame back.
        for name, value in coding.settings.items():
            setattr(self.context, name, value)

    @property
    def aspect(self) -> float:
        """Of the latest picture's pixels."""
        return float(self.coding.aspect or self.context.sample_aspect_ratio or 1)

    def decode(self, packet: av.Packet) -> list[Any]:
        """Nothing, if it is damaged."""
        try:
            frames = self.context.decode(packet)
        except av.FFmpegError:
            frames = []
        # Not by the clock, since what a busy machine skips says nothing of the feed.
        self._patience = LONGEST_BLANK if frames else self._patience - self.coding.interval
        if self._patience < 0:
            self.coding.failed.set()
        return frames
