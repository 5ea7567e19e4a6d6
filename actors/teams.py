"""Learns the two kits from every camera's batches."""

import pyarrow as pa
import ray

from ..core.match.spec import Match
from ..core.teams.model import TeamModel
from ..core.tracking.sightings import Batch


@ray.remote
class TeamActor:
    def __init__(self, match: Match) -> None:
        # Here, so that only this actor's process pays for importing scikit-learn.
        from ..core.teams.clustering import TeamFinder

        self._finder = TeamFinder(match)
        self._sequences: dict[int, int] = {}

    def feed(self, *batches: pa.Table) -> TeamModel | None:
        """The best model so far."""
        for batch in map(Batch.from_arrow, batches):
            if batch.sequence > self._sequences.get(batch.camera, -1):
                self._sequences[batch.camera] = batch.sequence
                self._finder.add(batch.sightings)
        return self._finder.model()

    def finish(self) -> TeamModel | None:
        return self._finder.model(final=True)
