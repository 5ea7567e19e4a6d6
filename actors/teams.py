"""Learns the two kits from every camera's batches."""

import pickle

import pyarrow as pa
import ray

from ..core.deepsort.pipeline import PaperPipeline
from ..core.deepsort.teams import FirstFrameTeams
from ..core.match.spec import Match
from ..core.teams.model import TeamModel
from ..core.tracking.sightings import Batch


@ray.remote
class TeamActor:
    def begin(self, match: Match, state: bytes | None = None, paper: PaperPipeline | None = None) -> None:
        # Here, so that only this actor's process pays for importing scikit-learn.
        from ..core.teams.clustering import TeamFinder

        self._finder: TeamFinder | FirstFrameTeams
        self._sequences: dict[int, int]
        finder = FirstFrameTeams(match) if paper else TeamFinder(match)
        self._finder, self._sequences = pickle.loads(state) if state else (finder, {})

    def state(self) -> bytes:
        return pickle.dumps((self._finder, self._sequences))

    def feed(self, *batches: pa.Table) -> TeamModel | None:
        """The best model so far."""
        for batch in map(Batch.from_arrow, batches):
            if batch.sequence > self._sequences.get(batch.camera, -1):
                self._sequences[batch.camera] = batch.sequence
                self._finder.add(batch.sightings)
        return self._finder.model()

    def finish(self) -> TeamModel | None:
        return self._finder.model(final=True)
