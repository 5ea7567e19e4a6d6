"""Everything that one match gives to learn from. Matches stay apart, so that any can be left out."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...core.errors import InputError
from ...core.media.files import VideoFile
from ...core.media.probing import probe
from ...core.replay.frames import measure
from ...core.replay.looks import CLASSES, LOOK_FEATURES
from ...core.replay.slow_motion import Clues, gather_clues
from ...core.replay.thumbnails import thumbnails
from .fitting import Rows, blank_network, joined
from .reels import labelled_examples, reel_examples
from .retiming import FORMATS, Take, take_of, write_programme
from .stills import look_examples

MOST_SHOTS = 30  # Of a match, for stills, reels and retiming. Their pictures are held in memory.
REELS = 10


@dataclass(frozen=True)
class Video:
    file: VideoFile
    labels: np.ndarray


@dataclass(frozen=True)
class Examples:
    looks: Rows
    transitions: Rows
    shots: list[tuple[Clues, bool]]  # With whether each is in slow motion.
    programmes: list[Video]  # The retimed videos that gave most of those shots.


def examples_of(videos: list[Video], folder: Path, random: np.random.Generator) -> Examples | None:
    """From one match's videos; None if no shot is long enough to use. Retimed programmes are written to `folder`."""
    labelled = [(video.file, label) for video in videos for label in video.labels if label["shot_class"] in CLASSES]
    chosen = [labelled[index] for index in np.sort(random.permutation(len(labelled))[:MOST_SHOTS])]
    takes = [take for file, label in chosen if label["shot_class"] != "graphic" and (take := take_of(file, label))]
    if not takes:
        return None
    live = [take for take in takes if take.label["slow_motion"] == "no"]
    programmes = _programmes(live, folder, random) if live else []
    watched = [(_watched(video), video.labels) for video in videos + programmes]
    # Matches with many shots get more reels, but must not outweigh the rest.
    transitions = [reel_examples(takes, round(REELS * math.sqrt(len(takes))), random)]
    transitions += [labelled_examples(*each) for each in watched[: len(videos)]]
    shots = [shot for each in watched for shot in _shots(*each)]
    return Examples(look_examples(chosen, random), joined(transitions), shots, programmes)


def _programmes(takes: list[Take], folder: Path, random: np.random.Generator) -> list[Video]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{number}.mkv" for number in range(len(FORMATS))]
    labels = [write_programme(path, takes, format, random) for path, format in zip(paths, FORMATS, strict=True)]
    return [Video(probe(path), shots) for path, shots in zip(paths, labels, strict=True)]


def _watched(video: Video) -> np.ndarray:
    start, end = video.labels["start"][0], video.labels["end"][-1]
    batches = list(measure(thumbnails(video.file, start, end), blank_network(LOOK_FEATURES, len(CLASSES))))
    if not batches:
        raise InputError(f"{video.file.path} has no pictures from {start:g} to {end:g} s, where its shots are labelled")
    return np.concatenate(batches)


def _shots(frames: np.ndarray, labels: np.ndarray) -> list[tuple[Clues, bool]]:
    known = (labels["slow_motion"] != "unknown") & (labels["shot_class"] != "unknown")
    found = zip(gather_clues(frames, labels), labels["slow_motion"] == "yes", known, strict=True)
    return [(clues, bool(slow)) for clues, slow, usable in found if clues and usable]
