"""Which sound track a file's index is made from, found before any work starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import av
from av.audio import AudioStream
from av.container import InputContainer
from av.stream import Disposition

from ..errors import InputError
from ..match.locations import AnyPath
from ..media.files import open_container
from ..media.packets import LARGEST_STEP_FORWARD
from ..media.probing import probe

# These declare their length and stamp a packet alike however it was reached. Others need bookmarks.
INDEXED_FORMATS = {"mov", "matroska", "mxf"}
SIDE_TRACK = Disposition.visual_impaired | Disposition.hearing_impaired | Disposition.descriptions


@dataclass(frozen=True)
class SoundTrack:
    path: AnyPath
    number: int  # From 1.
    unit: float  # Seconds in one step of its timestamps.
    origin: float  # The timestamp of time 0.
    duration: float  # As declared; 0 where the file does not say.
    indexed: bool
    seekable: bool
    notes: list[str] = field(compare=False)


def probe_sound(path: AnyPath, track: int | None = None, origin: float | None = None) -> SoundTrack | None:
    """The chosen track, or the file's main one; None if the file has no sound and none was asked for.

    `origin` is the timestamp of the first picture, where the caller has probed it already.
    """
    with open_file(path) as container:
        streams = list(container.streams.audio)
        if not streams and track is None:
            return None
        number = _main_track(streams) if track is None else track
        if not 1 <= number <= len(streams):
            raise InputError(f"{path} has no sound track {number}; it has {len(streams) or 'none'}")
        stream = streams[number - 1]
        if not _decodable(stream):
            if track is None:
                return None
            raise InputError(f"sound track {number} of {path} is empty, or in a format that cannot be decoded")
        first, end = _declared_span(container, stream)
        if origin is None:
            origin = _first_frame(path, first) if container.streams.video else first
        indexed = container.format.name.split(",")[0] in INDEXED_FORMATS
        seekable = indexed and end > origin and _unbroken(container, stream, origin, end)
        unit = float(stream.time_base or 1)
        return SoundTrack(path, number, unit, origin, max(end - origin, 0), indexed, seekable, _notes(streams, number))


@contextmanager
def open_file(path: AnyPath) -> Iterator[InputContainer]:
    try:
        container = open_container(path)
    except (av.FFmpegError, OSError) as error:
        raise InputError(f"{path} is not a readable recording: {error.strerror}") from error
    with container:
        yield container


def seek(container: InputContainer, stream: AudioStream, stamp: float) -> float | None:
    """Go to about this timestamp. Takes one packet, if there is one, and gives the timestamp of its end."""
    try:
        container.seek(round(stamp * av.time_base))
        packet = next(container.demux(stream))
    except (av.FFmpegError, StopIteration):
        return None
    return None if packet.pts is None else float((packet.pts + (packet.duration or 0)) * packet.time_base)


def _decodable(stream: AudioStream) -> bool:
    return stream.codec_context is not None and stream.codec_context.sample_rate > 0


def _main_track(streams: list[AudioStream]) -> int:
    ranks = [
        (_decodable(each), not each.disposition & SIDE_TRACK, bool(each.disposition & Disposition.default))
        for each in streams
    ]
    return ranks.index(max(ranks)) + 1


def _declared_span(container: InputContainer, stream: AudioStream) -> tuple[float, float]:
    unit = float(stream.time_base or 1)
    first = (stream.start_time or 0) * unit
    return first, first + stream.duration * unit if stream.duration else (container.duration or 0) / av.time_base


def _first_frame(path: AnyPath, otherwise: float) -> float:
    try:
        return probe(path).origin
    except InputError:  # A cover picture or a ruined video leaves the sound usable.
        return otherwise


def _unbroken(container: InputContainer, stream: AudioStream, origin: float, end: float) -> bool:
    """Whether no gap is so long that it counts as a new clock, which only a reader from the start would know of."""
    hop = round(LARGEST_STEP_FORWARD / 2)
    for stamp in range(round(origin) + hop, round(end) - 1, hop):
        found = seek(container, stream, stamp)
        if found is None or abs(found - stamp) > hop / 4:
            return False
    return True


def _notes(streams: list[AudioStream], number: int) -> list[str]:
    stream, notes = streams[number - 1], []
    if len(streams) > 1:
        language = f" ({stream.language})" if stream.language not in (None, "und") else ""
        notes.append(
            f"The file has {len(streams)} sound tracks; only track {number}{language} was used. "
            "--sound-track N chooses another."
        )
    if stream.channels > 2:
        notes.append(f"The sound's {stream.channels} channels were mixed down to one.")
    return notes
