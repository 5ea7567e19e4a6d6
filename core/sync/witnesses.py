"""A match's cameras as the search knows them: what is given of each clock, and how to look and listen."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from ..detection.choice import load_detector
from ..detection.regions import Region, plan_regions
from ..match.spec import Camera, Match, Pitch
from ..media.packets import counted_duration
from ..media.picture import Picture
from ..media.recording import Recording, file_starts
from ..setup import CameraSetup
from ..sound.track import probe_sound
from .looks import BoxLook, VideoLook
from .overlap import shared_ground
from .senses import Witness
from .sound import Ear
from .timetable import Clock

SHOWS_DRIFT = 180.0  # Seconds of recording in which drift can be measured.
MOST_THREADS = 4


def with_lengths(setup: CameraSetup) -> CameraSetup:
    """A recorder that lost its power leaves a file that declares none."""
    if not isinstance(setup.source, Recording):
        return setup
    files = [replace(file, duration=file.duration or counted_duration(file)) for file in setup.source.files]
    return replace(setup, source=replace(setup.source, files=files))


def witness_of(number: int, match: Match, setups: list[CameraSetup], weights: Path) -> Witness:
    entry, setup = match.cameras[number], setups[number]
    clock, camera, source = clock_of(number, entry, setup), setup.model, setup.source
    if not isinstance(source, Recording):
        look = BoxLook(replace(source, offset=0.0, fps=entry.fps or source.fps))
        return Witness(clock, [None], [look], camera, possible_turns(setup))

    @cache
    def detector() -> Callable[[Picture], np.ndarray]:
        regions = _shared_regions(setup, [other for other in setups if other is not setup], match.pitch)
        return load_detector(weights, regions, camera, "cpu", min(os.cpu_count() or 1, MOST_THREADS))

    looks = [VideoLook(file, lambda picture: detector()(picture)) for file in source.files]
    return Witness(clock, _ears(source), looks, camera, possible_turns(setup))


def listener(setup: CameraSetup) -> Witness:
    """A camera whose clock is settled, and whose pictures are not needed."""
    source = with_lengths(setup).source
    if not isinstance(source, Recording):
        return Witness(Clock([source.frame_count / source.fps], [source.offset], 0.0), [None])
    return Witness(Clock([file.duration for file in source.files], [*source.first_times], source.drift), _ears(source))


def clock_of(number: int, entry: Camera, setup: CameraSetup) -> Clock:
    if isinstance(setup.source, Recording):
        durations = [file.duration for file in setup.source.files]
    else:
        durations = [setup.source.frame_count / (entry.fps or setup.source.fps)]
    starts = file_starts(0.0 if entry.offset is None and not number else entry.offset, len(durations))
    is_steady = not number or sum(durations) < SHOWS_DRIFT
    return Clock(durations, starts, (entry.drift or 0.0) if is_steady else entry.drift)


def possible_turns(setup: CameraSetup) -> list[int]:
    return [1, -1] if setup.registration and setup.registration.found else [1]


def _shared_regions(setup: CameraSetup, others: list[CameraSetup], pitch: Pitch) -> list[Region]:
    """Only people whom another camera may see too tell the time, and they are often in a small part of the picture."""
    assert setup.model
    views = [
        other.model if turn > 0 else other.model.turned()
        for other in others
        for turn in {*possible_turns(setup), *possible_turns(other)}
        if other.model
    ]
    ground = shared_ground(setup.model, views, pitch)
    shared = plan_regions(setup.model.to_image(ground), setup.model.person_heights(ground), setup.model.size)
    return min(setup.regions, shared, key=lambda regions: sum(region.cost for region in regions))


def _ears(recording: Recording) -> list[Ear | None]:
    return [Ear(track) if (track := probe_sound(file.path)) else None for file in recording.files]
