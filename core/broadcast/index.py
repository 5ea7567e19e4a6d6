"""From the records of all chunks to the broadcast's index, on the match clock."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ..match.timeline import Span
from ..records import records
from ..replay import index as pictures
from ..sound import index as sound
from ..store.tables import SCORED, SECOND_ROW, SHOT_ROW
from .chunks import PICTURES, SOUND, Chunk, Models
from .feed import FeedFile


@dataclass
class Index:
    seconds: np.ndarray = field(default_factory=lambda: np.zeros(0, SECOND_ROW))
    cheers: np.ndarray = field(default_factory=lambda: np.zeros(0, SCORED))
    shots: np.ndarray = field(default_factory=lambda: np.zeros(0, SHOT_ROW))
    replays: np.ndarray = field(default_factory=lambda: np.zeros(0, SCORED))
    notes: list[str] = field(default_factory=list)
    ends: list[float] = field(default_factory=list)  # The match time at which each file was found to end.


def build_index(
    files: list[FeedFile], chunks: list[Chunk], load: Callable[[Chunk], np.ndarray], models: Models, span: Span
) -> Index:
    index = Index()
    for number, file in enumerate(files):
        notes, end = list(file.notes), 0.0
        heard, seen = (
            [each for each in chunks if (each.file, each.kind) == (number, kind)] for kind in (SOUND, PICTURES)
        )
        if heard:
            crowd = sound.interpret(np.concatenate([load(chunk) for chunk in heard]), models.sound)
            seconds = records(SECOND_ROW, crowd.seconds, time=crowd.seconds["time"] + file.start)
            index.seconds = np.append(index.seconds, seconds[span.holds(seconds["time"])])
            index.cheers = _extended(index.cheers, crowd.events, file.start, span)
            notes, end = notes + crowd.notes, crowd.seconds["time"].max(initial=-1) + 1
        if seen and file.video:
            frames = np.concatenate([load(chunk) for chunk in seen])
            cut = pictures.interpret(frames, file.video, models.replay, seen[0].start, seen[-1].end)
            index.shots = _extended(index.shots, cut.shots, file.start, span)
            index.replays = _extended(index.replays, cut.replays, file.start, span)
            notes, end = notes + cut.notes, max(end, cut.shots["end"].max(initial=0))
        index.notes += [f"{file.path.name}: {note}" for note in notes]
        # A trial that stops early has not seen the end.
        index.ends.append(file.start + float(end if file.start + file.duration <= span.end and end else file.duration))
    return index


def _extended(rows: np.ndarray, more: np.ndarray, offset: float, span: Span) -> np.ndarray:
    edges = {name: np.clip(more[name] + offset, *span) for name in ("start", "end")}
    return np.append(rows, records(rows.dtype, more, **edges)[edges["end"] > edges["start"]])
