"""A first look at a recording: whether it holds still, its ground without the players, and where people stand."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np

from ..boxes import PERSON
from ..media.files import VideoFile
from ..media.key_frames import key_packets
from ..media.picture import Picture
from ..media.reader import decode_from, use_every_core
from ..media.recording import Recording
from .refusal import Unsure
from .scenery import Scenery

MOMENTS = 11
# A shorter recording has too few key frames to choose from, so its opening is decoded instead.
SHORTEST_SAMPLED, OPENING = 60.0, 5.5
# In diagonals of the picture: what wind can do, and what passes for no movement at all.
SHAKE, STEADY = 0.006, 0.0003
MOST_KNOCKS = 3
SURE_SCORE = 0.45

Moment = tuple[float, Picture]  # Seconds into the recording.


@dataclass(frozen=True)
class Glance:
    background: np.ndarray  # BGR.
    people: np.ndarray  # Boxes, from every moment.
    moment: float = 0.0  # When the camera first pointed as in the background.


def glance(moments: Iterator[Moment], detect: Callable[[Picture], np.ndarray]) -> Glance:
    """Of the longest spell in which the camera pointed one way."""
    spells = _still_spells(moments)
    spell = max(spells, key=len)
    pictures = [picture for _, picture, _ in spell]
    shifts = np.array([shift for _, _, shift in spell])
    shifts -= np.median(shifts, axis=0)
    people = []
    for picture, shift in zip(pictures, shifts, strict=True):
        found = detect(picture)
        people.append(found["box"][(found["kind"] == PERSON) & (found["score"] >= SURE_SCORE)] - (*shift, 0, 0))
    background = _median([_steadied(picture, shift) for picture, shift in zip(pictures, shifts, strict=True)])
    return Glance(background, np.concatenate(people), 0.0 if spell is spells[0] else spell[0][0])


def moments_of(recording: Recording) -> Iterator[Moment]:
    """Pictures spread over the recording."""
    length = sum(file.duration for file in recording.files)
    times = [(each + 0.5) * length / MOMENTS for each in range(MOMENTS) if length >= SHORTEST_SAMPLED]
    given: list[float] = []
    for time in times:
        moment = _moment_after(recording, time, leeway=0.4 * length / MOMENTS)
        if moment is None:
            break
        if moment[0] not in given:
            given.append(moment[0])
            yield moment
    if len(given) < MOMENTS // 2:
        yield from islice(_opening(recording.files[0]), MOMENTS - len(given))


def picture_after(recording: Recording, seconds: float) -> Picture | None:
    moment = _moment_after(recording, seconds)
    return moment[1] if moment else None


def _moment_after(recording: Recording, seconds: float, leeway: float = 0.0) -> Moment | None:
    """The next frame, or a key frame up to `leeway` seconds later, which spares decoding those that lead up to it."""
    before = 0.0
    for file in recording.files:
        if seconds <= before + file.duration:
            start = max(seconds - before, 0)
            keys = (time for time, _ in key_packets(file, start, start + leeway)) if leeway else iter(())
            for time, frame in decode_from(file, next(keys, start)):
                return before + time, Picture(frame, file.size, file.quarter_turns, for_ground=True)
        before += file.duration
    return None


def _opening(file: VideoFile) -> Iterator[Moment]:
    for time, frame in decode_from(file, 0, use_every_core, MOMENTS / min(OPENING, file.duration or OPENING)):
        yield time, Picture(frame, file.size, file.quarter_turns, for_ground=True)


def _still_spells(moments: Iterator[Moment]) -> list[list[tuple[float, Picture, np.ndarray]]]:
    """The moments between knocks, each with the pixels by which it has moved since its spell began."""
    spells: list[list[tuple[float, Picture, np.ndarray]]] = []
    first = None
    for time, picture in moments:
        if first and (shift := first.shift(picture, SHAKE)) is not None:
            spells[-1].append((time, picture, shift))
            continue
        first = Scenery(picture)
        spells.append([(time, picture, np.zeros(2))])
        if len(spells) - 1 > min(1 + time // 60, MOST_KNOCKS):
            raise Unsure("it pans, zooms or cuts, and only a fixed camera can be placed", remedy=None)
    if not spells:
        raise Unsure("none of its frames could be read")
    return spells


def _steadied(picture: Picture, shift: np.ndarray) -> np.ndarray:
    if np.hypot(*shift) < STEADY * np.hypot(*picture.size):
        return picture.bgr()
    back = np.column_stack([np.eye(2), -shift])
    return cv2.warpAffine(picture.bgr(), back, picture.size, borderMode=cv2.BORDER_REPLICATE)


def _median(pictures: list[np.ndarray]) -> np.ndarray:
    """By bubbling the brightest half out, which for a few pictures is many times faster than `np.median`."""
    for _ in range(len(pictures) // 2 + 1):
        brightest = pictures.pop()
        for index, picture in enumerate(pictures):
            pictures[index], brightest = cv2.min(picture, brightest), cv2.max(picture, brightest)
    return brightest
