"""The broadcast's CPU tasks: one a chunk, and one that joins them."""

from dataclasses import dataclass

import cv2
import numpy as np
import ray

from ..core.broadcast.chunks import Chunk, Models
from ..core.broadcast.feed import FeedFile
from ..core.errors import RunError
from ..core.match.spec import Match
from ..core.match.timeline import Span
from ..core.s3 import patient
from ..core.store.layout import BROADCAST_TABLES
from ..core.store.tables import broadcast_tables
from ..core.store.work import Work
from .sharing import require_shared


@dataclass(frozen=True)
class Indexed:
    counts: dict[str, int]
    ends: list[float]
    notes: list[str]


@ray.remote(num_cpus=1)
@patient
def examine(chunk: Chunk, file: FeedFile, models: Models, work: Work) -> None:
    """The records go to the result, not to the driver, so a long feed fills no memory and a rerun resumes."""
    require_shared(work.result, [file.path])
    cv2.setNumThreads(1)
    if work.examined(chunk.name) is None:
        work.store_examined(chunk.name, chunk.examine(file, models))


@ray.remote(num_cpus=1)
@patient
def join(match: Match, files: list[FeedFile], chunks: list[Chunk], models: Models, work: Work, span: Span) -> Indexed:
    # Here, so that the driver, which imports this module for every run, does not load the models' code.
    from ..core.broadcast.highlights import find_highlights
    from ..core.broadcast.index import build_index

    def load(chunk: Chunk) -> np.ndarray:
        if (rows := work.examined(chunk.name)) is None:
            raise RunError(f"the stored chunk {chunk.name} is gone; run the same command again")
        return rows

    index = build_index(files, chunks, load, models, span)
    events = {"crowd": index.cheers, "replay": index.replays, "highlight": find_highlights(index, match)}
    work.stage(BROADCAST_TABLES, [broadcast_tables(index.seconds, index.shots, events)])
    counts = {"shots": len(index.shots)} | {kind: len(rows) for kind, rows in events.items()}
    return Indexed(counts, index.ends, index.notes)
