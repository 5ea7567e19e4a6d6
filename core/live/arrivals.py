"""A feed's packet once it is on the match clock, with what its decoder needs."""

from dataclasses import dataclass, field
from fractions import Fraction
from threading import Event
from typing import Any, NamedTuple

import av

FASTEST_RATE = 120  # Some streams declare their clock in place of their frame rate.
TICK = Fraction(1, 1_000_000)


@dataclass(frozen=True, eq=False)
class Coding:
    """What a decoder needs. There is a new one for each stream of each connection."""

    kind: str
    codec: str
    settings: dict[str, Any]
    interval: float = 0.0
    aspect: Fraction | None = None  # Of a pixel, where the container overrules the pictures.
    failed: Event = field(default_factory=Event)  # A decoder's call for a new connection.

    @staticmethod
    def of(stream: Any) -> "Coding":
        context = stream.codec_context
        if stream.type == "audio":
            settings = {name: getattr(context, name) for name in ("extradata", "sample_rate", "layout")}
            return Coding(stream.type, context.name, settings)
        rate = next((each for each in (stream.average_rate, stream.guessed_rate) if each and each <= FASTEST_RATE), 25)
        aspect = None if stream.sample_aspect_ratio == context.sample_aspect_ratio else stream.sample_aspect_ratio
        return Coding(stream.type, context.name, {"extradata": context.extradata}, 1 / float(rate), aspect)


class Arrival(NamedTuple):
    coding: Coding
    packet: av.Packet  # Its timestamp is `time`, in `TICK`.
    time: float
    usable: bool
