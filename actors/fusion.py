"""Fuses the cameras' batches into tracks, and finishes them when the recording ends."""

from collections.abc import Iterator

import pyarrow as pa
import ray

from ..core.match.spec import Match
from ..core.match.timeline import Span
from ..core.store.layout import CAMERA_TABLES
from ..core.store.tables import boxes_table, tracks_table
from ..core.store.work import Work
from ..core.teams.model import TeamModel
from ..core.tracking.finishing import Finisher
from ..core.tracking.fusion import Fusion
from ..core.tracking.sightings import Batch
from ..core.tracking.tally import Tally
from .sharing import require_shared


@ray.remote
class FusionActor:
    def __init__(self, match: Match, work: Work, span: Span, first_window: int) -> None:
        self._match, self._work, self._span = match, work, span
        self._fusion = Fusion(match, first_window)

    def check(self) -> None:
        require_shared(self._work)

    def feed(self, teams: TeamModel | None, *batches: pa.Table) -> tuple[float, list[tuple[int, float, float]]]:
        """The watermark once these batches are in, and each gap in them with its camera."""
        gaps = []
        for batch in map(Batch.from_arrow, batches):
            self._fusion.add(batch)
            gaps += [(batch.camera, *gap) for gap in batch.gaps]
        for window in self._fusion.finished_windows(teams):
            online = window.online[self._span.holds(window.online["frame"] / self._match.rate)]
            self._work.store_fused(window.number, window.sightings, window.aliases, tracks_table(online, self._match))
        return self._fusion.watermark, gaps

    def finish(self, teams: TeamModel | None, windows: range) -> Tally:
        """Stage the finished tables, and count what they hold."""
        finisher = Finisher(self._match, self._work, self._span, windows, teams)
        tally = Tally()

        def pieces() -> Iterator[tuple[pa.Table, pa.Table]]:
            for stretch in finisher.stretches():
                tally.add(stretch)
                yield tracks_table(stretch.tracks, self._match), boxes_table(stretch.boxes, self._match)

        self._work.stage(CAMERA_TABLES, pieces())
        return tally
