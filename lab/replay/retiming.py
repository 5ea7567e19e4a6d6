"""More examples from live shots: the same action slowed down, and converted between frame rates."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

import av
import cv2
import numpy as np

from ...core.media.files import VideoFile
from ...core.media.picture import Picture
from ...core.media.reader import decode_from
from ...core.records import extended, records
from ...core.replay.cadence import repeated
from ...core.replay.thumbnails import HEIGHT, WIDTH
from .labels import LABEL

SIZE = (4 * WIDTH, 4 * HEIGHT)
METHODS = ("repeat", "blend", "interpolate")
SPEEDS = (1 / 2, 1 / 2, 2 / 5, 1 / 3, 1 / 4)
SHORTEST, LONGEST = 1.2, 5.0
TRANSITION_MARGIN = 0.3
RETIMED = extended(LABEL, ("method", "U12"), ("speed", "f4"))
ENCODERS = {
    "libx264": {"preset": "superfast", "crf": "23"},
    "mpeg1video": {"b": "900k", "g": "12"},
    "mpeg2video": {"b": "1400k", "g": "15", "bf": "2"},
}


class Format(NamedTuple):
    fps: int
    made_at: int  # The rate at which the programme was cut, before frames were repeated or dropped to give `fps`.
    conversion: str  # How live shots were brought to that rate.
    codec: str


FORMATS = (
    Format(25, 25, "repeat", "libx264"),
    Format(25, 25, "repeat", "mpeg1video"),
    Format(30, 25, "repeat", "libx264"),
    Format(30, 30, "blend", "mpeg2video"),
    Format(50, 25, "repeat", "libx264"),
    Format(25, 30, "interpolate", "libx264"),
    Format(30, 50, "interpolate", "libx264"),
    Format(50, 50, "interpolate", "mpeg2video"),
)


class Take:
    """The distinct pictures of one shot, which can be shown at any moment between them."""

    def __init__(self, label: np.void, pictures: list[np.ndarray], seconds: float) -> None:
        self.label, self.seconds = label, seconds
        small = [cv2.resize(each[..., 1], (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA) for each in pictures]
        repeats = repeated(np.array([cv2.norm(before, after) for before, after in pairwise(small)]))
        self.pictures = pictures[:1] + [each for each, again in zip(pictures[1:], repeats, strict=True) if not again]
        self.rate = len(self.pictures) / seconds
        self._flows: dict[int, np.ndarray] = {}

    def at(self, time: float, method: str) -> np.ndarray:
        whole, share = divmod(min(time * self.rate + 1e-6, len(self.pictures) - 1), 1)
        index = int(whole)
        if method not in ("blend", "interpolate") or share < 0.01:
            return self.pictures[index]
        before, after = self.pictures[index : index + 2]
        if method == "interpolate":
            if index not in self._flows:
                self._flows[index] = _flow(before, after)
            flow = cv2.resize(self._flows[index], SIZE)
            before, after = _moved(before, flow, share), _moved(after, flow, share - 1)
        return cv2.addWeighted(before, 1 - share, after, share, 0)


def take_of(file: VideoFile, label: np.void) -> Take | None:
    """The opening seconds of a shot, clear of its transitions; None if too little is left."""
    start = label["start"] + TRANSITION_MARGIN
    end = min(label["end"] - TRANSITION_MARGIN, start + LONGEST)
    pictures = pictures_of(file, start, end)
    seconds = min(end - start, len(pictures) * file.interval * 1.1)
    return Take(label, pictures, seconds) if seconds >= SHORTEST and len(pictures) > 2 else None


def pictures_of(file: VideoFile, start: float, end: float, every: int = 1) -> list[np.ndarray]:
    """Every so many frames, as BGR of SIZE."""
    frames = takewhile(lambda each: each[0] < end, decode_from(file, start))
    double = (2 * SIZE[0], 2 * SIZE[1])  # Colour is kept at half the size.
    return [
        Picture(frame, double, file.quarter_turns).crop(0, 0, *double, 2) for _, frame in islice(frames, 0, None, every)
    ]


def write_programme(path: Path, takes: list[Take], format: Format, random: np.random.Generator) -> np.ndarray:
    """Cut together each take twice, once at live speed and once slowed, and return the labels of those shots.

    Both showings last equally long, so that a shot's length does not give the answer away.
    """
    slowed = random.random(len(takes)) < 0.5
    shown, slowed = takes + takes, np.append(slowed, ~slowed)
    counts = np.array([int(take.seconds * format.fps) for take in shown])
    answers, ends = np.where(slowed, "yes", "no"), np.cumsum(counts) / format.fps
    labels = records(RETIMED, np.array([take.label for take in shown]), start=ends - counts / format.fps, end=ends)
    labels["slow_motion"], labels["replay"], labels["sure"] = answers, answers, "yes"
    for label, take, slow in zip(labels, shown, slowed, strict=True):
        label["method"], label["speed"] = _slowing(take, format, random) if slow else (format.conversion, 1)

    def pictures() -> Iterator[np.ndarray]:
        for number, (label, take, count) in enumerate(zip(labels, shown, counts, strict=True)):
            start = random.uniform(0, take.seconds * (1 - label["speed"]))
            for time in (
                start + np.arange(count) * format.made_at // format.fps * float(label["speed"]) / format.made_at
            ):
                picture = take.at(time, label["method"])
                yield picture if number < len(takes) else cv2.flip(picture, 1)

    encode(path, pictures(), format.fps, format.codec, ENCODERS[format.codec])
    return labels


def encode(
    path: Path, pictures: Iterable[np.ndarray], fps: int, codec: str, options: dict[str, str], pixels: str = "yuv420p"
) -> None:
    """Write BGR pictures of SIZE."""
    with av.open(f"file:{path}", "w") as container:
        stream = container.add_stream(codec, fps, options)
        assert isinstance(stream, av.VideoStream)
        (stream.width, stream.height), stream.pix_fmt, stream.codec_context.thread_count = SIZE, pixels, 1
        for number, picture in enumerate(pictures):
            planes: np.ndarray = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420)
            frame = av.VideoFrame.from_ndarray(planes, "yuv420p")
            frame.pts = number
            container.mux(stream.encode(frame))
        container.mux(stream.encode())


def _slowing(take: Take, format: Format, random: np.random.Generator) -> tuple[str, float]:
    if take.rate > 1.8 * format.made_at:  # Every picture shown once, as from a high-speed camera.
        return "high_speed", format.made_at / take.rate
    return str(random.choice(METHODS)), float(random.choice(SPEEDS))


def _flow(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    estimator = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
    estimator.setFinestScale(1)
    greys = [cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (before, after)]
    return estimator.calc(*greys, None)[::2, ::2].copy()  # type: ignore[call-overload]


_GRID = np.dstack(np.meshgrid(np.arange(SIZE[0]), np.arange(SIZE[1]))).astype(np.float32)


def _moved(picture: np.ndarray, flow: np.ndarray, share: float) -> np.ndarray:
    return cv2.remap(picture, cv2.scaleAdd(flow, -share, _GRID), None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
