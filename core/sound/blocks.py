"""A track as minutes of mono samples.

Decoders remember what they have heard: AAC and AC-3 fill quiet bands from a running random generator. So each block,
on a fixed grid, is decoded from a fresh start, and its samples are the same to the bit whichever chunk asks for it.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

import av
import numpy as np
from av import AudioCodecContext, AudioFifo, AudioFrame, AudioResampler

from ..media.packets import LARGEST_STEP_FORWARD
from .packets import JITTER, Timed, timed_packets
from .track import SoundTrack, open_file

# Every codec and sample rate keeps what lies under 4 kHz, and the crowd and the voice lie there.
RATE = 8000
BLOCK = 60
# Seconds on each side of a block: the decoder settles in the outer half, and features look into the inner half.
MARGIN = 1
# A new decoder for these needs only what PyAV can copy. For others the file is opened again, which is slower.
PLAIN_CODECS = ("aac", "ac3", "eac3", "mp2", "mp3", "opus", "pcm_")
SAMPLES_A_PASS = 1 << 16
ENOUGH = 0.85  # Of a second, for it to be judged.
LOUDEST = 8.0  # Damage decodes to any value.


@dataclass(frozen=True)
class Block:
    start: int
    samples: np.ndarray  # Whole seconds, with the margins.
    missing: np.ndarray  # For each second, whether much of it could not be read.
    jumped: np.ndarray  # For each second, whether the timestamps jump in it.


def read_blocks(track: SoundTrack, start: int, end: float) -> Iterator[Block]:
    """The blocks that hold the seconds from `start` to `end`."""
    first = max(start, 0) // BLOCK * BLOCK
    held: list[Timed] = []
    latest = 0.0
    for timed in timed_packets(track, first - MARGIN):
        while timed.time >= first + BLOCK + MARGIN:
            yield _decode(track, held, first, BLOCK)
            first += BLOCK
            if first >= end:
                return
            held = [each for each in held if each.end > first - MARGIN]
        latest = max(latest, timed.end)
        if timed.end > first - MARGIN:
            held.append(timed)
    # Where a file is cut short, the seconds that it promised are reported as missing.
    promised = track.duration if track.indexed and track.duration < latest + LARGEST_STEP_FORWARD else 0
    last = math.floor(max(latest, promised) + JITTER)
    for rest in range(first, math.ceil(min(last, end)), BLOCK):
        yield _decode(track, [each for each in held if each.end > rest - MARGIN], rest, min(last - rest, BLOCK))


def _decode(track: SoundTrack, packets: list[Timed], start: int, seconds: int) -> Block:
    samples = np.zeros((seconds + 2 * MARGIN) * RATE, np.float32)
    filled = np.zeros(len(samples), bool)
    for run in _runs(_frames(track, packets)):
        sound, at = run.finish(), round((run.start - start + MARGIN) * RATE)
        sound, at = sound[max(-at, 0) :], max(at, 0)
        place = slice(at, at + len(sound))
        samples[place], filled[place] = sound[: len(samples[place])], True
    np.clip(np.nan_to_num(samples, copy=False), -LOUDEST, LOUDEST, out=samples)
    missing = np.count_nonzero(filled.reshape(-1, RATE), axis=1)[MARGIN:-MARGIN] < ENOUGH * RATE
    jumps = [math.floor(each.time) for each in packets if each.jumped]
    return Block(start, samples, missing, np.isin(start + np.arange(seconds), jumps))


def _runs(frames: Iterator[tuple[float, AudioFrame]]) -> Iterator["_Run"]:
    run = None
    for time, frame in frames:
        if run is not None and not run.take(time, frame):
            yield run
            run = None
        if run is None:
            run = _Run(time, frame)
    if run is not None:
        yield run


def _frames(track: SoundTrack, packets: list[Timed]) -> Iterator[tuple[float, AudioFrame]]:
    if not packets:
        return
    decoder = _fresh_decoder(track, cast(AudioCodecContext, packets[0].packet.stream.codec_context))
    for time, _, _, packet in packets:
        try:
            frames = decoder.decode(packet)
        except av.FFmpegError:
            continue  # The gap is reported from what stays unfilled.
        for frame in frames:
            frame.pts = None
            yield time, frame
            time += frame.samples / frame.sample_rate


def _fresh_decoder(track: SoundTrack, used: AudioCodecContext) -> AudioCodecContext:
    if not used.name.startswith(PLAIN_CODECS):
        with open_file(track.path) as container:
            return container.streams.audio[track.number - 1].codec_context
    decoder = cast(AudioCodecContext, av.CodecContext.create(used.name, "r"))
    decoder.extradata, decoder.sample_rate, decoder.layout = used.extradata, used.sample_rate, used.layout
    return decoder


class _Run:
    """Frames of one format that follow each other with no gap. They are resampled many at a time, which is faster."""

    def __init__(self, start: float, frame: AudioFrame) -> None:
        self.start = self._end = start
        self._rate = frame.sample_rate
        self._waiting = AudioFifo()
        self._resampler = AudioResampler("flt", "mono", RATE)
        self._done = [np.zeros(0, np.float32)]
        self.take(start, frame)

    def take(self, time: float, frame: AudioFrame) -> bool:
        if abs(time - self._end) > JITTER:
            return False
        try:
            self._waiting.write(frame)
        except ValueError:  # The format has changed, as from 5.1 to stereo for an advert.
            return False
        self._end += frame.samples / self._rate
        if self._waiting.samples >= SAMPLES_A_PASS:
            self._resample(self._waiting.read())
        return True

    def finish(self) -> np.ndarray:
        if self._waiting.samples:
            self._resample(self._waiting.read())
        self._resample(None)
        return np.concatenate(self._done)

    def _resample(self, frame: AudioFrame | None) -> None:
        try:
            self._done += [each.to_ndarray()[0] for each in self._resampler.resample(frame)]
        except av.FFmpegError:
            return  # Damage can make up a layout that has no downmix; it is left as a gap.
