"""The broadcast's CPU tasks: one a chunk, and one that joins them."""

import cv2
import numpy as np
import ray

from ..core.broadcast.chunks import Chunk, Models
from ..core.broadcast.feed import FeedFile
from ..core.broadcast.tables import Indexed, stage_index
from ..core.errors import RunError
from ..core.match.spec import Match
from ..core.match.timeline import Span
from ..core.s3 import patient
from ..core.store.work import Work
from .sharing import require_shared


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
    from ..core.broadcast.index import build_index

    def load(chunk: Chunk) -> np.ndarray:
        if (rows := work.examined(chunk.name)) is None:
            raise RunError(f"the stored chunk {chunk.name} is gone; run the same command again")
        return rows

    return stage_index(build_index(files, chunks, load, models, span), match, work)
