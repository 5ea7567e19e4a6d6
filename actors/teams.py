"""Learns the two kits from every camera's batches."""

import pickle

import pyarrow as pa
import ray

from ..core.deepsort.teams import FirstFrameTeams
from ..core.match.spec import Match
from ..core.pipelines import Pipeline
from ..core.teams.clustering import TeamFinder
from ..core.teams.model import TeamModel
from ..core.tracking.sightings import Batch


@ray.remote
class TeamActor:
    _finder: TeamFinder | FirstFrameTeams
    _sequences: dict[int, int]

    def begin(self, match: Match, state: bytes | None, pipeline: Pipeline) -> None:
        self._finder, self._sequences = pickle.loads(state) if state else (pipeline.team_finder(match), {})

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
