"""A stretch of one file's sound or pictures: the unit of indexing, of storage and of resuming."""

import math
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..match.timeline import Span
from .feed import FeedFile

SOUND, PICTURES = "sound", "pictures"
# Seconds: each takes a core a few seconds, against which starting a task and seeking cost little.
LENGTHS = {SOUND: 600, PICTURES: 60}


class Models(NamedTuple):
    sound: Path
    replay: Path


@dataclass(frozen=True)
class Chunk:
    file: int
    kind: str
    start: int  # Seconds into the file.
    end: float

    @property
    def name(self) -> str:
        return f"{self.file}-{self.kind}-{self.start}-{self.end}.npy"

    def examine(self, file: FeedFile, models: Models) -> np.ndarray:
        # Imported late here and below: a match with no broadcast should not wait for them.
        if self.kind == SOUND:
            from ..sound.index import listen

            assert file.sound
            return listen(file.sound, self.start, self.end, models.sound)
        from ..replay.index import watch

        assert file.video
        return watch(file.video, self.start, self.end, models.replay)


def choose_models(sound_model: Path | None, replay_model: Path | None) -> Models:
    from ..replay import index as replay
    from ..sound import storage as sound

    models = Models(sound_model or sound.SHIPPED_MODEL, replay_model or replay.SHIPPED_MODEL)
    sound.load_model(models.sound)  # To refuse a bad one before any work starts.
    replay.load_model(models.replay)
    return models


def plan_chunks(files: list[FeedFile], span: Span) -> list[Chunk]:
    """Those that touch the span. A file's last is open-ended, since files run past their declared length."""
    return [
        Chunk(index, kind, int(start), end)
        for index, file in enumerate(files)
        for kind, part in ((SOUND, file.sound), (PICTURES, file.video))
        if part
        for start, end in pairwise([*range(0, max(int(file.duration), 1), LENGTHS[kind]), math.inf])
        if file.start + start < span.end and file.start + end > span.start
    ]
