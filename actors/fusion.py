"""Fuses the recorded cameras' batches into tracks, and finishes them when the recording ends."""

import pickle

import pyarrow as pa
import ray

from ..core.match.spec import Match
from ..core.match.timeline import Span
from ..core.pipelines import Pipeline
from ..core.s3 import patient
from ..core.store.tables import tracks_table
from ..core.store.work import Work
from ..core.teams.model import TeamModel
from ..core.tracking.fusion import Fusion
from ..core.tracking.sightings import Batch
from .finishing import Finished, finish_tracks
from .sharing import require_shared


@ray.remote
class FusionActor:
    @patient
    def begin(
        self, match: Match, work: Work, span: Span, first_window: int, state: bytes | None, pipeline: Pipeline
    ) -> None:
        require_shared(work.result)
        self._match, self._work, self._span, self._pipeline = match, work, span, pipeline
        self._fusion: Fusion = pickle.loads(state) if state else Fusion(match, first_window, pipeline)

    def state(self) -> bytes:
        return pickle.dumps(self._fusion)

    @patient
    def feed(self, teams: TeamModel | None, *batches: pa.Table) -> tuple[float, list[tuple[int, float, float]]]:
        """The watermark once these batches are in, and each gap in them with its camera."""
        gaps = []
        for batch in map(Batch.from_arrow, batches):
            self._fusion.add(batch)
            gaps += [(batch.camera, *gap) for gap in batch.gaps]
        for number, fused in self._fusion.finished_windows(teams):
            online = fused.online[self._span.holds(fused.online["frame"] / self._match.rate)]
            self._work.store_fused(number, fused.sightings, fused.aliases, tracks_table(online, self._match))
        return self._fusion.watermark, gaps

    @patient
    def finish(self, teams: TeamModel | None, windows: range) -> Finished:
        return finish_tracks(self._match, self._work, self._span, windows, teams, self._pipeline)
