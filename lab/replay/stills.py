"""Examples of shot classes: labelled pictures in varied light, crowds cut from long shots, and made-up cards."""

import math

import cv2
import numpy as np

from ...core.media.files import VideoFile
from ...core.replay.looks import CLASSES, look_at
from ...core.replay.shots import LONGEST_STING
from ...core.replay.thumbnails import HEIGHT, WIDTH
from . import artwork
from .fitting import Rows
from .reels import thumbnail_of
from .retiming import TRANSITION_MARGIN, pictures_of

CARDS = 30
STILLS_A_SHOT = 24
LONGEST_LOOKED_AT = 15.0


def look_examples(shots: list[tuple[VideoFile, np.void]], random: np.random.Generator) -> Rows:
    """Features and classes, from labelled shots."""
    stills = [(label["shot_class"], picture) for file, label in shots for picture in _stills(file, label)]
    examples = [(name, _reframed(picture, random)) for name, picture in stills]
    crowds = (_stands(picture, random) for name, picture in stills if name == "long")
    examples += [("out_of_field", crowd) for crowd in crowds if crowd is not None]
    examples += [("graphic", artwork.card(random)) for _ in range(CARDS)]
    features = [look_at(thumbnail_of(_relit(_small(picture), random))).features for _, picture in examples]
    return np.array(features), np.array([CLASSES.index(name) for name, _ in examples])


def _stills(file: VideoFile, label: np.void) -> list[np.ndarray]:
    """None from a wipe, which shows the shots behind it."""
    if label["shot_class"] == "graphic" and label["end"] - label["start"] < LONGEST_STING:
        return []
    start = label["start"] + TRANSITION_MARGIN
    end = min(label["end"] - TRANSITION_MARGIN, start + LONGEST_LOOKED_AT)
    return pictures_of(file, start, end, math.ceil(max((end - start) / STILLS_A_SHOT, 0.12) / file.interval))


def _stands(picture: np.ndarray, random: np.random.Generator) -> np.ndarray | None:
    """A piece of a long shot that is below the score, above the grass, and sharp enough to show people."""
    grass = cv2.resize(look_at(thumbnail_of(_small(picture))).grass, picture.shape[1::-1])
    top = picture.shape[0] // 8
    for _ in range(10):
        height = int(picture.shape[0] * random.uniform(0.1, 0.3))
        width = height * WIDTH // HEIGHT
        left = random.integers(picture.shape[1] - width)
        piece = picture[top : top + height, left : left + width]
        if grass.any() and not grass[top : top + height + 8, left : left + width].any() and _is_busy(piece):
            return piece
    return None


def _is_busy(picture: np.ndarray) -> bool:
    detail = np.abs(cv2.Laplacian(_small(picture)[..., 1], cv2.CV_32F))
    return cv2.resize(detail, (4, 3), interpolation=cv2.INTER_AREA).min() > 3


def _reframed(picture: np.ndarray, random: np.random.Generator) -> np.ndarray:
    top, left, bottom, right = (random.uniform(0, 0.08, 4) * np.tile(picture.shape[:2], 2)).astype(int)
    return picture[top : picture.shape[0] - bottom, left : picture.shape[1] - right]


def _relit(picture: np.ndarray, random: np.random.Generator) -> np.ndarray:
    gains = random.uniform(0.85, 1.15) * random.uniform(0.97, 1.03, 3)
    return cv2.transform(picture, np.diag(gains))


def _small(picture: np.ndarray) -> np.ndarray:
    return cv2.resize(picture, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
